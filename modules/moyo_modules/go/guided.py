"""Life and death, with the evaluator's help wherever there is no proof."""

from typing import Annotated

from annotated_types import Interval

from moyo import InChecks, Memo, Point, implements
from moyo.games.go import Board, Evaluator, Eyes, Groups, LifeAndDeath
from moyo.games.go.types.life_and_death import Crux
from moyo_helpers.go.guided_search.answers import GuidedOwl
from moyo_helpers.go.guided_search.crux import find_crux
from moyo_helpers.go.guided_search.search import MOST_VISITS
from moyo_helpers.go.life_and_death.answers import PLAYING_NODES, Owl
from moyo_helpers.go.life_and_death.questions import answer_with
from moyo_helpers.go.tactics.reader import TIME_LIMIT, Nodes

Visits = Annotated[int, Interval(ge=1, le=MOST_VISITS), InChecks(8)]

_NODES, _VISITS = 100_000, 750  # for a question
_PROBLEM_NODES, _PROBLEM_VISITS = 200_000, 3200


@implements(LifeAndDeath, warm_up=True, time_limit=TIME_LIMIT)
def guided(
    board: Board, groups: Groups, eyes: Eyes, memo: Memo, *, nodes: Nodes = PLAYING_NODES
) -> LifeAndDeath:
    """A question that has no proof goes to a local search, which the evaluator guides."""
    return Owl(board, memo, "read", nodes).survey(groups, eyes)


def _owl(
    board: Board,
    groups: Groups,
    evaluator: Evaluator,
    *,
    question_nodes: Nodes = _NODES,
    visits: Visits = _VISITS,
) -> GuidedOwl:
    return GuidedOwl(board, evaluator.evaluate, question_nodes, visits)


answer_with(guided, _owl)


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
    owl = GuidedOwl(board, evaluator.evaluate, problem_nodes, budget or problem_visits)
    return find_crux(owl, stones)
