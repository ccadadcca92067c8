"""The command of tafl's trainer."""

from pathlib import Path
from typing import Annotated

from typer import Option

from moyo_apps.cli.options import Json, json_lines
from moyo_apps.cli.train.options import Seed, output_file


def tafl(
    work: Annotated[Path, Option(metavar="FOLDER", help="Keeps the games of each round.")],
    output: Annotated[Path, output_file("FILE.npz", "The network, for --net.")],
    rules: Annotated[str, Option(help="A variant's name, or a rules string.")] = "copenhagen",
    rounds: Annotated[int, Option(min=1, max=9999, help="Of self-play and fitting.")] = 40,
    positions: Annotated[int, Option(min=1, max=10**6, help="In each round.")] = 10_000,
    nodes: Annotated[int, Option(min=1, max=10**8, help="For each move's search.")] = 2000,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Fit a tafl network by self-play. Stop at any time; the same command resumes."""
    from moyo_apps.train.tafl.run import Plan, train_tafl

    words = (
        "round {round}: the attackers won {attackers} and the defenders {defenders} "
        "of {games} games; win rates were off by {error:.3f}"
    )
    with json_lines(as_json) as show:
        for found in train_tafl(rules, work, output, Plan(rounds, positions, nodes, seed)):
            if as_json:
                show(found)
            else:
                print(words.format(**found), flush=True)
