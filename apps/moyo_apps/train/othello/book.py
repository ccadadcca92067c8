"""Builds Othello's opening book from tournament games, and checks it by search.

A move is in the book if enough games played it. In each position a search values the best move
that is not, and the values are then backed up through the book, so a line that players trust is
worth no more than its refutation allows.
"""

import functools
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from moyo import Choice, Effort, Engine, Lineup
from moyo.arrays import write_arrays
from moyo.errors import MoyoError
from moyo.games.othello import OTHELLO, PASS, Board
from moyo.games.othello.bitboards import final_score
from moyo.games.othello.records import Transcript
from moyo.games.othello.records.trees import START
from moyo.lab.progress import Progress
from moyo_helpers.othello.book import COLUMNS, Key, image_of, least_image


@dataclass
class _Entry:
    board: Board  # one of the position's images ...
    ways: list[int]  # ... and the symmetries that make it the least
    games: Counter[int] = field(default_factory=Counter)  # by move, in the least image
    leads_to: dict[int, Key] = field(default_factory=dict)  # the same, for the book's moves


def train_book(
    lineup: Lineup, games: Path, output: Path, fewest: int, moves: int, nodes: int
) -> dict[str, float]:
    records = [record for record in OTHELLO.read(games) if isinstance(record, Transcript)]
    entries = _gather({record.squares for record in records}, fewest, moves)
    if len(entries) < 2:
        raise MoyoError(f"no move is played in {fewest} different games of {games}")
    with Engine(lineup, threads=1, seed=0) as engine, Progress(len(entries), "positions") as shown:
        engine.prepare()

        def search(board: Board, avoid: frozenset[int]) -> float:
            effort = Effort(visits=nodes, avoid=avoid, analyses=True, lines=1)
            if (score := engine.think(board, effort)[Choice].score) is None:
                raise MoyoError("this line-up's move gives no score to check the book by")
            return score

        values: dict[Key, float] = {}
        for key, entry in reversed(entries.items()):  # later positions first
            values[key] = _value(entry, values, search)
            shown.advance()
    rows = [
        (*key, move, entry.games[move], entry.games.total(), -values[later], values[key])
        for key, entry in sorted(entries.items())
        for move, later in entry.leads_to.items()
    ]
    table = np.array(rows, list(COLUMNS.items()))
    write_arrays(output, {name: table[name] for name in COLUMNS})
    sizes = {"games": len(records), "positions": len(entries), "moves": len(rows)}
    return sizes | {
        "value": round(next(reversed(values.values())), 2),
        "bytes": output.stat().st_size,
    }


def _gather(games: Iterable[bytes], fewest: int, moves: int) -> dict[Key, _Entry]:
    """The book's positions, earlier ones first."""
    entries: dict[Key, _Entry] = {}
    image = functools.cache(least_image)
    level = [(START, sorted(games))]  # each order of moves, with the games that follow it
    for made in range(moves + 1):
        steps = []
        for board, following in level:
            key, ways = image(board.mover, board.other)
            entry, by_move = entries.setdefault(key, _Entry(board, ways)), defaultdict(list)
            for game in following if made < moves else ():
                by_move[game[made] if made < len(game) else PASS].append(game)
            for move in sorted(by_move.keys() & set(board.legal_moves()) - {PASS}):
                least = min(image_of(move, way) for way in ways)
                entry.games[least] += len(by_move[move])
                steps.append((entry, least, board, move, by_move[move]))
        level = []
        for entry, least, board, move, following in steps:
            if entry.games[least] >= fewest:
                level.append((after := board.play(move), following))
                entry.leads_to[least] = image(after.mover, after.other)[0]
    return entries


def _value(
    entry: _Entry, values: dict[Key, float], search: Callable[[Board, frozenset[int]], float]
) -> float:
    board, scores = entry.board, [-values[later] for later in entry.leads_to.values()]
    if board.over:
        return final_score(board.mover, board.other)
    known = frozenset(
        move
        for move in board.legal_moves()
        if move != PASS and min(image_of(move, way) for way in entry.ways) in entry.leads_to
    )
    if len(known) < len(board.legal_moves()):
        scores.append(search(board, known))
    return max(scores)
