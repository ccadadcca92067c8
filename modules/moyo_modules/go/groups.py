from moyo import Move, Stone, implements
from moyo.games.go import PASS, Board, Chains, Connection, Groups, Tactics
from moyo_helpers.go.connection.grouping import find_groups
from moyo_helpers.go.tactics.reader import TIME_LIMIT


@implements(Groups, warm_up=True, time_limit=TIME_LIMIT)
def links(
    board: Board, chains: Chains, tactics: Tactics | None, connection: Connection | None
) -> Groups:
    """Join the chains that cannot be cut apart, or that surround the same eye or lost stones."""
    fights = tactics.fights if tactics else ()
    return find_groups(board, chains, fights, connection.links if connection else ())


@links.answers(Groups.same_dragon)
def same_dragon(
    stone: Stone,
    other: Stone,
    board: Board,
    chains: Chains,
    tactics: Tactics | None,
    connection: Connection | None,
) -> bool:
    """A deep reading has the last word, since one move may break two links that each hold alone."""
    if board[stone] != board[other]:
        return False
    cut = connection.disconnect(stone, other) if connection else None
    if cut and (cut.outcome or cut.certainty) and cut.move != Move(PASS):
        return not cut.outcome
    groups = links(board, chains, tactics, connection)
    return groups.at(stone) is groups.at(other)
