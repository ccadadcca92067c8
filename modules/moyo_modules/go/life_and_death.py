from collections.abc import Callable

from moyo import Memo, implements
from moyo.games.go import Board, Eyes, Groups, LifeAndDeath
from moyo_helpers.go.life_and_death.answers import PLAYING_NODES, Method, Owl
from moyo_helpers.go.life_and_death.questions import answer_with
from moyo_helpers.go.tactics.reader import TIME_LIMIT, Nodes

_QUESTION_NODES = 500_000


@implements(LifeAndDeath, default=True, warm_up=True, time_limit=TIME_LIMIT)
def reading(
    board: Board, groups: Groups, eyes: Eyes, memo: Memo, *, nodes: Nodes = PLAYING_NODES
) -> LifeAndDeath:
    """Alpha-beta for an estimate, and then proof numbers to confirm it where they can."""
    return Owl(board, memo, "read", nodes).survey(groups, eyes)


@implements(LifeAndDeath, warm_up=True, time_limit=TIME_LIMIT)
def proof(
    board: Board, groups: Groups, eyes: Eyes, memo: Memo, *, nodes: Nodes = PLAYING_NODES
) -> LifeAndDeath:
    """Proof-number search within relevance zones."""
    return Owl(board, memo, "prove", nodes).survey(groups, eyes)


@implements(LifeAndDeath, warm_up=True, time_limit=TIME_LIMIT)
def alpha_beta(
    board: Board, groups: Groups, eyes: Eyes, memo: Memo, *, nodes: Nodes = PLAYING_NODES
) -> LifeAndDeath:
    """Alpha-beta search that judges eye shapes and escape routes. It only ever estimates."""
    return Owl(board, memo, "estimate", nodes).survey(groups, eyes)


def _owl(method: Method) -> Callable[..., Owl]:
    def for_questions(
        board: Board, groups: Groups, memo: Memo, *, question_nodes: Nodes = _QUESTION_NODES
    ) -> Owl:
        return Owl(board, memo, method, question_nodes)

    return for_questions


answer_with(reading, _owl("read"))
answer_with(proof, _owl("prove"))
answer_with(alpha_beta, _owl("estimate"))
