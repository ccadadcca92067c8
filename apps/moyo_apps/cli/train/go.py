"""The commands of Go's trainers."""

import json
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from moyo_apps.cli.options import Json, Team, json_lines
from moyo_apps.cli.train.options import BookPath, Seed, output_file
from moyo_apps.train.go.network.settings import Corpus, Schedule, Shape

MAX_BLOCKS, MAX_CHANNELS = 64, 1024

Games = Annotated[Path, Option(metavar="FOLDER", help="Holds the pro-*.sgf* collections.")]
Teacher = Annotated[Path, Option(metavar="FILE", help="The KataGo model to learn from.")]
GamesPerFile = Annotated[int, Option(min=1, help="How many games to read from each collection.")]
WeightsPath = Annotated[Path, output_file("FILE.npz", "The weights to write.")]

_corpus, _shape, _schedule = Corpus(Path(), Path()), Shape(), Schedule()


def network(
    teacher: Teacher,
    games: Games,
    work: Annotated[Path, Option(metavar="FOLDER", help="Keeps the checkpoints.")],
    output: Annotated[Path, Option(metavar="FILE.onnx", help="The network to write.")],
    blocks: Annotated[int, Option(min=1, max=MAX_BLOCKS)] = _shape.blocks,
    channels: Annotated[int, Option(min=16, max=MAX_CHANNELS)] = _shape.channels,
    start: Annotated[
        Path | None,
        Option(metavar="FILE.onnx", help="Go on training this student, whatever its shape."),
    ] = None,
    steps: Annotated[int, Option(min=1)] = _schedule.steps,
    batch_points: Annotated[
        int, Option(min=1, help="Board points in a batch; a 19x19 position has 361.")
    ] = _schedule.batch_points,
    learning_rate: Annotated[float, Option(max=1)] = _schedule.learning_rate,
    reuse: Annotated[
        int, Option(min=1, help="How often each label is learned from.")
    ] = _schedule.reuse,
    pool_rounds: Annotated[
        int, Option(min=1, help="Rounds of labels to keep, each of 8 batches.")
    ] = _schedule.pool_rounds,
    games_per_file: GamesPerFile = _corpus.games_per_file,
    seed: Seed = 0,
    device: Annotated[str, Option(help="Where PyTorch works, such as cuda.")] = "cpu",
    threads: Annotated[int, Option(min=1, max=1024, help="CPU threads to use.")] = 1,
    as_json: Json = False,
) -> None:
    """Distil a Go network from a larger one. Stop at any time; the same command resumes."""
    from moyo_apps.train.go.network.run import train_network

    errors = train_network(
        Corpus(teacher, games, games_per_file),
        start or Shape(blocks, channels),
        Schedule(steps, batch_points, learning_rate, reuse, pool_rounds),
        work,
        output,
        seed=seed,
        device=device,
        threads=threads,
    )
    if as_json:
        print(json.dumps(errors))
        return
    for size, measures in errors.items():
        print(f"{size}:", ", ".join(f"{name} {value}" for name, value in measures.items()))


def life(
    games: Games,
    output: WeightsPath,
    games_per_file: GamesPerFile = 800,
    lessons: Annotated[int, Option(min=1, help="How many positions to label.")] = 1_600_000,
    seed: Seed = 0,
) -> None:
    """Fit the judge of life and death, by self-play on the groups of professional games."""
    from moyo_apps.train.go.life import train_life

    train_life(games, output, games_per_file, lessons, seed)


def joseki(games: Games, output: BookPath, games_per_file: GamesPerFile = 100_000) -> None:
    """Mine a joseki dictionary from professional games."""
    from moyo_apps.train.go.openings import train_joseki

    train_joseki(games, output, games_per_file)


def fuseki(games: Games, output: BookPath, games_per_file: GamesPerFile = 100_000) -> None:
    """Mine a book of whole-board openings from professional games."""
    from moyo_apps.train.go.openings import train_fuseki

    train_fuseki(games, output, games_per_file)


def shape(
    games: Games,
    output: WeightsPath,
    games_per_file: GamesPerFile = 100_000,
    patterns: Annotated[
        int, Option(min=1, max=10_000_000, help="How many large patterns to keep.")
    ] = 900_000,
    seed: Seed = 0,
) -> None:
    """Learn Go patterns from professional games."""
    from moyo_apps.train.go.shape import train_shape

    train_shape(games, output, games_per_file, patterns, seed)


def reading(
    goal: Annotated[Literal["capture", "connection"], Option(help="Which guide to teach.")],
    games: Games,
    output: WeightsPath,
    games_per_file: GamesPerFile = 300,
    readings: Annotated[int, Option(min=1, max=10_000, help="In each round.")] = 1000,
    seed: Seed = 0,
) -> None:
    """Teach a guide of the Go readers, by fights from professional games."""
    from moyo_apps.train.go.reading import train_reading

    train_reading(goal, games, output, games_per_file, readings, seed)


def safety(
    teacher: Teacher,
    games: Games,
    output: Annotated[Path, output_file("FILE.json", "The weights to write.")],
    games_per_file: GamesPerFile = 16,
) -> None:
    """Fit the weights of classical safety, and of attack."""
    from moyo_apps.train.go.safety import train_safety

    train_safety(teacher, games, output, games_per_file)


def council(
    games: Games,
    output: Annotated[Path, output_file("FILE.json", "The weights to write.")],
    team: Team,
    positions: Annotated[
        int, Option(min=1, max=200_000, help="At least so many, in whole games.")
    ] = 4000,
    work: Annotated[
        Path | None, Option(metavar="FOLDER", help="Keeps the advice. [default: beside the output]")
    ] = None,
    as_json: Json = False,
) -> None:
    """Fit the weights of a line-up's advisers. Stop at any time; the same command resumes."""
    from moyo_apps.train.go.council import train_council

    with json_lines(as_json) as show:
        kept = work or output.with_name(f"{output.stem}-advice")
        found = train_council(team.load(), games, output, positions, kept)
    if as_json:
        show(found)
        return
    for name in ("evaluator", "council"):
        guessed, surprise = found[name].values()
        print(f"{name}: {guessed:.1%} of {found['positions']} moves, surprise {surprise:.3f}")
    for name, worth in found["advisers"].items():
        saved, milliseconds = worth.values()
        print(f"{name}: saves {saved:.4f} of the surprise, in {milliseconds:.1f} ms")
