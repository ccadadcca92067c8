"""`connect` and `disconnect`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from moyo.games.base import Point, opponent
from moyo.games.go import Board, Link, Reading
from moyo.games.go.points import AROUND, POINTS
from moyo_helpers.go.connection.joining import Joining, solve
from moyo_helpers.go.tactics.ko import weighed_fight
from moyo_helpers.go.tactics.reader import Reader, Terms, Verdict, owner_of
from moyo_helpers.go.tactics.weights import Weights, load_weights

BUNDLED = Path(__file__).with_name("connection.npz")


class Reach(NamedTuple):
    """How far a reading goes."""

    spare_moves: int  # the owner's: those that bring the chains no nearer
    strays: int  # by how many moves the shortest way may grow
    safe_liberties: int  # a cutting chain with this many cannot be captured
    haste: float  # as in `guide`
    proof_nodes: int  # for checking a connection against every legal move


IN_PLAY = Reach(spare_moves=2, strays=2, safe_liberties=4, haste=0.45, proof_nodes=0)
ON_DEMAND = Reach(spare_moves=6, strays=3, safe_liberties=5, haste=0.1, proof_nodes=2000)


def connect(view: Board, stone: int, other: int, nodes: int) -> Reading:
    with _reading(view, (stone, other), nodes, ON_DEMAND) as first_for:
        return first_for(view[stone])


def disconnect(view: Board, stone: int, other: int, nodes: int) -> Reading:
    with _reading(view, (stone, other), nodes, ON_DEMAND) as first_for:
        return first_for(opponent(view[stone]))


def link(view: Board, stone: Point, other: Point, nodes: int, *gap: int) -> Link:
    """Both readings of two neighbouring chains, made only around the gap between them."""
    with _reading(view, (stone, other), nodes, IN_PLAY, gap) as first_for:
        owner = view[stone]
        cut = first_for(opponent(owner))
        return Link(owner, (stone, other), cut, first_for(owner) if cut.outcome else None)


@contextmanager
def _reading(
    view: Board, ends: tuple[int, int], nodes: int, reach: Reach, gap: tuple[int, ...] = ()
) -> Iterator[Callable[[int], Reading]]:
    """A way to get the answer for either side moving first."""
    owner = owner_of(view, *ends)
    with Reader(view, reach.safe_liberties) as reader:
        read = aim(reader, ends, owner, reach, load_weights(BUNDLED), gap)
        terms = Terms(owner, nodes, reach.spare_moves, favoured=opponent(owner))
        yield lambda first: weighed_fight(read, terms._replace(first=first), reach.proof_nodes)


def aim(
    reader: Reader,
    ends: tuple[int, ...],
    owner: int,
    reach: Reach,
    weights: Weights,
    gap: tuple[int, ...] = (),
) -> Callable[[Terms], Verdict]:
    """A way to read whether the chains of these two stones are joined."""
    goal: Any = reader.goal(Joining)
    ways, arena = goal["ways"], np.full(POINTS, not gap, np.uint8)
    if gap:
        arena[np.add.outer(gap, (0, *AROUND))] = 1
    ways["owner"], ways["ends"], goal["strays"] = owner, ends, reach.strays
    weights.install(goal["guide"], reach.haste)

    def read(terms: Terms) -> Verdict:
        ways["arena"] = arena  # each reading narrows it
        return reader.read(solve, goal, terms)

    return read
