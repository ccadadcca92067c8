"""`moyo perft`: count lines of play, to check a move generator against published figures."""

import json
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from moyo_apps.cli.options import GameName, Json, MoveNumber, Plugins, Terms
from moyo_apps.cli.records import record_or_start

_DEEPEST = 64


def perft(
    depth: Annotated[
        int, Argument(metavar="DEPTH", min=0, max=_DEEPEST, help="In moves, passes too.")
    ],
    terms: Terms,
    record: Annotated[
        Path | None, Argument(metavar="[RECORD]", help="Count from here. [default: the start]")
    ] = None,
    move: MoveNumber = None,
    divide: Annotated[bool, Option("--divide", help="Give the count after each move too.")] = False,
    game: GameName = None,
    plugin: Plugins = None,
    as_json: Json = False,
) -> None:
    """Count the lines of play of this length. A shorter game counts as one, but not in tafl."""
    from moyo.kernels import working_time
    from moyo.play.which_game import which_game_type

    kind = which_game_type(game, record, plugin, terms.rules)
    found = record_or_start(kind, record, terms)
    position = kind.replay(found.setup, found.steps(move))
    began = working_time()
    parts = {
        kind.move_name(first): kind.perft(position.play(first), depth - 1)
        for first in (position.legal_moves() if divide and depth and not position.over else ())
    }
    count = sum(parts.values()) if parts else kind.perft(position, depth)
    seconds = working_time() - began
    if as_json:
        data = {"game": kind.name, "depth": depth, "seconds": round(seconds, 3), "moves": parts}
        print(json.dumps(data | {"count": count}))
    else:
        print(f"moyo: depth {depth} took {seconds:.3f} s", file=sys.stderr, flush=True)
        print(*(f"{first} {part}" for first, part in parts.items()), count, sep="\n")
