"""A move without a search: the council's favourite, until the game is over."""

import numpy as np

from moyo import Candidate, Choice, Effort
from moyo.games.go import BLACK, PASS, Board, Evaluator
from moyo.games.go.leaf import leaves_of
from moyo_helpers.go.search.ending import Ending, is_self_atari
from moyo_helpers.go.search.root import HEED, LEAST_PRIOR, Advised, without

CANDIDATES = 10
LONGEST_ODDS = 500.0  # as a log; beyond it a chance would be rounded to 0
DOUBTFUL = 0.6  # the ownership under which a point inside the borders is still worth a move


def take_counsel(board: Board, evaluator: Evaluator, advised: Advised, effort: Effort) -> Choice:
    root = leaves_of([board])[0]
    legal = root.legal.astype(np.bool_)
    policy = np.nan_to_num(evaluator.policy, posinf=0).clip(0) + LEAST_PRIOR
    lifts = advised.lifts - HEED[True].veto * advised.doubts
    chances = legal * policy * np.exp((lifts - lifts.max()).clip(-LONGEST_ODDS))
    ownership = np.nan_to_num(evaluator.ownership).clip(-1, 1).astype(np.float32)
    for_black = ownership.copy() if board.to_move == BLACK else -ownership
    ending = Ending(board, root, for_black, without(legal, effort.avoid), effort.clean_up)

    # 1. Once the borders are closed, only chores, read-out gains and doubtful points are left.
    ranked = np.argsort(-chances, kind="stable")
    ranked = ranked[ending.allowed[ranked]].tolist()
    useful = ending.chores | (advised.stakes > 0) | (np.abs(ownership) < DOUBTFUL)
    moves = (move for move in ranked if move != PASS)
    if not ending.is_open:
        moves = (move for move in moves if useful[move] and not is_self_atari(board, move))
    last_resort = PASS if ending.allowed[PASS] else ranked[0]
    best = next(moves, last_resort)

    # 2. Every candidate has the position's figures, since none has been played out.
    chances /= chances.sum()
    win_rate, score = evaluator.win_rate, evaluator.score
    candidates = tuple(
        Candidate(move, 0, win_rate, score, prior=float(chances[move]), line=(move,))
        for move in list(dict.fromkeys([best, *ranked]))[:CANDIDATES]
    )
    return Choice(best, candidates, win_rate, score, ownership)
