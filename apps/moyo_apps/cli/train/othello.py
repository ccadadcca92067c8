"""The commands of Othello's trainers."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from moyo.errors import MoyoError
from moyo_apps.cli.options import Json, Team, json_lines
from moyo_apps.cli.train.options import BookPath, Seed, output_file


def patterns(
    games: Annotated[Path, Option(metavar="FILE", help="Thor games, with their perfect scores.")],
    work: Annotated[Path, Option(metavar="FOLDER", help="Keeps the checkpoint.")],
    output: Annotated[Path, output_file("FILE.npz", "For evaluator.file.")],
    rounds: Annotated[int, Option(min=0, max=100_000, help="Of self-play.")] = 60,
    round_games: Annotated[int, Option(min=1, max=200_000, help="Games in a round.")] = 20_000,
    depth: Annotated[int, Option(min=1, max=12, help="Of the search for each move.")] = 3,
    seed: Seed = 0,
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


def probcut(
    team: Team,
    output: Annotated[Path, output_file("FILE.json", "For move.probcut.")],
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


def book(
    games: Annotated[Path, Option(metavar="FILE", help="Transcripts, PGN or a Thor file.")],
    output: BookPath,
    team: Team,
    fewest: Annotated[int, Option(min=1, help="Games that a move must be played in.")] = 30,
    moves: Annotated[int, Option(min=1, max=40, help="The longest line.")] = 24,
    nodes: Annotated[int, Option(min=1, max=10**9, help="For each position's search.")] = 200_000,
    as_json: Json = False,
) -> None:
    """Build Othello's opening book from games, and check it with a line-up's search."""
    from moyo_apps.train.othello.book import train_book

    lineup = replace(team, game="othello").load()
    found = train_book(lineup, games, output, fewest, moves, nodes)
    print(json.dumps(found) if as_json else ", ".join(f"{k} {v:,}" for k, v in found.items()))
