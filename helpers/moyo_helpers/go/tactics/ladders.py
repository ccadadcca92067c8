"""Ladders and their breakers: the search with nothing but ataris, extensions and captures."""

from typing import NamedTuple

from moyo.games.base import Edit, Point, opponent
from moyo.games.go import EMPTY, PASS, Board
from moyo_helpers.go.tactics.capture import aim_chase
from moyo_helpers.go.tactics.reader import Reader, Terms, Verdict, owner_of

_FREE_AT = 3  # liberties
_NODES = 1000  # a ladder that branches more than this counts as failed
_SHORTEST_BROKEN = 6  # moves; a chain that is free sooner was hardly in a ladder
_MOST_LIFTS = 3  # breakers, one behind another


class Chase(NamedTuple):
    works: bool
    line: tuple[Point, ...]  # a chain in atari moves first, and otherwise the attacker
    breakers: tuple[Point, ...]  # empty points if it works, and stones if it fails
    escape: Point | None  # how the chain gets away if its owner moves first


def chase(view: Board, stone: int, in_atari: bool) -> Chase:
    """Read the ladder of a chain with one liberty or two."""
    runner = owner_of(view, stone)
    first = runner if in_atari else opponent(runner)
    terms = Terms(first, _NODES, favoured=runner, extra_colour=runner)
    with Reader(view, _FREE_AT) as reader:
        read = aim_chase(reader, stone, runner)
        verdict = read(terms)
        if verdict.wins != in_atari:
            breakers = [
                point
                for point in reader.empty_points_seen()
                if read(terms._replace(extra_stone=point)).wins == in_atari
            ]
            run = verdict if in_atari else read(terms._replace(first=runner))
            return Chase(True, _points(verdict), tuple(breakers), _escape(run))
    escape = _escape(verdict) if in_atari else None
    return Chase(False, _points(verdict), _stones_in_the_way(view, stone, first, verdict), escape)


def read_ladder(view: Board, stone: int, in_atari: bool) -> tuple[bool, tuple[Point, ...]]:
    """Whether it works, and the line: `chase` without the search for breakers."""
    runner = owner_of(view, stone)
    terms = Terms(runner if in_atari else opponent(runner), _NODES, favoured=runner)
    with Reader(view, _FREE_AT) as reader:
        verdict = aim_chase(reader, stone, runner)(terms)
    return verdict.wins != in_atari, _points(verdict)


def _points(verdict: Verdict) -> tuple[Point, ...]:
    return tuple(map(Point, verdict.line))


def _escape(run: Verdict) -> Point | None:
    return Point(run.line[0]) if run.wins and run.line else None


def _stones_in_the_way(view: Board, stone: int, first: int, failed: Verdict) -> tuple[Point, ...]:
    """Lift the friendly chains that the chase meets until it works, and keep those that count."""
    if len(failed.line) < _SHORTEST_BROKEN:
        return ()
    runner, own = view[stone], view.chain(stone)
    lifted: list[frozenset[Point]] = []

    def chase_without(chains: list[frozenset[Point]]) -> Verdict | None:
        """None if the ladder then works."""
        edit = Edit(tuple((point, EMPTY) for chain in chains for point in chain))
        with Reader(view.after(edit), _FREE_AT) as reader:
            verdict = aim_chase(reader, stone, runner)(Terms(first, _NODES, favoured=runner))
        return verdict if verdict.wins == (first == runner) else None

    for _ in range(_MOST_LIFTS):
        for move in _points(failed):
            for point in view.neighbours(move) if move != PASS else ():
                if view[point] == runner and not any(point in chain for chain in (own, *lifted)):
                    lifted.append(view.chain(point))
        again = chase_without(lifted)
        if again is None:
            break
        failed = again
    else:
        return ()
    for chain in lifted.copy():
        others = [other for other in lifted if other != chain]
        if others and chase_without(others) is None:
            lifted = others
    return tuple(sorted(point for chain in lifted for point in chain))
