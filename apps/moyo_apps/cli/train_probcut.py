"""`moyo train probcut`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from moyo.errors import MoyoError
from moyo_apps.cli.options import Json, Team, json_lines


def probcut(
    team: Team,
    output: Annotated[Path, Option(metavar="FILE.json", help="For move.probcut.")],
    positions: Annotated[int, Option(min=100, max=10**6, help="How many to search.")] = 1200,
    depth: Annotated[int, Option(min=4, max=20, help="How deep, at full width.")] = 10,
    seed: int = 0,
    as_json: Json = False,
) -> None:
    """Fit Multi-ProbCut to the evaluator of an Othello line-up."""
    from moyo_apps.train.othello.probcut import train_probcut

    if team.game not in (None, "othello"):
        raise MoyoError(f"ProbCut is fitted for Othello, not for {team.game}")
    with json_lines(as_json) as show:
        errors = train_probcut(replace(team, game="othello").load(), output, positions, depth, seed)
    if as_json:
        show({"errors": errors})
        return
    for ply, error in errors.items():
        print(f"depth {ply}: a shallow search is out by {error:.2f} discs")
