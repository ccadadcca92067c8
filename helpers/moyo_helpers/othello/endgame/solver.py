"""Finds scores by asking the search about one bar after another, ever more certainly."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any, NamedTuple

from moyo.games.othello.bitboards import SQUARES, Bitboard, final_score, flips, moves
from moyo.games.othello.discs import DISC
from moyo.games.othello.squares import PASS
from moyo.kernels import allocate, kernel
from moyo.kernels.bits import bit, count, lowest, members
from moyo_helpers.alpha_beta.table import AGES, Table, new_table
from moyo_helpers.othello.endgame.crew import MOST_THREADS, Crew, forget_recall
from moyo_helpers.othello.endgame.guessing import EXACT
from moyo_helpers.othello.endgame.reader import Reader
from moyo_helpers.othello.endgame.search import search
from moyo_helpers.othello.patterns.files import shipped_tables
from moyo_helpers.othello.patterns.tables import Tables, value_of

GUESS = -1  # the certainty of the evaluator alone

_NO_LIMIT = 2**62
_THREADED_EMPTIES = 16  # a smaller search is over before another thread has woken
_WORTH_FROM = [14, 16, 19, 22, 0]  # by certainty: the empties from which a pass pays for itself


class Estimate(NamedTuple):
    """Scores are the mover's final lead in discs."""

    move: int | None  # None when the game is over
    score: int
    certainty: int = GUESS  # of the last pass that was finished
    least: int = -SQUARES  # proved: the move gets this much ...
    most: int = SQUARES  # ... and no move gets more

    @property
    def is_exact(self) -> bool:
        return self.least == self.most

    def before(self, move: int) -> "Estimate":
        """As the other side sees the move that led here."""
        return Estimate(move, -self.score, self.certainty, -self.most, -self.least)


class _Stopped(Exception):
    """The job was stopped, or has used up its nodes."""


def after(mover: Bitboard, other: Bitboard, move: int) -> tuple[Bitboard, Bitboard]:
    if move == PASS:
        return other, mover
    flipped = flips(mover, other, move)
    return other ^ flipped, mover ^ flipped ^ bit(move)


class Solver:
    """Serves one caller at a time, and keeps its table from one position to the next."""

    def __init__(self, size: int) -> None:
        """The size of the table is in bytes."""
        self.table = new_table(size)
        self._tables = shipped_tables()
        self._crew: Any = allocate(Crew)
        self._readers: list[Any] = []
        self._age = 0
        self.begin()

    def begin(
        self, nodes: int | None = None, threads: int = 1, pool: Executor | None = None
    ) -> None:
        """Start a job. It is stopped after about so many nodes."""
        threads = min(threads, MOST_THREADS) if pool else 1
        self._readers = self._readers[:threads]
        self._readers += [allocate(Reader) for _ in range(len(self._readers), threads)]
        self._pool, self._limit, self._is_stopped = pool, nodes or _NO_LIMIT, False
        self._age = (self._age + 1) % AGES
        for number, reader in enumerate(self._readers):
            reader["number"], reader["nodes"], reader["age"] = number, 0, self._age

    def stop(self) -> None:
        """From any thread."""
        self._is_stopped = True
        self._crew["stop"][0] = 1

    @property
    def nodes(self) -> int:
        return sum(int(reader["nodes"]) for reader in self._readers)

    def deepen(self, mover: Bitboard, other: Bitboard, reach: int = SQUARES) -> Iterator[Estimate]:
        """A guess at once, then ever better estimates, until the score is proved or it is stopped.

        A score beyond `reach`, on either side of zero, is only shown to be so.
        """
        yield (found := self._guess(mover, other))
        with suppress(_Stopped):
            for certainty in _passes(mover, other):
                for found in self._refine(mover, other, found, certainty, reach):  # noqa: B020
                    yield found

    def value_moves(
        self, mover: Bitboard, other: Bitboard, legal: Sequence[int], reach: int = SQUARES
    ) -> Iterator[list[Estimate]]:
        """As `deepen`, with an estimate for each of these moves, best first."""
        led_to = {move: after(mover, other, move) for move in legal}
        known = {move: self._guess(*discs) for move, discs in led_to.items()}

        def ranked() -> list[Estimate]:
            return sorted((known[move].before(move) for move in legal), key=lambda e: -e.score)

        yield ranked()
        with suppress(_Stopped):
            for certainty in _passes(mover, other):
                for move in sorted(legal, key=lambda move: known[move].score):
                    *_, known[move] = self._refine(*led_to[move], known[move], certainty, reach)
                    yield ranked()

    def line(self, mover: Bitboard, other: Bitboard, found: Estimate) -> tuple[int, ...]:
        """The move and, if its score is exact, perfect play after it, with passes."""
        line = []
        with suppress(_Stopped):
            while found.move is not None:
                line.append(found.move)
                if not found.is_exact:
                    break
                mover, other = after(mover, other, found.move)
                # The score is known, so all that is sought is a move that gets it.
                found = Estimate(_any_move(mover, other), -found.score, most=-found.score)
                *_, found = self._refine(mover, other, found, EXACT, SQUARES)
        return tuple(line)

    def _guess(self, mover: Bitboard, other: Bitboard) -> Estimate:
        if legal := members(moves(mover, other)):
            values = {move: -_value(self._tables, *after(mover, other, move)) for move in legal}
            move = max(legal, key=values.__getitem__)
            return Estimate(move, 2 * round(values[move] / DISC / 2))
        if moves(other, mover):
            return self._guess(other, mover).before(PASS)
        score = final_score(mover, other)
        return Estimate(None, score, EXACT, score, score)

    def _refine(
        self, mover: Bitboard, other: Bitboard, found: Estimate, certainty: int, reach: int
    ) -> Iterator[Estimate]:
        """One pass, which closes in on the score from that of the one before, as in MTD(f)."""
        if found.move is None:
            score = final_score(mover, other)
            yield Estimate(None, score, EXACT, score, score)
            return
        lower, upper, score = found.least, found.most, max(-reach, min(found.score, reach))
        while max(lower, -reach) < min(upper, reach):
            bar = score + 1 if score <= max(lower, -reach) else score - 1
            score, move = self._ask(mover, other, bar, certainty)
            if score > bar:
                lower, found = score, found._replace(move=PASS if found.move == PASS else move)
            else:
                upper = score
            if certainty == EXACT:
                likeliest = max(lower, min(found.score, upper))
                found = found._replace(score=likeliest, least=lower, most=upper)
            yield found
        if certainty < EXACT:
            found = found._replace(score=score)
        yield found._replace(certainty=certainty)

    def _ask(self, mover: Bitboard, other: Bitboard, bar: int, certainty: int) -> tuple[int, int]:
        """A bound on the score and, if that is over the bar, a move that clears it."""
        crew, empties = self._crew, count(~(mover | other))
        readers = self._readers if empties >= _THREADED_EMPTIES else self._readers[:1]
        crew["size"], crew["stop"][0] = len(readers), 0
        if self._is_stopped:
            raise _Stopped
        share = (self._limit - self.nodes) // len(readers)
        terms = crew, self.table, self._tables, mover, other, bar, certainty, share
        helping = [
            self._pool.submit(_from_root, each, *terms) for each in readers[1:] if self._pool
        ]
        scores = [_from_root(readers[0], *terms), *(future.result() for future in helping)]
        for reader, score in zip(readers, scores, strict=True):
            if not reader["leaving"]:
                return score, int(reader["move"])
        raise _Stopped


def _passes(mover: Bitboard, other: Bitboard) -> list[int]:
    empties = count(~(mover | other))
    return [certainty for certainty, least in enumerate(_WORTH_FROM) if empties >= least]


def _any_move(mover: Bitboard, other: Bitboard) -> int | None:
    if legal := moves(mover, other):
        return lowest(legal)
    return PASS if moves(other, mover) else None


@kernel
def _value(tables: Tables, mover: Bitboard, other: Bitboard) -> int:
    return max(-DISC * SQUARES, min(value_of(tables, mover, other), DISC * SQUARES))


@kernel
def _from_root(
    reader: Reader,
    crew: Crew,
    table: Table,
    tables: Tables,
    mover: Bitboard,
    other: Bitboard,
    bar: int,
    certainty: int,
    nodes: int,
) -> int:
    reader.root, reader.certainty, reader.leaving = count(~(mover | other)), certainty, 0
    reader.node_limit = reader.nodes + nodes
    forget_recall(reader, crew)
    score = search(reader, crew, table, tables, mover, other, moves(mover, other), bar)
    crew.stop[0] = 1  # the first to return ends the others
    return score
