"""A game that is only a graph, given as data, and a naive minimax for it."""

import random
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.evaluation import Evaluation
from moyo.kernels import allocate, kernel
from moyo_helpers.alpha_beta.game import AGAIN, UNFINISHED, WIN, GameKernels, Root

PLACES, WIDEST = 400, 300


class Graph:
    """A move is the place that it leads to. Values are for whoever moves there."""

    degree: Annotated[NDArray[np.int64], PLACES]
    forcing: Annotated[NDArray[np.int64], PLACES]  # how many of the moves are, from the first
    moves: Annotated[NDArray[np.int64], PLACES, WIDEST]
    says: Annotated[NDArray[np.int64], PLACES]  # the flags of a move to here
    outcome: Annotated[NDArray[np.int64], PLACES]
    estimate: Annotated[NDArray[np.int64], PLACES]
    repeated: int


class Token:
    place: int


class Trail:
    """Incremental state, which the evaluator reads in place of the position."""

    place: int


@kernel
def _list(graph, token, count, moves, hints):
    for index in range(count):
        moves[index], hints[index] = graph.moves[token.place, index], 0
    return count


@kernel
def _generate(graph, token, depth, moves, hints):
    return _list(graph, token, graph.degree[token.place], moves, hints)


@kernel
def _forcing(graph, token, beyond, moves, hints):
    return _list(graph, token, graph.forcing[token.place], moves, hints)


@kernel
def _is_legal(graph, token, move):
    return move in graph.moves[token.place, : graph.degree[token.place]]


@kernel
def _play(graph, token, move):
    token.place = move
    return graph.says[move]


@kernel
def _key(token):
    return (token.place + 1) * 0x9E3779B97F4A8


@kernel
def _outcome(graph, token, is_stuck):
    return -WIN if is_stuck else graph.outcome[token.place]


@kernel
def _repeated(graph, token):
    return graph.repeated


@kernel
def _refresh(graph, token, trail):
    trail.place = token.place


@kernel
def _update(graph, before, move, after, old, new):
    new.place = old.place + after.place - before.place


@kernel
def _evaluate(graph, token, trail):
    return graph.estimate[trail.place]


GAME = GameKernels(
    Token, WIDEST, _generate, _play, _key, _outcome,
    forcing=_forcing, is_legal=_is_legal, repeated=_repeated,
)  # fmt: skip


def graph_of(moves, outcomes=(), estimates=(), flags=(), repeated=0):
    """Each argument is a dict by place."""
    graph = allocate(Graph)
    graph.outcome, graph.repeated = UNFINISHED, repeated
    for place, targets in moves.items():
        graph.degree[place], graph.moves[place, : len(targets)] = len(targets), targets
    for row, given in ((graph.outcome, outcomes), (graph.estimate, estimates), (graph.says, flags)):
        for place, value in dict(given).items():
            row[place] = value
    return graph


def random_graph(seed, widest=5):
    """With no cycles, but many ways of different lengths to each place."""
    draw = random.Random(seed)
    ahead = {place: range(place + 1, min(place + 8 * widest, PLACES)) for place in range(PLACES)}
    graph = graph_of(
        {
            at: draw.sample(to, min(draw.randint(not at, widest), len(to)))
            for at, to in ahead.items()
        },
        {at: draw.choice((WIN, -WIN, 0, 77)) for at in draw.sample(range(1, PLACES), 10)},
        {at: draw.randint(-300, 300) for at in ahead},
        dict.fromkeys(draw.sample(range(1, PLACES), 30), AGAIN),
    )
    graph.forcing = [min(draw.choice((0, 0, 1, 2)), degree) for degree in graph.degree]
    return graph


def evaluation_of(graph):
    return Evaluation(_evaluate, graph, Trail, _refresh, _update)


def root_of(graph, place=0, history=(), game=GAME):
    def token(place):
        made = allocate(Token)
        made.place = place
        return made

    keys = [_key(token(earlier)) for earlier in (*history, place)]
    moves = graph.moves[place, : graph.degree[place]].tolist()
    return Root(game, graph, token(place), moves, keys)


def minimax(graph, place, depth, ply=0):
    if (outcome := graph["outcome"][place]) != UNFINISHED:
        return {WIN: WIN - ply, -WIN: ply - WIN}.get(outcome, outcome)
    count = graph["degree" if depth > 0 else "forcing"][place]
    values = [after(graph, move, depth, ply) for move in graph["moves"][place, :count]]
    return max(values, default=ply - WIN) if depth > 0 else max([graph["estimate"][place], *values])


def after(graph, move, depth, ply=0):
    if graph["says"][move] & AGAIN:
        return minimax(graph, move, depth, ply + 1)
    return -minimax(graph, move, depth - 1, ply + 1)
