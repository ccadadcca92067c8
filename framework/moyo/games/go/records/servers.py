"""Tygem's GIB and WBaduk's NGF, read by pysgf and handed on as SGF nodes.

pysgf overlooks passes, a komi of zero, a damaged header and a missing end; those are seen to here.
"""

import re
from collections.abc import Iterator

from moyo.errors import BadRecord
from moyo.games.sgf.syntax import MOST_NODES, Item, Properties
from moyo.games.sgf.values import number

USUAL_RULES = "korean"  # neither format names its rules, and both servers count territory

_NGF_NUMBERS = {1: "board size", 5: "handicap", 7: "komi"}  # by line, from 0
_NGF_RESULT, _NGF_LENGTH = 10, 11
_NGF_MOVE = re.compile(r"PM..[BW][A-Z]{2}", re.IGNORECASE)
_NGF_ENDINGS = {"resign": "R", "time": "T"}


def split_gib(text: str) -> Iterator[list[Item]]:
    lines = _lines(text)
    if "\\GS" not in lines:
        raise BadRecord("the file is truncated or is not GIB: no line \\GS starts the moves")
    if lines.count("\\GS") > 1:
        raise BadRecord("a GIB file holds one game, but this has several")
    if "\\GE" not in lines:
        raise BadRecord(f"line {len(lines)}: the file is truncated: no line \\GE ends the moves")
    root, *stones = _nodes(lines, "gib")
    if "KM" not in root and (komi := re.search(r"GONGJE[:=](-?[0-9]{1,4})\b", text)):
        root["KM"] = [str(int(komi[1]) / 10)]
    nodes, unplaced = [root], iter(stones)
    for line in lines:
        if line.startswith("STO"):
            nodes.append(next(unplaced))
        elif line.startswith("SKI"):
            nodes.append({"W" if "B" in nodes[-1] or "AB" in nodes[-1] else "B": [""]})
    yield [*nodes]


def split_ngf(text: str) -> Iterator[list[Item]]:
    lines = _lines(text.strip())
    if len(lines) <= _NGF_LENGTH:
        raise BadRecord(f"line {len(lines)}: the file is truncated or is not NGF")
    for index, meaning in _NGF_NUMBERS.items():
        if not re.fullmatch(r"-?[0-9]{1,4}" + r"(\.[0-9]+)?" * (meaning == "komi"), lines[index]):
            raise BadRecord(f"line {index + 1}: expected the {meaning}, not {lines[index][:20]!r}")
    for index, line in enumerate(lines[_NGF_LENGTH:], _NGF_LENGTH):
        if line.upper().startswith("PM") and not _NGF_MOVE.match(line):
            raise BadRecord(f"line {index + 1}: the move {line[:20]!r} is truncated or damaged")
    # With a player's line empty, pysgf would drop the whole header.
    root, *moves = _nodes([line or "?" for line in lines], "ngf")
    root.setdefault("KM", ["0"])
    length = int(number(lines[_NGF_LENGTH]) or 0)
    if len(moves) + int(root.get("HA", ["0"])[0]) < length:  # the count may include the handicap
        raise BadRecord(f"the file is truncated: it has {len(moves)} of its {length} moves")
    if "RE" in root:
        result = lines[_NGF_RESULT].lower()
        endings = [letter for word, letter in _NGF_ENDINGS.items() if word in result]
        root["RE"][0] += next(iter(endings + re.findall(r"\s([0-9]+(?:\.[0-9]+)?)", result)), "")
    yield [root, *moves]


def _lines(text: str) -> list[str]:
    if max(text.count("\n"), text.count("\r")) > MOST_NODES:
        raise BadRecord(f"the game has more than {MOST_NODES:,} lines")
    return [" ".join(line.split()) for line in re.split(r"\r\n?|\n", text.rstrip())]


def _nodes(lines: list[str], suffix: str) -> list[Properties]:
    from pysgf import GoGame, ParseError

    try:
        nodes = [GoGame.from_string("\n".join(lines), suffix).root]
    except (ParseError, ValueError, IndexError) as error:
        raise BadRecord(f"not a readable {suffix.upper()} game: {str(error)[:100]}") from error
    while nodes[-1].children:
        nodes.append(nodes[-1].children[0])
    if "AB" in nodes[0].properties:
        nodes[0].properties["AB"].sort()  # they come in an order that differs from run to run
    return [
        {name: list(map(str, values)) for name, values in node.properties.items()} for node in nodes
    ]
