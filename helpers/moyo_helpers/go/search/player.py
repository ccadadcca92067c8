"""One move, from start to finish."""

import dataclasses
import logging
import math
from typing import NamedTuple

import numpy as np

from moyo.blackboard.choice import Choice
from moyo.blackboard.effort import Budget
from moyo.blackboard.state import State
from moyo.games.go import BLACK, RESIGN, Board, Evaluator
from moyo_helpers.go.search.levels import LEVELS, play_at
from moyo_helpers.go.search.resigning import is_hopeless
from moyo_helpers.go.search.reuse import Branch, Grove, Saved, copying_share, restore, save
from moyo_helpers.go.search.root import Advised
from moyo_helpers.go.search.searching import Limits, Search
from moyo_helpers.go.search.tree import ROOT, SCORE, WEIGHT, Tree, is_full, new_tree, subtree
from moyo_helpers.go.search.valuation import LARGEST_SCORE, recentre

MEGABYTE = 2**20
INHERITED_SHARE = 0.5  # of a tree's room
CENTRE_SHARE = 0.8  # of the expected lead: points matter most a little nearer to an even game
VISITS_TO_TRUST = 16  # beyond which an inherited tree knows the lead better than the evaluator


class Settings(NamedTuple):
    level: int
    resign: bool
    reuse: bool
    memory: int  # megabytes
    batch: int


def choose_move(
    board: Board,
    evaluator: Evaluator,
    advised: Advised,
    budget: Budget,
    seed: int,
    state: State[Saved],
    grove: Grove,
    settings: Settings,
) -> Choice:
    effort = budget.effort
    level = None if effort.is_open_ended else LEVELS.get(settings.level)
    reuses = settings.reuse and level is None
    is_repeatable = effort.is_fixed and effort.threads == 1
    terms = state.key, effort.clean_up

    # 1. Start from what an earlier search found out about this position.
    branch = grove.take(terms, board) if reuses and not is_repeatable else None
    if reuses and is_repeatable and state.value:
        branch = restore(state.value, state.steps, board, effort.clean_up)
    size = settings.memory * MEGABYTE
    tree = _starting_tree(branch, board, evaluator, size, budget)
    del branch  # or the old tree would stay in memory throughout

    # 2. Search, and choose.
    visits = math.inf if effort.visits is None else effort.visits
    search = Search(board, evaluator, advised, budget, seed, tree, Limits(size, settings.batch))
    del tree
    if level:
        choice = play_at(level, search, grove.pool, visits, seed)
    else:
        search.run(grove.pool, visits)
        choice = search.choice()
    if search.faults:
        logging.getLogger("moyo").warning(
            "the evaluator gave NaN or a figure out of range at %d of %d positions",
            search.faults,
            search.visits,
        )

    # 3. Leave the tree for the next move.
    if reuses and is_repeatable:
        state.keep(save(search.tree, choice.move, effort.clean_up))
    elif reuses:
        grove.leave(terms, board, search.tree)

    # 4. Resign if even the best move is hopeless.
    may_resign = settings.resign and effort.may_resign and not effort.is_open_ended
    if may_resign and is_hopeless(board, choice, search.rave):
        return dataclasses.replace(choice, move=RESIGN)
    return choice


def _starting_tree(
    branch: Branch | None, board: Board, evaluator: Evaluator, size: int, budget: Budget
) -> Tree:
    lead = np.clip(np.nan_to_num(evaluator.score), -LARGEST_SCORE, LARGEST_SCORE)
    lead = lead if board.to_move == BLACK else -lead
    if branch is None:
        tree = new_tree(size, 0.0)
    elif branch.top == ROOT and not is_full(branch.tree):
        return branch.tree  # the live tree, at the same position
    else:
        tree = subtree(*branch, size, copying_share(size, INHERITED_SHARE, budget.seconds_left))
        total = tree.nodes["total"][ROOT]
        if total[WEIGHT] > VISITS_TO_TRUST:
            lead = total[SCORE] / total[WEIGHT]
    recentre(tree, float(CENTRE_SHARE * lead), math.sqrt(board.width * board.height))
    return tree
