from typing import Annotated

from annotated_types import Interval

from moyo import Memo, Move, Stone, implements
from moyo.games.base import opponent
from moyo.games.go import PASS, Board, Chains, Outcome, Reading, Tactics
from moyo_helpers.go.reading import capture, plain
from moyo_helpers.go.reading.capture import Reach
from moyo_helpers.go.reading.tree import MOST_NODES

Nodes = Annotated[int, Interval(ge=1, le=MOST_NODES)]

_PLAYING_REACH = Reach(quiet_moves=2, safe_liberties=4)
_QUESTION_REACH = Reach(quiet_moves=16, safe_liberties=6)
_QUESTION_NODES = 80_000
_SIMPLE_NODES = 60


@implements(Tactics, default=True, warm_up=True)
def search(board: Board, chains: Chains, memo: Memo, *, nodes: Nodes = 400) -> Tactics:
    """Proof-number search that reads nets, snapbacks, throw-ins, counter-captures and ko."""
    return Tactics.found_by(
        lambda stone: memo.read(capture.attack, board, stone, nodes, *_PLAYING_REACH),
        lambda stone: memo.read(capture.defend, board, stone, nodes, *_PLAYING_REACH),
        board,
        chains,
    )


@search.answers(Tactics.attack)
def attack(
    stone: Stone, board: Board, memo: Memo, *, question_nodes: Nodes = _QUESTION_NODES
) -> Reading:
    return memo.read(capture.attack, board, stone, question_nodes, *_QUESTION_REACH)


@search.answers(Tactics.defend)
def defend(
    stone: Stone, board: Board, memo: Memo, *, question_nodes: Nodes = _QUESTION_NODES
) -> Reading:
    threat = attack(stone, board, memo, question_nodes=question_nodes)
    if not threat.outcome and threat.certainty:  # in doubt, a defence is the safer answer
        return _needless(threat)
    return memo.read(capture.defend, board, stone, question_nodes, *_QUESTION_REACH)


@implements(Tactics.attack)
def simple(stone: Stone, board: Board, memo: Memo, *, nodes: Nodes = _SIMPLE_NODES) -> Reading:
    """A short look ahead in plain Python, filling liberties. It knows no nets and no ko."""
    return memo.read(plain.read, board, stone, opponent(board[stone]), nodes)


@simple.answers(Tactics.defend)
def simple_defence(
    stone: Stone, board: Board, memo: Memo, *, nodes: Nodes = _SIMPLE_NODES
) -> Reading:
    threat = memo.read(plain.read, board, stone, opponent(board[stone]), nodes)
    if not threat.outcome:
        return _needless(threat)
    return memo.read(plain.read, board, stone, board[stone], nodes)


def _needless(threat: Reading) -> Reading:
    return Reading(Outcome.WORKS, Move(PASS), (), threat.nodes, threat.certainty)
