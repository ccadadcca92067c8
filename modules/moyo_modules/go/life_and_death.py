from typing import Annotated

from annotated_types import Interval

from moyo import Memo, Stone, implements
from moyo.blackboard.implementations import Implementation
from moyo.games.go import Board, Eyes, Fate, Groups, LifeAndDeath, Outcome, Point, Reading
from moyo_helpers.go.life.answers import PLAYING_NODES, Method, Owl, stones_with
from moyo_helpers.go.reading.tree import MOST_NODES

Nodes = Annotated[int, Interval(ge=1, le=MOST_NODES)]

_QUESTION_NODES = 500_000


@implements(LifeAndDeath, default=True, warm_up=True)
def reading(
    board: Board, groups: Groups, eyes: Eyes, memo: Memo, *, nodes: Nodes = PLAYING_NODES
) -> LifeAndDeath:
    """Alpha-beta for an estimate, and then proof numbers to confirm it where they can."""
    return Owl(board, memo, "read", nodes).survey(groups, eyes)


@implements(LifeAndDeath, warm_up=True)
def proof(
    board: Board, groups: Groups, eyes: Eyes, memo: Memo, *, nodes: Nodes = PLAYING_NODES
) -> LifeAndDeath:
    """Proof-number search within relevance zones."""
    return Owl(board, memo, "prove", nodes).survey(groups, eyes)


@implements(LifeAndDeath, warm_up=True)
def alpha_beta(
    board: Board, groups: Groups, eyes: Eyes, memo: Memo, *, nodes: Nodes = PLAYING_NODES
) -> LifeAndDeath:
    """Alpha-beta search that judges eye shapes and escape routes. It only ever estimates."""
    return Owl(board, memo, "estimate", nodes).survey(groups, eyes)


def _answer_with(implementation: Implementation, method: Method) -> None:
    @implementation.answers(LifeAndDeath.owl_attack)
    def owl_attack(
        stone: Stone,
        board: Board,
        groups: Groups,
        memo: Memo,
        *,
        question_nodes: Nodes = _QUESTION_NODES,
    ) -> Reading:
        return Owl(board, memo, method, question_nodes).attack(stones_with(stone, groups))

    @implementation.answers(LifeAndDeath.owl_defend)
    def owl_defend(
        stone: Stone,
        board: Board,
        groups: Groups,
        memo: Memo,
        *,
        question_nodes: Nodes = _QUESTION_NODES,
    ) -> Reading:
        return Owl(board, memo, method, question_nodes).defend(stones_with(stone, groups))

    @implementation.answers(LifeAndDeath.owl_does_attack)
    def owl_does_attack(
        move: Point,
        stone: Stone,
        board: Board,
        groups: Groups,
        memo: Memo,
        *,
        question_nodes: Nodes = _QUESTION_NODES,
    ) -> Outcome:
        return Owl(board, memo, method, question_nodes).does_attack(
            move, stones_with(stone, groups)
        )

    @implementation.answers(LifeAndDeath.owl_does_defend)
    def owl_does_defend(
        move: Point,
        stone: Stone,
        board: Board,
        groups: Groups,
        memo: Memo,
        *,
        question_nodes: Nodes = _QUESTION_NODES,
    ) -> Outcome:
        return Owl(board, memo, method, question_nodes).does_defend(
            move, stones_with(stone, groups)
        )

    @implementation.answers(LifeAndDeath.fate)
    def fate(
        stone: Stone,
        board: Board,
        groups: Groups,
        memo: Memo,
        *,
        question_nodes: Nodes = _QUESTION_NODES,
    ) -> Fate:
        return Owl(board, memo, method, question_nodes).fate(stones_with(stone, groups))


_answer_with(reading, "read")
_answer_with(proof, "prove")
_answer_with(alpha_beta, "estimate")
