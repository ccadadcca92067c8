"""Capturing races."""

from typing import Annotated

from annotated_types import Interval

from moyo import InChecks, Memo, Stone, implements
from moyo.games.go import Board, Chains, Evaluator, RaceReading, Semeai
from moyo_helpers.go.semeai import answers
from moyo_helpers.go.semeai.guided import reconsider
from moyo_helpers.go.tactics.reader import TIME_LIMIT

Nodes = Annotated[int, Interval(ge=1, le=100_000_000), InChecks(2000)]
Visits = Annotated[int, Interval(ge=2, le=100_000), InChecks(8)]

_NODES, _QUESTION_NODES = 8000, 1_500_000


@implements(Semeai, default=True, warm_up=True, time_limit=TIME_LIMIT)
def counting(board: Board, chains: Chains, memo: Memo, *, nodes: Nodes = _NODES) -> Semeai:
    """Counts liberties where the theory holds, and searches until it does."""
    return answers.survey(board, chains, memo, nodes)


@counting.answers(Semeai.analyze_semeai)
def by_search(
    stone: Stone, other: Stone, board: Board, memo: Memo, *, question_nodes: Nodes = _QUESTION_NODES
) -> RaceReading:
    return answers.analyse(board, stone, other, memo, question_nodes)


@implements(Semeai, warm_up=True, time_limit=TIME_LIMIT)
def guided(board: Board, chains: Chains, memo: Memo, *, nodes: Nodes = _NODES) -> Semeai:
    """As `counting`, but a question about an open race also goes to the evaluator."""
    return answers.survey(board, chains, memo, nodes)


@guided.answers(Semeai.analyze_semeai)
def by_both(
    stone: Stone,
    other: Stone,
    board: Board,
    evaluator: Evaluator,
    memo: Memo,
    *,
    question_nodes: Nodes = _QUESTION_NODES,
    visits: Visits = 800,
) -> RaceReading:
    reading = answers.analyse(board, stone, other, memo, question_nodes)
    return reconsider(reading, board, stone, other, evaluator.evaluate, visits)
