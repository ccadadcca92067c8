"""What the student sees how much of: the sizes of board, and the sources of lines on each."""

from typing import NamedTuple

from moyo_apps.train.go.network.positions import Mix, Size, Source, Start

WHOLE_GAME = 2000  # labels; two passes nearly always come first

# Start, most labels, temperature, random moves, haste, balancing.
DETOUR = Source(Start.GAME, 6, 1.4, 0.06, 0.1, 0.4)
PLAYED_ON = Source(Start.GAME, 40, 1.0, 0.02, 0.15, 0.6)
ENDING = Source(Start.END_OF_GAME, 200, 0.9, 0.02, 0.2, 0.7)
SHRUNK = Source(Start.SHRUNK, 24, 1.1, 0.03, 0.2, 0.85)
SELF_PLAY = Source(Start.EMPTY_BOARD, WHOLE_GAME, 0.9, 0.01, 0.05, 0.5)
WEAK_PLAY = Source(Start.EMPTY_BOARD, WHOLE_GAME, 1.2, 0.05, 0.65, 0.6)
HANDICAP = Source(Start.HANDICAP, 150, 1.1, 0.03, 0.4, 0.3)
CUT_OUT, ENCLOSED_GROUP, RACE = (
    Source(start, 16, 1.3, 0.08, 0.05, 0.8)
    for start in (Start.CUT_OUT, Start.ENCLOSED_GROUP, Start.RACE)
)


def _fights(share: float) -> dict[Source, float]:
    return {CUT_OUT: 0.4 * share, ENCLOSED_GROUP: 0.35 * share, RACE: 0.25 * share}


FIGHTS = _fights(1.0)
FULL_GAMES = {
    DETOUR: 0.36,
    PLAYED_ON: 0.22,
    ENDING: 0.07,
    SELF_PLAY: 0.13,
    WEAK_PLAY: 0.09,
    HANDICAP: 0.05,
}
SMALL_GAMES = {
    DETOUR: 0.03,
    PLAYED_ON: 0.12,
    SHRUNK: 0.22,
    SELF_PLAY: 0.28,
    WEAK_PLAY: 0.12,
    HANDICAP: 0.03,
}
ODD_BOARD = {SHRUNK: 0.2, SELF_PLAY: 0.17, WEAK_PLAY: 0.08} | _fights(0.55)


class Subject(NamedTuple):
    size: Size
    share: float  # of the board points that are labelled, and so of the work
    mix: Mix


SYLLABUS = (
    Subject((19, 19), 0.63, FULL_GAMES | _fights(0.08)),
    Subject((13, 13), 0.11, SMALL_GAMES | _fights(0.25)),
    Subject((9, 9), 0.08, SMALL_GAMES | _fights(0.2)),
    Subject((16, 15), 0.025, ODD_BOARD),
    Subject((11, 11), 0.035, ODD_BOARD),
    Subject((13, 9), 0.03, ODD_BOARD),
    Subject((10, 12), 0.025, ODD_BOARD),
    Subject((10, 8), 0.025, ODD_BOARD),
    Subject((7, 11), 0.02, ODD_BOARD),
    Subject((7, 7), 0.015, ODD_BOARD),
    Subject((6, 5), 0.005, ODD_BOARD),
)
EXAMS = {
    "19x19": Subject((19, 19), 1.0, FULL_GAMES),
    "13x13": Subject((13, 13), 1.0, SMALL_GAMES),
    "9x9": Subject((9, 9), 1.0, SMALL_GAMES),
    "fights": Subject((11, 10), 1.0, FIGHTS),
}
