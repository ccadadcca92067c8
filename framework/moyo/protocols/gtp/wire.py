"""GTP's requests and replies as text. Knows no game."""

import re
from collections.abc import Callable
from threading import Event
from typing import NamedTuple

from moyo.errors import MoyoError

INTERRUPT = "# interrupt"

_IGNORED = re.compile(r"[\x00-\x08\x0a-\x1f\x7f\ufeff]")


class Request(NamedTuple):
    number: str  # the id, if there is one
    name: str
    words: tuple[str, ...] = ()
    too_long: bool = False


class Stream(NamedTuple):
    """A reply that comes line by line. `run` is given a way to say one, and the signal to stop."""

    run: Callable[[Callable[[str], None], Event], None]
    until_input: bool  # any new request ends it


class Refusal(MoyoError):
    """A failure with one of the standard texts, which controllers match exactly."""

    def __init__(self, text: str, detail: object = "") -> None:
        super().__init__(f"{text}: {detail}" if detail else text)
        self.text, self.detail = text, str(detail)


def parse(line: str, cut_short: bool = False) -> Request | None:
    """None for a blank line or a comment."""
    text, comment, _ = _IGNORED.sub("", line).partition("#")
    words, too_long = text.split(), cut_short and not comment
    if not words and not too_long:
        return None
    number = words.pop(0) if words and words[0].isascii() and words[0].isdigit() else ""
    return Request(number, words[0] if words else "", tuple(words[1:]), too_long)


def opening(number: str, text: str = "", failed: bool = False) -> str:
    """A reply without the empty line that ends it, and so with none inside it."""
    first, *rest = text.splitlines() or [""]
    lines = [f"{'?' if failed else '='}{number} {first}", *filter(str.strip, rest)]
    return "\n".join(lines) + "\n"


def reply(number: str, text: str = "", failed: bool = False) -> str:
    return opening(number, text, failed) + "\n"
