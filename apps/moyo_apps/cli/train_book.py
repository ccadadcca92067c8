"""`moyo train book`."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from moyo_apps.cli.options import Json, Team


def book(
    games: Annotated[Path, Option(metavar="FILE", help="Transcripts, PGN or a Thor file.")],
    output: Annotated[Path, Option(metavar="FILE.npz", help="The book to write.")],
    team: Team,
    fewest: Annotated[int, Option(min=1, help="Games that a move must be played in.")] = 30,
    moves: Annotated[int, Option(min=1, max=40, help="The longest line.")] = 24,
    nodes: Annotated[int, Option(min=1, max=10**9, help="For each position's search.")] = 200_000,
    as_json: Json = False,
) -> None:
    """Build Othello's opening book from games, and check it with a line-up's search."""
    from moyo.errors import MoyoError
    from moyo_apps.train.othello.book import train_book

    if output.is_dir() or not output.parent.is_dir():
        raise MoyoError(f"cannot write {output}: it is not a file in an existing folder")
    lineup = replace(team, game="othello").load()
    found = train_book(lineup, games, output, fewest, moves, nodes)
    print(json.dumps(found) if as_json else ", ".join(f"{k} {v:,}" for k, v in found.items()))
