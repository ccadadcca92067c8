"""Whether a side can force a win: the searches of `proof`, deepened in turn within a budget."""

import threading
from collections import Counter
from dataclasses import dataclass
from typing import Any

from moyo.blackboard.pool import DaemonPool
from moyo.games.base import Move
from moyo.games.tafl.board import OCCURRENCES, Board
from moyo.games.tafl.tables import IGNORED
from moyo.games.tafl.types.king import Proof
from moyo.kernels import allocate, allocate_many
from moyo_helpers.alpha_beta.pace import supervise
from moyo_helpers.tafl.dangers import has_leaps
from moyo_helpers.tafl.proof import (
    EXHAUSTIVE,
    MOST_BARRED,
    MOST_PLIES,
    MOST_TURNS,
    NEVER,
    OUT_OF_NODES,
    OUT_OF_TURNS,
    Frame,
    Known,
    Quest,
    search,
)

ORDERS = (0, 1, 2, 3, EXHAUSTIVE)
FIRST_SLICE = 1000  # nodes; a search that outgrows its slice goes on later, from the table
NODES_PER_ENTRY = 8
MOST_ENTRIES = 2**22


@dataclass
class _Front:
    """How far the searches with one order have got."""

    order: int
    turns: int = 1  # of the next
    nodes: int = 0


def prove(board: Board, winner: int, nodes: int, stop: threading.Event | None = None) -> Proof:
    """The quickest win that so many nodes find, or that has been found when `stop` is set."""
    if board.over:
        return Proof(board.result().winner == winner, ending=board.ending, is_shortest=True)
    prover = _Prover(board, winner, nodes)
    if stop is None:
        best, order, is_shortest = prover.deepen()
    else:
        with DaemonPool() as pool:
            best, order, is_shortest = supervise(pool, prover.deepen, stop.is_set, prover.stop)
    if best > MOST_TURNS:
        return Proof(False, nodes=prover.nodes)
    line, end = prover.line(board, best, order, nodes)
    return Proof(True, best, line, end.ending, is_shortest, prover.nodes)


class _Prover:
    def __init__(self, board: Board, winner: int, nodes: int) -> None:
        quest = allocate(Quest)
        self._quest: Any = quest
        self._most_nodes = nodes
        self._frames = allocate_many(Frame, MOST_PLIES)
        entries = min(1 << (nodes // NODES_PER_ENTRY).bit_length(), MOST_ENTRIES)
        self._table = allocate_many(Known, entries)
        quest.tables, quest.winner = board.rules.tables, winner
        if quest.tables.repetition_winner[winner] != IGNORED:
            seen = Counter(board.hashes())
            barred = [key for key in seen if seen[key] >= OCCURRENCES - 1][-MOST_BARRED:]
            quest.barred_count, quest.barred[: len(barred)] = len(barred), barred
        quest.is_plain = not (quest.barred_count or has_leaps(board))
        board.state(self._frames[0].state)

    @property
    def nodes(self) -> int:
        return int(self._quest["nodes"])

    def deepen(self) -> tuple[int, int, bool]:
        """The fewest turns found, the order that found them, and whether fewer are ruled out."""
        fronts = [_Front(order) for order in ORDERS]
        best, order = OUT_OF_TURNS, 0
        while (left := self._most_nodes - self.nodes) > 0 and fronts[-1].turns < best:
            front = min((each for each in fronts if each.turns < best), key=lambda each: each.nodes)
            before = self.nodes
            found = self.search(front.turns, front.order, min(FIRST_SLICE + front.nodes, left))
            front.nodes += self.nodes - before + 1
            if found < OUT_OF_TURNS:
                best, order = found, front.order
            elif found != OUT_OF_NODES:
                front.turns = OUT_OF_TURNS if found == NEVER else front.turns + 1
        return best, order, fronts[-1].turns >= best

    def stop(self) -> None:
        """Ends `deepen`, from another thread, as if its nodes had run out."""
        self._most_nodes = self._quest["node_limit"] = 0

    def search(self, turns: int, order: int, nodes: int) -> int:
        self._quest["node_limit"] = self.nodes + nodes
        return search(self._quest, self._frames, self._table, 0, turns, order)

    def line(
        self, board: Board, turns: int, order: int, nodes: int
    ) -> tuple[tuple[Move, ...], Board]:
        """Best play, and where it ends. The table makes each search after the first a short one."""
        line: list[Move] = []
        root = self._frames[0]
        while not board.over:
            board.state(root.state)
            # The proof may have used what a search of a higher order had left in the table.
            tries = (self.search(max(turns, 1), each, nodes) for each in ORDERS if each >= order)
            turns = next((found for found in tries if found < OUT_OF_TURNS), OUT_OF_TURNS)
            if turns == OUT_OF_TURNS:
                break
            line.append(Move(int(root.move)))
            mover, board = board.to_move, board.play(line[-1])
            turns -= mover == self._quest.winner != board.to_move
        return tuple(line), board
