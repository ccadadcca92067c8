"""`moyo match`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from moyo_apps.cli.lab import Output, Scale
from moyo_apps.cli.options import Pace, Team, Terms


@dataclass(frozen=True)
class Format:
    """The keywords of `moyo.lab.match` that only matches have."""

    games: Annotated[
        int | None,
        Option(metavar="N", help="For each two players who meet. [default: 20; 20000 with --sprt]"),
    ] = None
    gauntlet: Annotated[
        bool, Option("--gauntlet", help="The first player meets each other one, and no more.")
    ] = False
    ablate: Annotated[
        bool, Option("--ablate", help="Play one line-up against itself without each adviser.")
    ] = False
    sprt: Annotated[
        str | None,
        Option(metavar="ELO0,ELO1", help="Stop when the first player's lead is one or the other."),
    ] = None
    clock: Annotated[
        str | None, Option(metavar="TIME", help="10m, 5m+3s, 10m+5x30s or 10m+25/5m.")
    ] = None
    openings: Annotated[
        Path | None, Option(metavar="FILE", help="Start as this file's games do. [default: random]")
    ] = None
    opening_moves: Annotated[
        int | None, Option(metavar="N", help="[default: 4, or 8 from a file; half on small boards]")
    ] = None
    referee: Annotated[
        str | None, Option(metavar="PLAYER", help="Has the last word on dead stones.")
    ] = None
    timeout: Annotated[
        float | None, Option(metavar="SECONDS", help="A player silent for this long has hung.")
    ] = None
    out: Annotated[
        Path | None, Option(metavar="FOLDER", help="Save the match here, and resume from here.")
    ] = None


def match(
    players: Annotated[list[str] | None, Argument(metavar="PLAYER...", show_default=False)] = None,
    *,
    format_: Format,
    terms: Terms,
    team: Team,
    pace: Pace,
    scale: Scale,
    output: Output,
) -> None:
    """Play line-ups and outside engines against each other, and measure their Elo.

    A player is a line-up, with any options of its own, or an outside engine. NAME= before either
    names it. Options outside the quotes apply to all. Each player has one thread unless told.

    \b
      moyo match classic random --size 9 --time 0.1
      moyo match 'mine=default --use tactics=mine' default --plugin mine.py --sprt 0,30
      moyo match 'default --time 0.5' 'gtp:gnugo --mode gtp' --games 40
    """
    from moyo import lab

    field = [*([team.lineup] if team.lineup else []), *(players or [])]
    with output.awaiting():
        result = lab.match(
            *(field or ["default"]),
            **vars(format_) | vars(terms) | vars(pace) | vars(scale),
            game=team.game,
            plugins=team.plugins,
            use=team.uses,
            options=team.options,
        )
    output.publish(result)
