from moyo import Move, Stone, implements
from moyo.games.go import PASS, Board, Outcome, RaceReading, Semeai


@implements(Semeai.analyze_semeai)
def counting(stone: Stone, other: Stone, board: Board) -> RaceReading:
    """Count liberties, as if neither side had an eye."""
    ours, theirs = board.liberties(stone), board.liberties(other)
    lead = len(ours) - len(theirs)
    to_spare = max(len(ours & theirs) - 1, 0)  # the shared liberties that an attacker must fill
    move = Move(min(theirs - ours or theirs, default=PASS))
    if lead >= to_spare:
        return RaceReading(Outcome.WORKS, Outcome.WORKS, move)
    if lead >= -to_spare:
        return RaceReading(Outcome.WORKS, Outcome.FAILS, move if theirs - ours else Move(PASS))
    return RaceReading(Outcome.FAILS, Outcome.FAILS)
