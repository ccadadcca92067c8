"""`moyo review`."""

import shlex
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from moyo.errors import MoyoError
from moyo.language import _
from moyo_apps.cli.lab import Scale
from moyo_apps.cli.options import Json, Pace, Team, Terms, json_lines

if TYPE_CHECKING:
    from moyo.review.batch import Reviewed

_MISTAKES_SHOWN = 3


def review(
    records: Annotated[
        list[Path], Argument(metavar="RECORD...", help="Games, collections, or folders of them.")
    ],
    *,
    out: Annotated[
        Path | None, Option(metavar="FOLDER", help="Write here. [default: beside each record]")
    ] = None,
    terms: Terms,
    team: Team,
    pace: Pace,
    scale: Scale,
    as_json: Json = False,
) -> None:
    """Comment on games: write NAME.review.sgf and NAME.review.html for each.

    Here --time and --visits are for each move on average, and the time is 0.2 by default.
    """
    from moyo.lab.wording import printable
    from moyo.review import review_files

    if terms.size is not None or terms.handicap is not None:
        raise MoyoError("a review takes the size and the handicap from the record")
    failed = False
    with json_lines(as_json) as emit:
        for done in review_files(
            records,
            team.settled(*records).load(),
            out=out,
            rules=terms.rules,
            komi=terms.komi,
            **vars(pace) | vars(scale),
            command=shlex.join(["moyo", *sys.argv[1:]]),
        ):
            if done.data is None:
                failed = True
                print(f"moyo: {printable(done.problem)}", file=sys.stderr)
            elif as_json:
                files = {name: getattr(done, name) for name in ("file", "number", "record", "page")}
                emit({**files, **done.data})
            else:
                print(*map(printable, _in_words(done)), sep="\n", flush=True)
    raise Exit(2 if failed else 0)


def _in_words(done: "Reviewed") -> Iterator[str]:
    assert done.data
    moves = {move["number"]: move for move in done.data["moves"]}
    yield _("{file}, game {number}:").format(file=done.file, number=done.number)
    for number in done.data["mistakes"][:_MISTAKES_SHOWN]:
        yield f"  {number}. {moves[number]['move']}: {moves[number]['verdict']}"
    yield f"  {done.record}"
    yield f"  {done.page}"
