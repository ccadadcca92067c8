"""Reviewing files and folders: where each review goes, and who makes it."""

import hashlib
import itertools
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from moyo.blackboard.lineup import Lineup
from moyo.errors import MoyoError, StorageError
from moyo.folders import write_atomically
from moyo.games.game_type import GameType
from moyo.games.record import Record
from moyo.lab.executor import Failure, Workers, discard, kept
from moyo.lab.progress import Progress
from moyo.lab.provenance import provenance
from moyo.language import speaking, spoken
from moyo.play.engine import Engine, check_effort, fresh_seed
from moyo.play.files import holds_records, read_outcomes, under_terms
from moyo.review.annotating import annotated
from moyo.review.page import review_page
from moyo.review.reviewing import Reviewer

MOST_MOVES = 5000  # in a game

_TAG = ".review"
_LARGEST_REVIEW = 64 * 2**20  # bytes; a larger file is not one of ours


class Reviewed(NamedTuple):
    file: Path
    number: int  # of the game in the file, from 1
    problem: str = ""  # why there is no review
    record: Path | None = None
    page: Path | None = None
    data: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class _Job:
    record: Record
    signature: str  # marks both files as this game's
    where: Reviewed
    lineup: Lineup
    effort: tuple[float | None, int | None]
    threads: int | None
    seed: int
    language: str
    provenance: Mapping[str, Any]


def review_files(
    paths: Iterable[Path],
    lineup: Lineup,
    *,
    out: Path | None = None,
    rules: str | None = None,
    komi: float | None = None,
    time: float | None = None,
    visits: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    command: str = "",
) -> Iterator[Reviewed]:
    """Write a record and a page for each game, and yield them as they are finished.

    They go beside the game's file, or into `out`. A game that cannot be reviewed stops no other.
    """
    check_effort(time, visits, threads, seed)
    game, seed = lineup.registry.game, fresh_seed() if seed is None else seed
    sources = {file.resolve(): (file, stem) for p in paths for file, stem in _files(game, p, out)}
    namer, refused = _Namer(game, sources), list[Reviewed]()
    made = provenance(command, {lineup.to_data()["name"]: lineup}, seed, workers or 1, cluster)

    def jobs() -> Iterator[_Job]:
        for file, stem in sources.values():
            for number, record in _games(game, file, refused.append):
                try:
                    signature = _signature(game, record)
                    record = _checked(game, under_terms(game, record, rules, komi))
                    where = Reviewed(file, number, "", *namer.take(stem, number, signature))
                except MoyoError as error:
                    refused.append(Reviewed(file, number, f"{file}, game {number}: {error}"))
                    continue
                terms = (lineup, (time, visits), threads, seed, spoken(), made)
                yield _Job(record, signature, where, *terms)

    first = list(itertools.islice(waiting := jobs(), 2))
    if len(first) > 1 or (first and cluster):
        outcomes = _in_workers(itertools.chain(first, waiting), workers, cluster, threads or 1)
    else:
        outcomes = ((job, _here(job)) for job in first)
    for job, outcome in outcomes:
        yield from (refused.pop(0) for _ in range(len(refused)))
        yield _saved(job.where, outcome)
    yield from refused


_Texts = tuple[str, str, dict[str, Any]]  # the record, the page and the data


def _here(job: _Job) -> _Texts:
    with _engine(job, job.threads) as engine:
        return _review(job, engine, show=True)


def _in_workers(
    jobs: Iterable[_Job], count: int | None, cluster: str | None, threads: int
) -> Iterator[tuple[_Job, _Texts | Failure]]:
    with Workers(count, cluster, threads) as workers, closing(workers.run(_there, jobs)) as run:
        yield from run


def _there(job: _Job) -> _Texts:
    engine = kept(job.seed, lambda: _engine(job, job.threads or 1))
    try:
        engine.blackboard.forget()  # so that no review depends on which came before it
        return _review(job, engine, show=False)
    except BaseException:
        discard(job.seed)
        raise


def _engine(job: _Job, threads: int | None) -> Engine:
    time, visits = job.effort
    return Engine(job.lineup, time=time, visits=visits, threads=threads, seed=job.seed)


def _review(job: _Job, engine: Engine, show: bool) -> _Texts:
    time, visits = job.effort
    reviewer = Reviewer(engine, job.record, time=time, visits=visits)
    engine.prepare()
    with Progress(reviewer.total, "looks", show=show) as progress:
        for _note in reviewer:
            progress.total = reviewer.total
            progress.advance()
    with speaking(job.language):
        review = reviewer.review
        record = engine.game.write(annotated(review, job.signature))
        return record, review_page(review, job.provenance, job.signature), review.to_data()


def _saved(where: Reviewed, outcome: _Texts | Failure) -> Reviewed:
    def failed(problem: str) -> Reviewed:
        return Reviewed(where.file, where.number, f"{where.file}, game {where.number}: {problem}")

    if isinstance(outcome, Failure):
        return failed(outcome.message)
    for path, text in zip(filter(None, (where.record, where.page)), outcome[:2], strict=True):
        try:
            write_atomically(path, text.encode(errors="replace"))
        except StorageError as error:
            return failed(str(error))
    return where._replace(data=outcome[2])


def _files(game: GameType, path: Path, out: Path | None) -> list[tuple[Path, Path]]:
    """Each record file, with the path of its review less the suffixes."""
    if not path.is_dir():
        return [(path, (out or path.parent) / _stem(game, path))]
    found = [
        (file, (out or path) / file.parent.relative_to(path) / _stem(game, file))
        for file in sorted(path.rglob("*"))
        if holds_records(game, file)
        and not file.stem.endswith(_TAG)
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    ]
    if not found:
        kinds = ", ".join(game.record_suffixes)
        raise MoyoError(f"the folder {path} holds no game: no file ends in {kinds}")
    return found


def _stem(game: GameType, file: Path) -> str:
    suffixes = [suffix for suffix in game.record_suffixes if file.name.lower().endswith(suffix)]
    return (file.name[: -len(suffixes[0])] if suffixes else file.stem) or "game"


def _games(
    game: GameType, file: Path, refuse: Callable[[Reviewed], None]
) -> Iterator[tuple[int, Record]]:
    for number, outcome in enumerate(read_outcomes(game, file), 1):
        if isinstance(outcome, MoyoError):
            refuse(Reviewed(file, number, str(outcome)))
        else:
            yield number, outcome


def _checked(game: GameType, record: Record) -> Record:
    if len(steps := record.steps()) > MOST_MOVES:
        raise MoyoError(f"it has over {MOST_MOVES:,} moves")
    if not game.replay(record.setup, steps).move_number:
        raise MoyoError("it has no moves to review")
    return record


def _signature(game: GameType, record: Record) -> str:
    digest = hashlib.sha256(game.write(record).encode(errors="replace")).hexdigest()
    return f"moyo-review-{digest[:16]}"


class _Namer:
    """Gives out names that replace nothing but an earlier review of the same game."""

    def __init__(self, game: GameType, inputs: Iterable[Path]) -> None:
        self._suffixes = (game.record_suffix, ".html")
        self._taken = {str(path).casefold() for path in inputs}  # some file systems ignore case

    def take(self, stem: Path, number: int, signature: str) -> tuple[Path, Path]:
        try:
            stem.parent.mkdir(parents=True, exist_ok=True)
            if not os.access(stem.parent, os.W_OK):
                raise StorageError(f"cannot write in {stem.parent}; give --out FOLDER")
            name = stem.name + f"-{number}" * (number > 1)
            for copy in itertools.count(1):
                start = name + f" ({copy})" * (copy > 1) + _TAG
                record, page = (stem.with_name(start + suffix) for suffix in self._suffixes)
                if self._is_free(record, signature) and self._is_free(page, signature):
                    break
        except OSError as error:
            problem = f"cannot write in {stem.parent}: {error.strerror}; give --out FOLDER"
            raise StorageError(problem) from error
        self._taken |= {str(path.resolve()).casefold() for path in (record, page)}
        return record, page

    def _is_free(self, path: Path, signature: str) -> bool:
        if path.is_symlink() or str(path.resolve()).casefold() in self._taken:
            return False
        if not path.exists():
            return True
        is_small = path.is_file() and path.stat().st_size <= _LARGEST_REVIEW
        return is_small and signature.encode() in path.read_bytes()
