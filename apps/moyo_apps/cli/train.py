"""`moyo train`: rebuild the files that Moyo has learned."""

import json
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from moyo_apps.cli.options import Json
from moyo_apps.train.settings import Corpus, Schedule, Shape

MAX_BLOCKS, MAX_CHANNELS, MAX_SEED = 64, 1024, 2**32 - 1
MAX_SHARDS, MAX_SHARD_POINTS = 900, 200_000_000  # each shard is an open file while learning

app = Typer(no_args_is_help=True, rich_markup_mode=None)
_corpus, _shape, _schedule = Corpus(Path(), Path()), Shape(), Schedule()


@app.callback()
def train() -> None:
    """Rebuild a learned file."""


@app.command()
def network(
    teacher: Annotated[Path, Option(metavar="FILE", help="The KataGo model to learn from.")],
    games: Annotated[Path, Option(metavar="FOLDER", help="Holds the pro-*.sgf* collections.")],
    work: Annotated[Path, Option(metavar="FOLDER", help="Keeps the labels and checkpoints.")],
    output: Annotated[Path, Option(metavar="FILE.onnx", help="The network to write.")],
    blocks: Annotated[int, Option(min=1, max=MAX_BLOCKS)] = _shape.blocks,
    channels: Annotated[int, Option(min=16, max=MAX_CHANNELS)] = _shape.channels,
    steps: Annotated[int, Option(min=1)] = _schedule.steps,
    batch_points: Annotated[
        int, Option(min=1, help="Board points in a batch; a 19x19 position has 361.")
    ] = _schedule.batch_points,
    learning_rate: Annotated[float, Option(max=1)] = _schedule.learning_rate,
    shards: Annotated[
        int, Option(min=1, max=MAX_SHARDS, help="How many shards to label.")
    ] = _corpus.shards,
    shard_points: Annotated[
        int, Option(min=1, max=MAX_SHARD_POINTS, help="Board points in a shard.")
    ] = _corpus.shard_points,
    games_per_file: Annotated[
        int, Option(min=1, help="How many games to read from each collection.")
    ] = _corpus.games_per_file,
    seed: Annotated[int, Option(min=0, max=MAX_SEED)] = 0,
    device: Annotated[str, Option(help="Where PyTorch learns, such as cuda.")] = "cpu",
    provider: Annotated[str, Option(help="Where onnxruntime runs the teacher.")] = "cpu",
    threads: Annotated[int, Option(min=1, max=1024, help="For PyTorch on a CPU.")] = 1,
    as_json: Json = False,
) -> None:
    """Distil a Go network from a larger one. Stop at any time; the same command resumes."""
    from moyo_apps.train.run import train_network

    errors = train_network(
        Corpus(teacher, games, shards, shard_points, games_per_file),
        Shape(blocks, channels),
        Schedule(steps, batch_points, learning_rate),
        work,
        output,
        seed=seed,
        device=device,
        provider=provider,
        threads=threads,
    )
    if as_json:
        print(json.dumps(errors))
        return
    for size, measures in errors.items():
        print(f"{size}:", ", ".join(f"{name} {value}" for name, value in measures.items()))


@app.command()
def playouts(
    games: Annotated[Path, Option(metavar="FOLDER", help="Holds the pro-*.sgf* collections.")],
    output: Annotated[Path, Option(metavar="FILE.npz", help="The weights to write.")],
    games_per_file: Annotated[
        int, Option(min=1, help="How many games to read from each collection.")
    ] = 3000,
    rounds: Annotated[int, Option(min=1, help="How often to go through the games.")] = 4,
    seed: Annotated[int, Option(min=0, max=MAX_SEED)] = 0,
) -> None:
    """Fit the move prior of the Go playouts to professional games."""
    from moyo_apps.train.playouts import train_playouts

    train_playouts(games, output, games_per_file, rounds, seed)
