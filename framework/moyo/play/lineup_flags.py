"""The flags that change a line-up, on the command line and in the text of a match's player."""

import os
from collections.abc import Iterable
from typing import Any

from moyo.errors import MoyoError

FLAGS = ("--use", "--set", "--net", "--level")


def changes_by(flags: Iterable[tuple[str, Any]]) -> tuple[dict[str, str], dict[str, Any]]:
    """The `use` and the `options` of `Lineup.changed`. A later flag overrules an earlier one."""
    use, options = dict[str, str](), dict[str, Any]()
    for flag, value in flags:
        match flag.lstrip("-"):
            case "use":
                use |= _pair(flag, value, "TYPE=IMPL")
            case "set":
                options |= _pair(flag, value, "TYPE.OPTION=VALUE")
            case "net":
                use["evaluator"] = "network"
                options["network.file"] = os.path.realpath(os.path.expanduser(value))  # noqa: PTH111
            case "level":
                options["move.level"] = value
    return use, options


def _pair(flag: str, text: str, shape: str) -> dict[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise MoyoError(f"{flag} takes {shape}, not {text!r}")
    return {key: value}
