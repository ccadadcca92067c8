"""From the names of suites to the cases that will be asked."""

import os
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, repeat
from pathlib import Path

from moyo.errors import MoyoError
from moyo.games.game_type import GameType
from moyo.lab.comparison.cases import Case, Skipped
from moyo.lab.comparison.records import Use, cases_of
from moyo.play.files import holds_records, read_records

MOST_CASES = 500_000

Suite = str | os.PathLike[str]


def read_suites(game: GameType, suites: Iterable[Suite], use: Use) -> Iterator[Sequence[Case]]:
    """Files, folders of them, or the names of the game's own suites. Each is read when reached.

    The cases of one game come together, and any other comes alone.
    """
    files = {path.resolve(): (path, name) for each in suites for path, name in _files(game, each)}
    names: Counter[str] = Counter()
    for path, name in files.values():
        names[name] += 1
        suite = name if names[name] == 1 else f"{name}#{names[name]}"
        if reader := game.suite_readers().get(path.suffix.lower()):
            yield from ([case] for case in reader(path, suite))
        else:
            for number, record in enumerate(read_records(game, path), 1):
                yield cases_of(game, record, suite, number, use)


def select(
    batches: Iterable[Sequence[Case]],
    obstacle: Callable[[Case], str],
    limit: int | None,
    sample: int | None,
    seed: int,
) -> tuple[list[Case], list[Skipped]]:
    """Of the cases that can be asked, the first `limit`; and of those, a random `sample`."""
    skipped: list[Skipped] = []

    def askable(batch: Sequence[Case]) -> Iterable[tuple[Sequence[Case], int]]:
        if len(batch) > 1 and not obstacle(batch[0]):
            return zip(repeat(batch), range(len(batch)))
        found = []
        for case in batch:
            while case.otherwise and obstacle(case):
                case = case.otherwise
            if reason := case.obstacle or obstacle(case):
                skipped.append(Skipped(case.name, reason))
            else:
                found.append(([case], 0))
        return found

    places = chain.from_iterable(map(askable, batches))
    numbered, chance = enumerate(islice(places, limit)), random.Random(seed)
    drawn = list(islice(numbered, min(sample or MOST_CASES + 1, MOST_CASES + 1)))
    if len(drawn) > MOST_CASES:
        raise MoyoError(f"there are over {MOST_CASES:,} cases; use --per-game, --sample or --limit")
    for number, place in numbered:  # reservoir sampling, since the rest might not fit in memory
        if (lot := chance.random() * (number + 1)) < len(drawn):
            drawn[int(lot)] = (number, place)
    chosen = []
    for case in (batch[index] for _, (batch, index) in sorted(drawn)):
        try:
            case.line()
            chosen.append(case)
        except MoyoError as error:
            skipped.append(Skipped(case.name, str(error)))
    return chosen, skipped


def _files(game: GameType, suite: Suite) -> list[tuple[Path, str]]:
    """Each with the name that its cases go by."""
    path, own = Path(suite), game.suites()
    if path.is_dir():
        found = [(file, file.relative_to(path).as_posix()) for file in _in_folder(game, path)]
        if not found:
            kinds = ", ".join([*game.suite_readers(), *game.record_suffixes])
            raise MoyoError(f"the folder {path} holds no suite: no file ends in {kinds}")
        return found
    if path.exists():
        return [(path, path.name)]
    if str(suite) in own:
        return [(own[str(suite)], str(suite))]
    raise MoyoError(f"there is no file or folder {path}; built in: {', '.join(own) or 'nothing'}")


def _in_folder(game: GameType, folder: Path) -> Iterator[Path]:
    """Records beside or beneath files of questions are their positions, not suites."""
    for parent, folders, names in os.walk(folder):
        files = [Path(parent, name) for name in sorted(names) if not name.startswith(".")]
        questions = [file for file in files if file.suffix.lower() in game.suite_readers()]
        folders[:] = [] if questions else sorted(x for x in folders if not x.startswith("."))
        yield from questions or (x for x in files if holds_records(game, x))
