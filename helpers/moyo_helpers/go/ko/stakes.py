"""What a ko is worth: the difference between the boards on which each side has won it."""

from collections.abc import Iterator
from typing import NamedTuple

from moyo.games.base import Point, opponent
from moyo.games.go import EMPTY, PASS, Board, LifeAndDeath, Safety, Semeai
from moyo.games.go.points import STEPS
from moyo.games.go.readings import POINTS_PER_STONE
from moyo.games.go.types.ko import LEAST_VALUE, Ko
from moyo.games.go.types.life_and_death import Status
from moyo.games.go.types.safety import stake_of
from moyo_helpers.go.tactics import capture

_FEWEST_IN_A_GROUP = 3  # stones, beyond those that tactics has counted


class Swing(NamedTuple):
    finish: Point
    points: float
    stones: tuple[Point, ...]


def read_ko(view: Board, stone: Point, point: Point, nodes: int) -> Swing | None:
    """A reader: the chains around a ko whose capture hangs on it. None if it cannot be ended."""
    holder = view[stone]
    around = (p for p in view.neighbours(stone) + view.neighbours(point) if p not in (stone, point))
    chains = sorted({tuple(sorted(view.chain(each))) for each in around})

    def best(board: Board, side: int, own: Point, gap: Point) -> tuple[Point, list[float]] | None:
        ends = [
            (move, [_chance(after, chain[0], view[chain[0]], side, nodes) for chain in chains])
            for move, after in _endings(board, side, own, gap)
        ]
        sizes = [len(chain) for chain in chains]
        return max(ends, key=lambda end: sum(map(float.__mul__, end[1], sizes)), default=None)

    waited = view.play(PASS, holder)  # so that the ko may be taken
    held = best(waited, holder, stone, point)
    taken = best(waited.play(point, opponent(holder)), opponent(holder), point, stone)
    if not held or not taken:
        return None
    shares = [max(one + other - 1, 0.0) for one, other in zip(held[1], taken[1], strict=True)]
    at_stake = [(chain, share) for chain, share in zip(chains, shares, strict=True) if share]
    points = POINTS_PER_STONE * sum(len(chain) * share for chain, share in at_stake)
    return Swing(held[0], points, tuple(sorted(p for chain, _ in at_stake for p in chain)))


def valued(
    ko: Ko,
    swing: Swing | None,
    life: LifeAndDeath | None,
    races: Semeai | None,
    safety: Safety | None,
) -> Ko:
    """With the largest of what tactics, life and death, races and weak groups put at stake."""
    stakes = [(swing.points, swing.stones)] if swing else []
    counted = {ko.stone, *(swing.stones if swing else ())}
    for points, stones in _groups_at_stake(ko, life, races, safety):
        if len(set(stones) - counted) >= _FEWEST_IN_A_GROUP:
            stakes.append((points, stones))
    points, stones = max(stakes, default=(0.0, ()))
    finish = swing.finish if swing else ko.finish
    return ko._replace(finish=finish, value=LEAST_VALUE + points, stakes=stones)


def _groups_at_stake(
    ko: Ko, life: LifeAndDeath | None, races: Semeai | None, safety: Safety | None
) -> Iterator[tuple[float, tuple[Point, ...]]]:
    both = {ko.stone, ko.point}
    around = {point + step for point in both for step in STEPS}
    for fate in life.fates if life else ():
        concerned = around & set(fate.stones) or both & {*fate.attack.line, *fate.defence.line}
        if fate.status is Status.KO and concerned:
            yield fate.worth, fate.stones
    for race in races.races if races else ():
        stones, readings = (
            tuple(sorted(race.black + race.white)),
            (race.black_first, race.white_first),
        )
        if around & set(stones) and any(each.attack.is_ko for each in readings):
            yield POINTS_PER_STONE * len(stones), stones
    for group in safety or ():
        if group.is_weak and (around - both) & set(group.stones):  # as far as its life is in doubt
            doubt = 2 * min(group.strength, 1 - group.strength)
            yield float(round(stake_of(group.stones) * doubt)), group.stones


def _endings(board: Board, side: int, own: Point, gap: Point) -> Iterator[tuple[Point, Board]]:
    """The ways to end the ko for the side whose stone is on `own`: connecting, or capturing."""
    rivals = (board.liberties(stone) for stone in board.neighbours(own) if stone != gap)
    captures = {min(liberties) for liberties in rivals if len(liberties) == 1}
    for move in (gap, *sorted(captures)):
        if after := board.with_stone(move, side):
            yield move, after


def _chance(board: Board, stone: Point, colour: int, side: int, nodes: int) -> float:
    """How well the chain's fate suits `side`: 1 if it lives and is its own, or dies and is not."""
    if board[stone] == EMPTY:
        lives = 0.0
    elif not capture.attack(board, stone, nodes, *capture.IN_PLAY).outcome:
        lives = 1.0
    else:
        lives = 0.5 if capture.defend(board, stone, nodes, *capture.IN_PLAY).outcome else 0.0
    return lives if colour == side else 1 - lives
