"""A whole run: label, learn, export. Everything is kept in a work folder, so it can be resumed."""

import hashlib
import json
import logging
from pathlib import Path
from typing import Any

from moyo.errors import MoyoError
from moyo.folders import write_atomically
from moyo_apps.train.labelling import label
from moyo_apps.train.library import collections_in, load_library
from moyo_apps.train.settings import Corpus, Schedule, Shape
from moyo_apps.train.teacher import Teacher

try:
    import torch
except ImportError:
    raise MoyoError("training needs PyTorch: pip install torch") from None

from moyo_apps.train.batches import Dataset
from moyo_apps.train.export import to_onnx
from moyo_apps.train.learning import Errors, Learner

HELD_OUT_SHARDS = 4  # enough to have 9x9, 13x13 and 19x19
HELD_OUT_SHRINKAGE = 5

log = logging.getLogger("moyo")


def train_network(
    corpus: Corpus,
    shape: Shape,
    schedule: Schedule,
    work: Path,
    output: Path,
    *,
    seed: int = 0,
    device: str = "cpu",
    provider: str = "cpu",
    threads: int = 1,
) -> Errors:
    """Write the network to `output`, and return its errors on positions that were kept aside."""
    if output.suffix.lower() != ".onnx" or output.is_dir() or not output.parent.is_dir():
        raise MoyoError(f"{output} must be an .onnx file in a folder that exists")
    if not schedule.learning_rate > 0:
        raise MoyoError("the learning rate must be above 0")
    place = _device(device)
    torch.set_num_threads(threads)
    try:
        training, held_out = map(Dataset, _label(corpus, work, seed, provider))
        learner = Learner(shape, training, seed, place)
        learner.learn(schedule, work / checkpoint_name(corpus, shape, schedule), held_out)
        write_atomically(output, to_onnx(learner.average).SerializeToString())
    except OSError as error:
        raise MoyoError(f"cannot train: {error}") from None
    log.info("wrote %s", output)
    return learner.measure(held_out, schedule.batch_points)


def checkpoint_name(corpus: Corpus, shape: Shape, schedule: Schedule) -> str:
    """Students with other settings share the labels, but not a checkpoint."""
    lessons = f"{corpus.shards}-{schedule.batch_points}-{schedule.learning_rate}"
    return f"student-{shape.blocks}x{shape.channels}-{lessons}.pt"


def _label(corpus: Corpus, work: Path, seed: int, provider: str) -> tuple[list[Path], list[Path]]:
    """The shards for training, and those that are kept aside."""
    recipe = {
        "teacher": _digest(corpus.teacher),
        "games": {path.name: _digest(path) for path in collections_in(corpus.games)},
        "games per file": corpus.games_per_file,
        "shard points": corpus.shard_points,
        "seed": seed,
    }
    record = work / "labels.json"
    if record.exists():
        _check_same(recipe, record)
    teacher = Teacher(corpus.teacher, work / "teacher.onnx", provider)
    write_atomically(record, json.dumps(recipe, indent=2).encode())
    games, other_games = (
        load_library(corpus.games, corpus.games_per_file, work / "games.msgpack", held_out)
        for held_out in (False, True)
    )
    fewer_points = corpus.shard_points // HELD_OUT_SHRINKAGE
    return (
        label(work / "shards", teacher, games, corpus.shards, corpus.shard_points, (seed, 0)),
        label(work / "held-out", teacher, other_games, HELD_OUT_SHARDS, fewer_points, (seed, 1)),
    )


def _check_same(recipe: dict[str, Any], record: Path) -> None:
    earlier = json.loads(record.read_bytes())
    if changed := [name for name in recipe if recipe[name] != earlier.get(name)]:
        raise MoyoError(
            f"the labels in {record.parent} were made with other settings ({', '.join(changed)});"
            f" use those in {record.name}, or another work folder"
        )


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _device(name: str) -> torch.device:
    try:
        device = torch.device(name)
        torch.ones(1, device=device).item()
    except Exception as error:  # each backend fails in its own way
        raise MoyoError(f"PyTorch cannot use the device {name!r}: {error}") from None
    return device
