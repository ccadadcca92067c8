"""Saving a position as a case of the user's own suite, for `moyo compare`."""

import re
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from moyo.blackboard.replies import command_text, parse_arguments
from moyo.errors import MoyoError
from moyo.folders import data_folder, write_atomically, writing
from moyo.lab.comparison.cases import BEST_MOVE
from moyo.play.tree import record_of
from moyo_apps.server.arguments import Word, Words
from moyo_apps.server.workbench.calls import call
from moyo_apps.server.workbench.sitting import Sitting
from moyo_apps.server.workbench.study import question_named

_ANSWER = re.compile(r"[\w +.-]+", re.ASCII)


@call
async def save_case(
    sitting: Sitting,
    question: Word,
    arguments: Words | None = None,
    answers: Annotated[list[Word], Field(max_length=8)] | None = None,
) -> dict[str, Any]:
    """Add the position and a question to the suite of this game. Any of `answers` is right."""
    game, position = sitting.game.type, sitting.game.position
    command = _command(sitting, question, arguments or [])
    expected = "|".join(map(_pattern, answers or ()))
    suite = data_folder() / "suites" / f"{game.name}.tst"
    with writing(suite):
        earlier = suite.read_bytes() if suite.exists() else b""
        number = 1 + max(map(int, re.findall(rb"^\s*([0-9]{1,9})\s", earlier, re.M)), default=0)
        record = Path(f"{game.name}-{position.key.hex()[:12]}{game.record_suffix}")
        text = game.write(record_of(position.setup, position.steps()))
        write_atomically(suite.parent / record, text.encode())
        case = f"\nloadsgf {record}\n{number} {command}\n" + f"#? [({expected})]\n" * bool(expected)
        write_atomically(suite, earlier + case.encode())
    return {"suite": str(suite), "number": number}


def _command(sitting: Sitting, name: str, words: list[str]) -> str:
    game, position = sitting.game.type, sitting.game.position
    if name == BEST_MOVE:
        return f"{BEST_MOVE} {game.side_name(position.to_move).lower()}"
    asked = question_named(sitting, name)
    values = parse_arguments(asked, words, game)
    asked.setting(position, values, game)
    return _one_line(command_text(asked, values, game))


def _pattern(answer: str) -> str:
    return re.sub(r"[+.]", r"\\\g<0>", _one_line(answer))


def _one_line(text: str) -> str:
    if not _ANSWER.fullmatch(line := " ".join(text.split())):
        raise MoyoError(f"{text[:40]!r} cannot go in a suite: use letters, digits and + - .")
    return line
