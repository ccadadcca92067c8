"""The graph of positions that the search grows, and the kernels with which a goal fills a node."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from moyo.games.go.grid import Grid
from moyo.games.go.points import POINTS
from moyo.kernels import kernel
from moyo_helpers.go.tactics.sight import Sight, has_room, is_ko_for

MOST_NODES = 1_000_000
MOST_EDGES = 12 * MOST_NODES
DEEPEST = 160  # moves; a ladder across the board takes about 70
HOPELESS = 2**50
ROOT = 1  # a node; 0 stands for none
NODE_ROOM = MOST_NODES + ROOT + 1
_SLOTS = 2**21  # at least twice MOST_NODES
_LARGEST_GUESS = 28.0  # bits


class Search:
    sight: Sight
    # The question.
    first: int  # the side to move at the root
    favoured: int  # wins a line that reaches `deepest`
    deepest: int
    ko_master: int  # the side that has ko threats
    thorough: int  # the side that is given every legal move
    plenty: int  # lines with at least this allowance left share their positions
    budget: int
    spent: int
    met_ko: Annotated[NDArray[np.uint8], 3]  # by side: whether ko has kept it from a move
    # By depth: the line being read.
    path: Annotated[NDArray[np.int32], DEEPEST + 1]
    came_by: Annotated[NDArray[np.int16], DEEPEST + 1]  # the move that led here
    passes: Annotated[NDArray[np.int64], DEEPEST + 1]  # in a row, up to 2
    allowance: Annotated[NDArray[np.int64], DEEPEST + 1]  # what is left after the edges' costs
    threats: Annotated[NDArray[np.int64], DEEPEST + 1]
    win_limit: Annotated[NDArray[np.int64], DEEPEST + 1]
    loss_limit: Annotated[NDArray[np.int64], DEEPEST + 1]
    entered: Annotated[NDArray[np.int64], DEEPEST + 1]  # how much had been spent by then
    line: Annotated[NDArray[np.int16], DEEPEST + 1]
    # By node. `win` is 0 once the side to move is known to win, and `loss` once it loses.
    nodes: int
    open_node: int  # the one that is being filled
    key: Annotated[NDArray[np.int64], NODE_ROOM]
    win: Annotated[NDArray[np.int64], NODE_ROOM]
    loss: Annotated[NDArray[np.int64], NODE_ROOM]
    work: Annotated[NDArray[np.int32], NODE_ROOM]
    needs_ko: Annotated[NDArray[np.uint8], NODE_ROOM]  # the loser might gain by a ko threat
    # Once settled: whether that is proved. Until then: whether no move that matters is missing.
    is_sound: Annotated[NDArray[np.uint8], NODE_ROOM]
    edge_start: Annotated[NDArray[np.int32], NODE_ROOM]
    edge_end: Annotated[NDArray[np.int32], NODE_ROOM]
    # By edge. The guesses stand in for the child until there is one.
    edges: int
    move: Annotated[NDArray[np.int16], MOST_EDGES]
    cost: Annotated[NDArray[np.int8], MOST_EDGES]
    child: Annotated[NDArray[np.int32], MOST_EDGES]
    win_guess: Annotated[NDArray[np.int32], MOST_EDGES]
    loss_guess: Annotated[NDArray[np.int32], MOST_EDGES]
    # The nodes by key. Nothing is ever replaced.
    slots: int
    table: Annotated[NDArray[np.int32], _SLOTS]


@kernel(inline=True)
def is_full(search: Search) -> bool:
    return bool(search.spent >= search.budget or search.edges + POINTS > MOST_EDGES)


@kernel(inline=True)
def is_settled(search: Search, node: int) -> bool:
    return bool((search.win[node] == 0) | (search.loss[node] == 0))


@kernel
def new_node(search: Search) -> int:
    node = search.nodes = search.open_node = search.nodes + 1
    search.edge_start[node] = search.edge_end[node] = search.edges
    search.win[node] = search.loss[node] = 1
    search.work[node] = search.needs_ko[node] = search.is_sound[node] = 0
    return node


@kernel
def settle(search: Search, wins: bool, is_proved: bool) -> None:
    """Judge the open node for its side to move, without reading on."""
    node = search.open_node
    search.win[node], search.loss[node] = (0, HOPELESS) if wins else (HOPELESS, 0)
    search.is_sound[node] = is_proved
    search.edges = search.edge_end[node] = search.edge_start[node]


@kernel(inline=True)
def declare_complete(search: Search) -> None:
    """Vouch that every legal move without an edge loses at the open node, a pass too."""
    search.is_sound[search.open_node] = 1


@kernel
def may_play(search: Search, grid: Grid, depth: int, point: int, player: int) -> bool:
    """Whether a stone may go on this empty point. The ko master retakes a ko for a threat."""
    has_threat = player == search.ko_master and search.threats[depth] > 0
    if is_ko_for(search.sight, grid, point, player) and not has_threat:
        search.needs_ko[search.open_node] = search.met_ko[player] = 1
        return False
    return has_room(search.sight, grid, point, player)


@kernel(inline=True)
def is_barred_by_ko(search: Search) -> bool:
    """Whether `may_play` has refused a move at the open node because of ko."""
    return bool(search.needs_ko[search.open_node] != 0)


@kernel(inline=True)
def append_edge(search: Search, move: int, cost: int) -> int:
    edge = search.edges
    search.edges = search.edge_end[search.open_node] = edge + 1
    search.move[edge], search.child[edge], search.cost[edge] = move, 0, cost
    search.win_guess[edge] = search.loss_guess[edge] = 1
    return edge


@kernel
def add_edge(search: Search, move: int, win: float, loss: float, cost: int) -> None:
    """Give the open node a move, which takes `cost` from the allowance.

    `win` and `loss` are base-2 logarithms of the effort to show that the move wins, or loses.
    """
    edge = append_edge(search, move, cost)
    search.win_guess[edge] = 1 + int(np.exp2(min(win, _LARGEST_GUESS)))
    search.loss_guess[edge] = 1 + int(np.exp2(min(loss, _LARGEST_GUESS)))


@kernel
def edge_of(search: Search, node: int, move: int) -> int:
    """A node's edge for a move, or -1."""
    for edge in range(search.edge_start[node], search.edge_end[node]):
        if search.move[edge] == move:
            return edge
    return -1
