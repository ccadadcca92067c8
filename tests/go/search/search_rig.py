"""Running the search without a blackboard, on evaluators made to order."""

from functools import partial

import numpy as np

from moyo import Advice, Budget, Effort, State
from moyo.games.go import GO, Evaluator
from moyo_helpers.council.weighing import Council
from moyo_helpers.go.search.player import Settings, choose_move
from moyo_helpers.go.search.reuse import Grove
from moyo_helpers.go.search.root import Advised
from moyo_modules.go.playouts import local
from moyo_modules.go.playouts import play_out as by_playouts
from moyo_modules.go.shape import diamonds

patterns = diamonds()
playouts = partial(by_playouts, playouts=local(patterns), patterns=patterns)


def indifferent(leaves):
    """Every move alike, every game even, and no idea who owns what."""
    leaves.policy[:] = 1
    leaves.win_rate = 0.5


def empty(size=9, **terms):
    setup = GO.setup(size, **terms)
    board = GO.start(setup)
    for step in GO.opening(setup):
        board = board.after(step)
    return board


def think(
    board,
    evaluate=playouts,
    effort=None,
    *,
    advice=(),
    watcher=None,
    seed=0,
    grove=None,
    state=None,
    **options,
):
    class Made(Evaluator):
        def evaluate(self, leaves):
            evaluate(leaves)

    budget = Budget(effort or Effort(visits=300), watcher)
    with np.errstate(all="ignore"):
        evaluator = object.__new__(Made).survey(board, seed)
    settings = Settings(level=10, resign=True, reuse=True, memory=50, batch=8)._replace(**options)
    own = grove or Grove()
    try:
        return choose_move(
            board,
            Made(**vars(evaluator)),
            Advised.by(Council({}), Advice({"adviser": tuple(advice)}), board),
            budget,
            seed,
            state or State(),
            own,
            settings,
        )
    finally:
        if grove is None:
            own.close()


def play_out(board, evaluate, effort, **options):
    """Both sides search until two passes."""
    most = board.move_number + 10 * len(board.points)
    while not board.over:
        assert board.move_number < most
        move = think(board, evaluate, effort, seed=board.move_number, resign=False, **options).move
        board.check(move)
        board = board.play(move)
    return board
