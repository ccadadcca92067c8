"""`moyo compare`: implementations of one type, side by side on suites."""

import json
import shlex
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from moyo.errors import MoyoError
from moyo_apps.cli.options import Json, Pace, Team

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
Html = Annotated[Path | None, Option(metavar="FILE", help="Write a report.")]
Count = Annotated[int | None, Option(metavar="N", help="Processes. [default: one for each core]")]
Cluster = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask scheduler.")]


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
    html: Html = None,
    as_json: Json = False,
    workers: Count = None,
    cluster: Cluster = None,
    team: Team,
    pace: Pace,
) -> None:
    """Compare the implementations of a type on suites."""
    from moyo.lab.comparison import run

    for path in filter(None, (save_baseline, html)):
        if path.is_dir():
            raise MoyoError(f"cannot write {path}: it is a folder")
    with redirect_stdout(sys.stderr):  # a plugin may print as it loads
        comparison = run.compare(
            suites,
            type,
            implementations or (),
            through=through,
            lineup=team.load(),
            time=pace.time,
            visits=pace.visits,
            threads=pace.threads,
            seed=pace.seed or 0,
            limit=limit,
            sample=sample,
            per_game=per_game,
            time_limit=time_limit,
            baseline=baseline,
            workers=workers,
            cluster=cluster,
            command=shlex.join(["moyo", *sys.argv[1:]]),
        )
    text = json.dumps(comparison.to_data()) if as_json else str(comparison)
    print(text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding), flush=True)
    if html:
        comparison.save_html(html)
    if save_baseline:
        comparison.save_baseline(save_baseline)
    if comparison.regressed:
        raise Exit(REGRESSED)
