"""A whole run: learn, export, examine. A work folder keeps checkpoints, so it can be resumed."""

import json
import logging
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from moyo.blackboard.versions import file_digest
from moyo.errors import MoyoError
from moyo.folders import write_atomically
from moyo_apps.train.go.library import collections_in
from moyo_apps.train.go.network.games import Scores, load_scores
from moyo_apps.train.go.network.settings import Corpus, Schedule, Shape
from moyo_helpers.go.network.onnx_file import narrowed
from moyo_helpers.go.network.sessions import Network

try:
    import torch
except ImportError:
    raise MoyoError("training needs PyTorch: pip install torch") from None

from moyo_apps.train.go.network.devices import device_named
from moyo_apps.train.go.network.exams import Errors, mark, set_exams
from moyo_apps.train.go.network.export import to_onnx
from moyo_apps.train.go.network.inheritance import read_student
from moyo_apps.train.go.network.labelling import Stream
from moyo_apps.train.go.network.learning import BATCHES_PER_ROUND, Learner
from moyo_apps.train.go.network.student import Student
from moyo_apps.train.go.network.syllabus import SYLLABUS
from moyo_apps.train.go.network.teacher import Teacher

log = logging.getLogger("moyo")


def train_network(
    corpus: Corpus,
    start: Shape | Path,
    schedule: Schedule,
    work: Path,
    output: Path,
    *,
    seed: int = 0,
    device: str = "cpu",
    threads: int = 1,
) -> Errors:
    """Write the network to `output`, and return its errors on positions that were kept aside.

    It starts from random weights of some shape, or from the file that an earlier run wrote.
    """
    if output.suffix.lower() != ".onnx" or output.is_dir() or not output.parent.is_dir():
        raise MoyoError(f"{output} must be an .onnx file in a folder that exists")
    if not schedule.learning_rate > 0:
        raise MoyoError("the learning rate must be above 0")
    checkpoint = work / checkpoint_name(start, schedule)
    place = device_named(device)
    torch.set_num_threads(threads if place.type == "cpu" else 1)
    try:
        teacher = Teacher(corpus.teacher, place)
        torch.manual_seed(seed)
        hints = teacher.hints
        student = read_student(start, hints) if isinstance(start, Path) else Student(start, hints)
        games, held_out = _load_games(corpus, work, seed)
        learner = Learner(student, seed, place)
        if checkpoint.exists():
            learner.restore(checkpoint)
            if learner.step > schedule.steps:
                raise MoyoError(f"{checkpoint} has had {learner.step} steps already")
            log.info("resuming at step %d", learner.step)
        with ThreadPoolExecutor(threads) as workers:
            if learner.step < schedule.steps:
                amounts = BATCHES_PER_ROUND * schedule.batch_points, schedule.pool_rounds
                log.info("labelling the first %d rounds", schedule.pool_rounds)
                stream = Stream(
                    teacher, games, SYLLABUS, *amounts, (1, seed, learner.step), workers
                )
                learner.learn(stream, schedule, checkpoint)
            model = narrowed(to_onnx(student)).SerializeToString()
            write_atomically(output, model)
            log.info("wrote %s", output)
            return mark(Network(model), set_exams(teacher, held_out, workers), workers)
    except (OSError, torch.OutOfMemoryError) as error:
        raise MoyoError(f"cannot train: {error}") from None


def checkpoint_name(start: Shape | Path, schedule: Schedule) -> str:
    """Students with other settings can share a work folder."""
    origin = file_digest(start)[:8] if isinstance(start, Path) else "x".join(map(str, start))
    return f"student-{origin}-{schedule.batch_points}-{schedule.learning_rate}.pt"


def _load_games(corpus: Corpus, work: Path, seed: int) -> tuple[Scores, Scores]:
    recipe = {
        "teacher": file_digest(corpus.teacher),
        "games": {path.name: file_digest(path) for path in collections_in(corpus.games)},
        "games per file": corpus.games_per_file,
        "seed": seed,
    }
    record = work / "recipe.json"
    if record.exists():
        _check_same(recipe, record)
    games = load_scores(corpus.games, corpus.games_per_file, work / "games.npz")
    write_atomically(record, json.dumps(recipe, indent=2).encode())
    return games


def _check_same(recipe: dict[str, Any], record: Path) -> None:
    earlier = json.loads(record.read_bytes())
    if changed := [name for name in recipe if recipe[name] != earlier.get(name)]:
        raise MoyoError(
            f"the run in {record.parent} was begun with other settings ({', '.join(changed)});"
            f" use those in {record.name}, or another work folder"
        )
