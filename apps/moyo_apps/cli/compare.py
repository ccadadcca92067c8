"""`moyo compare`: implementations of one type, side by side on suites."""

import logging
import shlex
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from moyo.errors import StorageError
from moyo_apps.cli.lab import Output, Scale
from moyo_apps.cli.options import Pace, Team

REGRESSED = 1

Suites = Annotated[
    list[str],
    Argument(metavar="SUITE...", help=".tst files, problems, games, folders of them, or: basics."),
]
Type = Annotated[str, Option("--type", metavar="TYPE", help="A module type or a helper type.")]
With = Annotated[
    list[str] | None,
    Option("--with", metavar="IMPL", help="NAME, NAME,OPTION=VALUE or gtp:COMMAND. [default: all]"),
]
Through = Annotated[
    str | None, Option(metavar="TYPE", help="Judge by the answers of this higher type.")
]
Limit = Annotated[int | None, Option(metavar="N", help="Only the first N cases.")]
Sample = Annotated[int | None, Option(metavar="N", help="Only N cases, drawn by --seed.")]
PerGame = Annotated[int | None, Option(metavar="N", help="Only N positions of each game.")]
TimeLimit = Annotated[
    float | None, Option(metavar="SECONDS", help="For a case. [default: the module's, usually 15]")
]
Gate = Annotated[Path | None, Option(metavar="FILE", help="Exit with 1 if a case newly fails.")]
Save = Annotated[Path | None, Option(metavar="FILE", help="Save this run for --baseline.")]


def compare(
    suites: Suites,
    type: Type,
    *,
    implementations: With = None,
    through: Through = None,
    limit: Limit = None,
    sample: Sample = None,
    per_game: PerGame = None,
    time_limit: TimeLimit = None,
    baseline: Gate = None,
    save_baseline: Save = None,
    output: Output,
    scale: Scale,
    team: Team,
    pace: Pace,
) -> None:
    """Compare the implementations of a type on suites."""
    from moyo import lab

    with output.awaiting(save_baseline):
        comparison = lab.compare(
            suites,
            type,
            implementations or (),
            through=through,
            lineup=team.settled(*suites, players=implementations or ()).load(),
            time=pace.time,
            visits=pace.visits,
            threads=pace.threads,
            seed=pace.seed or 0,
            limit=limit,
            sample=sample,
            per_game=per_game,
            time_limit=time_limit,
            baseline=baseline,
            **vars(scale),
            command=shlex.join(["moyo", *sys.argv[1:]]),
        )
    output.publish(comparison)
    if save_baseline:
        comparison.save_baseline(save_baseline)
    try:
        comparison.keep()
    except StorageError as error:
        logging.getLogger("moyo").warning("the workbench will not list this run: %s", error)
    if comparison.regressed:
        raise Exit(REGRESSED)
