"""Figures and tables in words, for the terminal and for pages alike."""

import math
from collections.abc import Mapping, Sequence

Table = list[list[str]]  # the headings first

NOTHING = "-"


def tabulated(rows: Sequence[Mapping[str, object]]) -> Table:
    """Each row is its cells by heading. A false cell is empty, and a column of those goes."""
    headings = [name for name in rows[0] if any(row[name] for row in rows)]
    return [headings, *([str(row[name] or NOTHING) for name in headings] for row in rows)]


def aligned(table: Table, left: int = 1) -> list[str]:
    """As lines. The first `left` columns are names, and the rest figures."""
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return [
        "  ".join(
            cell.ljust(width) if index < left else cell.rjust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in table
    ]


def paragraphs(*blocks: Sequence[str]) -> str:
    return "\n\n".join("\n".join(map(printable, lines)) for lines in blocks if lines)


def printable(text: str) -> str:
    """On one line. Suites and engines supply some of the text, and must not steer the terminal."""
    return "".join(each if each.isprintable() else " " if each.isspace() else "?" for each in text)


def counted(count: int, noun: str) -> str:
    if count != 1:
        noun = noun[:-1] + "ie" if noun.endswith("ly") else noun + "e" * noun.endswith("sh")
    return f"{count:,} {noun}{'s' * (count != 1)}"


def duration(seconds: float | None) -> str:
    """To about three figures; empty if it is unknown."""
    if seconds is None or math.isnan(seconds):
        return ""
    if seconds < 1:
        return f"{1000 * seconds:.{0 if seconds >= 0.1 else 1 if seconds >= 0.01 else 2}f} ms"
    if seconds < 60:
        return f"{seconds:.3g} s"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes < 60 else f"{minutes // 60} h {minutes % 60} min"
