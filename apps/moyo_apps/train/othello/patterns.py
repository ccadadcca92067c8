"""Fitting the pattern tables: to the Thor games, and then to rounds of self-play."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.arrays import Arrays, read_arrays, write_arrays
from moyo.errors import MoyoError
from moyo.games.othello.discs import DISC
from moyo.games.othello.records.lines import THOR_EMPTIES
from moyo.kernels import kernel
from moyo_apps.train.othello.fitting import new_student, rounded, study
from moyo_apps.train.othello.lessons import SOLVED_MOVE, Lessons, Library, read_library
from moyo_apps.train.othello.self_play import SOLVED_EMPTIES, play_games
from moyo_helpers.othello.patterns.files import tables_of
from moyo_helpers.othello.patterns.shapes import PHASES
from moyo_helpers.othello.patterns.tables import Tables, value_of

RECORDED_PACE = 0.3  # results of games are noisy lessons
REUSE = 5  # how often a lesson is learned, on average
MEMORY, MOST_ROUNDS = 0.6, 40  # the latest rounds are learned from: this share, up to so many
LATEST = 0.3  # its share in the running average of the student, which is what plays
SETTLING = 20  # rounds without play at the end, in which the pace falls to nothing
SLOWING = 40  # rounds of play after which the pace has halved
FRESH_SHARE = 0.5  # of games that start at the beginning, and not within a recorded one
BAND = 10  # errors are told by so many empties

_LEARNED = ("rows", "worths")
_MOST_BYTES = 2**32


class Plan(NamedTuple):
    rounds: int
    games: int  # in each round
    depth: int
    seed: int


def train_patterns(games: Path, work: Path, output: Path, plan: Plan) -> Iterator[dict[str, Any]]:
    """Gives each round's errors in discs, on positions that have not been learned from."""
    library = read_library(games)
    run = _Run(library, work, plan)
    while run.done < plan.rounds:
        yield run.play_round()
    arrays = run.settled()
    write_arrays(output, arrays)
    yield {"round": "last", "solved": run.solved_error(tables_of(arrays))}


class _Run:
    """The work folder has a checkpoint, and the lessons that are still remembered."""

    def __init__(self, library: Library, work: Path, plan: Plan) -> None:
        self._library, self._work, self._plan = library, work, plan
        self._checkpoint = work / "student.npz"
        self._recipe = np.array([zlib.crc32(library.aside.tobytes()), plan.games, plan.seed])
        self.done = 0
        self._student = new_student(chance := self._chance())
        self._remembered: list[Lessons] = []
        if self._checkpoint.exists():
            self._restore()
            return
        recorded = library.studied[library.studied["mover"] != 0]
        study(self._student, recorded[chance.permutation(len(recorded))], RECORDED_PACE)
        self._average = {name: self._student[name].copy() for name in _LEARNED}

    def play_round(self) -> dict[str, Any]:
        self.done += 1
        chance, plan, tables = self._chance(), self._plan, tables_of(rounded(**self._average))
        chosen = chance.integers(len(self._library.studied), size=plan.games)
        moves = chance.integers(SOLVED_MOVE + 1, size=plan.games)
        moves[: round(FRESH_SHARE * plan.games)] = 0
        lessons = play_games(tables, self._library.studied[chosen, moves], plan.depth, chance)
        self._remembered = [*self._remembered, lessons][-len(self._rounds_remembered()) :]
        self._revise(1.0, chance)
        self._save(lessons)
        errors = {"solved": self.solved_error(tables), "by empties": _errors(tables, lessons)}
        return {"round": self.done, "lessons": len(lessons), **errors}

    def settled(self) -> Arrays:
        chance = self._chance(is_settling=True)
        for left in range(min(SETTLING, len(self._remembered)), 0, -1):
            self._revise(left / SETTLING, chance)
        return _stretched(rounded(**self._average), self._library.studied[:, SOLVED_MOVE].copy())

    def solved_error(self, tables: Tables) -> float:
        return _root_mean_square(_misses(tables, self._library.aside[:, SOLVED_MOVE].copy()))

    def _revise(self, pace: float, chance: np.random.Generator) -> None:
        pace /= 1 + self.done / SLOWING
        for _ in range(REUSE):
            share = len(self._remembered[-1]) // len(self._remembered)
            drawn = [each.take(chance.integers(len(each), size=share)) for each in self._remembered]
            study(self._student, np.stack(drawn, axis=1).ravel(), pace)
        for name, average in self._average.items():
            average += LATEST * (self._student[name] - average)

    def _chance(self, is_settling: bool = False) -> np.random.Generator:
        return np.random.default_rng([self._plan.seed, self.done, is_settling])

    def _rounds_remembered(self) -> range:
        return range(self.done - min(int(MEMORY * self.done), MOST_ROUNDS - 1), self.done + 1)

    def _lessons_file(self, number: int) -> Path:
        return self._work / f"lessons-{number}.npz"

    def _save(self, lessons: Lessons) -> None:
        write_arrays(self._lessons_file(self.done), {"lessons": lessons}, compress=False)
        state = {"student": np.array(self._student), "done": np.array(self.done)}
        kept = self._average | state | {"recipe": self._recipe}
        write_arrays(self._checkpoint, kept, compress=False)
        self._lessons_file(self._rounds_remembered().start - 1).unlink(missing_ok=True)

    def _restore(self) -> None:
        saved = read_arrays(self._checkpoint, "a checkpoint", _MOST_BYTES)
        if not np.array_equal(saved.get("recipe", ()), self._recipe):
            raise MoyoError(
                f"the run in {self._work} was begun with other games, another seed or another "
                "number of games in a round; use another work folder"
            )
        self.done, self._average = int(saved["done"]), {name: saved[name] for name in _LEARNED}
        if self.done > self._plan.rounds:
            raise MoyoError(f"the run in {self._work} has had {self.done} rounds already")
        for name in (*_LEARNED, "reads"):
            self._student[name] = saved["student"][name]
        self._remembered = [
            read_arrays(self._lessons_file(number), "a file of lessons", _MOST_BYTES)["lessons"]
            for number in self._rounds_remembered()
        ]


def _stretched(arrays: Arrays, solved: Lessons) -> Arrays:
    """Perfect play makes more of a lead than quick play does. The perfect scores say how much."""
    guesses = _misses(tables_of(arrays), solved) + solved["lead"]
    stretch = guesses @ solved["lead"] / (guesses @ guesses)
    by_phase = np.interp(np.arange(PHASES), (SOLVED_EMPTIES, THOR_EMPTIES), (1, stretch))
    return arrays | {"worths": np.rint(arrays["worths"] * by_phase[:, None]).astype(np.int32)}


def _errors(tables: Tables, lessons: Lessons) -> dict[str, float]:
    empties = np.bitwise_count((~(lessons["mover"] | lessons["other"])).view(np.uint64))
    bands = (empties - 1) // BAND
    misses = _misses(tables, lessons)
    return {
        f"{band * BAND + 1}-{band * BAND + BAND}": _root_mean_square(misses[bands == band])
        for band in np.unique(bands).tolist()
    }


def _root_mean_square(misses: NDArray[np.float64]) -> float:
    return round(float(np.sqrt(np.mean(misses**2))), 3)


@kernel(allocates=True)
def _misses(tables: Tables, lessons: Lessons) -> NDArray[np.float64]:
    misses = np.empty(len(lessons))
    for number in range(len(lessons)):
        lesson = lessons[number]
        misses[number] = value_of(tables, lesson.mover, lesson.other) / DISC - lesson.lead
    return misses
