"""`moyo train patterns`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from moyo_apps.cli.options import Json, json_lines


def patterns(
    games: Annotated[Path, Option(metavar="FILE", help="Thor games, with their perfect scores.")],
    work: Annotated[Path, Option(metavar="FOLDER", help="Keeps the checkpoint.")],
    output: Annotated[Path, Option(metavar="FILE.npz", help="For evaluator.file.")],
    rounds: Annotated[int, Option(min=0, max=100_000, help="Of self-play.")] = 60,
    round_games: Annotated[int, Option(min=1, max=200_000, help="Games in a round.")] = 20_000,
    depth: Annotated[int, Option(min=1, max=12, help="Of the search for each move.")] = 3,
    seed: Annotated[int, Option(min=0, max=2**32 - 1)] = 0,
    as_json: Json = False,
) -> None:
    """Fit Othello's pattern tables. Stop at any time; the same command resumes."""
    from moyo_apps.train.othello.patterns import Plan, train_patterns

    with json_lines(as_json) as show:
        for found in train_patterns(games, work, output, Plan(rounds, round_games, depth, seed)):
            if as_json:
                show(found)
                continue
            bands = (f"{band}: {error:.2f}" for band, error in found.get("by empties", {}).items())
            solved = f"round {found['round']}: off the perfect score by {found['solved']:.2f} discs"
            print(solved, *bands, sep="  ", flush=True)
