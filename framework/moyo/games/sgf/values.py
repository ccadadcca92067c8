"""SGF's numbers and results, as people and programs write them."""

import re

from moyo.games.base import NOBODY, Result
from moyo.games.sgf.letters import SIDES

_DECIMAL = r"[0-9]{1,9}(?:[.,][0-9]*)?|[.,][0-9]+"
_NUMBER = re.compile(rf"[+-]?(?:{_DECIMAL})")
_WIN = re.compile(rf"(B|W)(?:LACK|HITE)?\s*\+\s*(?:({_DECIMAL})|(.*))", re.DOTALL)
_ENDINGS = {"R": "resignation", "T": "time", "F": "forfeit", "I": "forfeit"}  # I for illegal


def number(text: str) -> float | None:
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text := text.strip()) else None


def result_in(text: str) -> Result | None:
    text = text.upper()
    if text in ("0", "DRAW", "JIGO"):
        return Result(NOBODY, 0.0)
    if text == "VOID":
        return Result(NOBODY, how="repetition")
    if not (win := _WIN.match(text)):
        return None
    if win[2]:
        return Result(SIDES[win[1]], number(win[2]))
    return Result(SIDES[win[1]], how=_ENDINGS.get(win[3][:1], "count"))


def decimal(value: float) -> str:
    """To a thousandth, and never with an exponent, which SGF does not have."""
    return f"{value:.3f}".rstrip("0").rstrip(".")
