"""Capturing races."""

from typing import Annotated

from annotated_types import Interval

from moyo import Memo, Stone, implements
from moyo.games.go import Board, Chains, RaceReading, Semeai
from moyo_helpers.go.races import answers

Nodes = Annotated[int, Interval(ge=1, le=100_000_000)]

_NODES, _QUESTION_NODES = 8000, 1_500_000


@implements(Semeai, default=True, warm_up=True)
def counting(board: Board, chains: Chains, memo: Memo, *, nodes: Nodes = _NODES) -> Semeai:
    """Counts liberties where the theory holds, and searches until it does."""
    return answers.survey(board, chains, memo, nodes)


@counting.answers(Semeai.analyze_semeai)
def by_search(
    stone: Stone, other: Stone, board: Board, memo: Memo, *, question_nodes: Nodes = _QUESTION_NODES
) -> RaceReading:
    return answers.analyse(board, stone, other, memo, question_nodes)
