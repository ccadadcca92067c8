"""Life and death, with the evaluator's help wherever there is no proof."""

from typing import Annotated

from annotated_types import Interval

from moyo import Memo, Point, Stone, implements
from moyo.games.base import opponent
from moyo.games.go import Board, Evaluator, Eyes, Fate, Groups, LifeAndDeath, Outcome, Reading
from moyo.games.go.types.life_and_death import Crux
from moyo_helpers.go.guided.answers import GuidedOwl
from moyo_helpers.go.guided.crux import find_crux
from moyo_helpers.go.guided.search import MOST_VISITS
from moyo_helpers.go.life.answers import PLAYING_NODES, Owl, stones_with
from moyo_helpers.go.reading.tree import MOST_NODES

Nodes = Annotated[int, Interval(ge=1, le=MOST_NODES)]
Visits = Annotated[int, Interval(ge=1, le=MOST_VISITS)]

_NODES, _VISITS = 150_000, 1600  # for a question
_PROBLEM_NODES, _PROBLEM_VISITS = 500_000, 8000
_TIME_LIMIT = 300  # seconds: a large network may be asked thousands of times


@implements(LifeAndDeath, warm_up=True, time_limit=_TIME_LIMIT)
def guided(
    board: Board, groups: Groups, eyes: Eyes, memo: Memo, *, nodes: Nodes = PLAYING_NODES
) -> LifeAndDeath:
    """A question that has no proof goes to a local search, which the evaluator guides."""
    return Owl(board, memo, "read", nodes).survey(groups, eyes)


@guided.answers(LifeAndDeath.owl_attack)
def owl_attack(
    stone: Stone,
    board: Board,
    evaluator: Evaluator,
    groups: Groups,
    *,
    question_nodes: Nodes = _NODES,
    visits: Visits = _VISITS,
) -> Reading:
    owl = GuidedOwl(board, evaluator.evaluate, question_nodes, visits)
    return owl.attack(stones_with(stone, groups))


@guided.answers(LifeAndDeath.owl_defend)
def owl_defend(
    stone: Stone,
    board: Board,
    evaluator: Evaluator,
    groups: Groups,
    *,
    question_nodes: Nodes = _NODES,
    visits: Visits = _VISITS,
) -> Reading:
    owl = GuidedOwl(board, evaluator.evaluate, question_nodes, visits)
    return owl.defend(stones_with(stone, groups))


@guided.answers(LifeAndDeath.owl_does_attack)
def owl_does_attack(
    move: Point,
    stone: Stone,
    board: Board,
    evaluator: Evaluator,
    groups: Groups,
    *,
    question_nodes: Nodes = _NODES,
    visits: Visits = _VISITS,
) -> Outcome:
    owl = GuidedOwl(board, evaluator.evaluate, question_nodes, visits)
    return owl.after(move, opponent(board[stone]), stones_with(stone, groups))


@guided.answers(LifeAndDeath.owl_does_defend)
def owl_does_defend(
    move: Point,
    stone: Stone,
    board: Board,
    evaluator: Evaluator,
    groups: Groups,
    *,
    question_nodes: Nodes = _NODES,
    visits: Visits = _VISITS,
) -> Outcome:
    owl = GuidedOwl(board, evaluator.evaluate, question_nodes, visits)
    return owl.after(move, board[stone], stones_with(stone, groups))


@guided.answers(LifeAndDeath.fate)
def fate(
    stone: Stone,
    board: Board,
    evaluator: Evaluator,
    groups: Groups,
    *,
    question_nodes: Nodes = _NODES,
    visits: Visits = _VISITS,
) -> Fate:
    owl = GuidedOwl(board, evaluator.evaluate, question_nodes, visits)
    return owl.fate(stones_with(stone, groups))


@guided.answers(LifeAndDeath.crux)
def crux(
    stones: tuple[Point, ...],
    budget: int | None,
    board: Board,
    evaluator: Evaluator,
    *,
    problem_nodes: Nodes = _PROBLEM_NODES,
    problem_visits: Visits = _PROBLEM_VISITS,
) -> Crux:
    visits = min(budget or problem_visits, MOST_VISITS)
    return find_crux(GuidedOwl(board, evaluator.evaluate, problem_nodes, visits), stones)
