from moyo import Memo, Stone, implements
from moyo.games.go import Board, Chains, Connection, Reading
from moyo.games.go.types.connection import gaps_between
from moyo_helpers.go.connection import cuts
from moyo_helpers.go.tactics.reader import TIME_LIMIT, Nodes

_QUESTION_NODES = 13_000


@implements(Connection, warm_up=True, time_limit=TIME_LIMIT)
def search(board: Board, chains: Chains, memo: Memo, *, nodes: Nodes = 100) -> Connection:
    """A search with a learned guide, which reads cuts, the capture of cutting stones, and ko."""
    gaps = gaps_between(chains)
    links = memo.each(lambda ends: memo.read(cuts.link, board, *ends, nodes, *gaps[ends]), gaps)
    return Connection.of(links, board, chains)


@search.answers(Connection.connect)
def connect(
    stone: Stone, other: Stone, board: Board, memo: Memo, *, question_nodes: Nodes = _QUESTION_NODES
) -> Reading:
    return memo.read(cuts.connect, board, stone, other, question_nodes)


@search.answers(Connection.disconnect)
def disconnect(
    stone: Stone, other: Stone, board: Board, memo: Memo, *, question_nodes: Nodes = _QUESTION_NODES
) -> Reading:
    return memo.read(cuts.disconnect, board, stone, other, question_nodes)
