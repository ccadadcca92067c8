"""SGF's syntax: text becomes a flat list for each game, so that depth costs no recursion."""

import re
from collections.abc import Iterator

from moyo.errors import BadRecord

MOST_NODES = 1_000_000  # in one game
_TOKENS_PER_NODE = 5  # on average, in a game of that size

Properties = dict[str, list[str]]
# A node; "(" or ")" around a variation; or a run of nodes that each hold a move alone, as "B[pd]".
Item = Properties | str | list[str]

# Ends a lone position, which closes with its side to move but lacks the last bracket.
UNCLOSED = "unclosed"

_VALUE = r"[^\]\\]*+(?:\\.[^\]\\]*+)*+"
_NAME = r"[A-Za-z][A-Za-z0-9_]*+"
_TOKEN = re.compile(
    r"\s*+(?:"
    r"(?P<run>(?:;[BW]\[[a-t]{0,2}\]\s*){1,1000})(?=[;()])"
    r"|(?P<mark>[;()])"
    rf"|(?P<name>{_NAME})\s*+\[(?P<first>{_VALUE})\]"
    rf"|\[(?P<further>{_VALUE})\])",
    re.DOTALL,
)
# Prose may hold brackets too, and some writers leave out the first semicolon.
_START = re.compile(rf"\(\s*+(?:;\s*+(?:[;()]|{_NAME}\s*+(?:\[|\Z)|\Z)|[A-Z]{{1,2}}\[|\Z)")
_STRAY_MOVE = re.compile(r";\s*+[BW]\[")
_CUT_SHORT = re.compile(rf"\s*+(?:{_NAME})?\s*+(?:\[{_VALUE}\\?)?\Z", re.DOTALL)
_LINE_END = re.compile(r"\r\n?")
_ESCAPE = re.compile(r"\\(?:\n|(.))")
_LOWER_CASE = re.compile("[a-z]")


def split_games(text: str) -> Iterator[list[Item]]:
    """Each game in turn, without its outer brackets. Text around the games is ignored."""
    at = 0
    while True:
        start = _START.search(text, at)
        if stray := _STRAY_MOVE.search(text, at, start.start() if start else len(text)):
            raise _refusal(text, stray.start(), "a move stands outside the brackets of any game")
        if not start:
            return
        items, at = _game(text, start.start() + 1)
        yield items


def _game(text: str, at: int) -> tuple[list[Item], int]:
    items: list[Item] = []
    node: Properties | None = None
    values: list[str] | None = None
    began, depth, nodes, tokens = at, 1, 0, 0
    while token := _TOKEN.match(text, at):
        kind = token.lastgroup
        if kind == "first":
            if node is None:
                items.append(node := {})
            name = token["name"]
            values = node.setdefault(name if name.isupper() else _short_name(name), [])
            values.append(_unescaped(token["first"]))
        elif kind == "further":
            if values is None:
                break
            values.append(_unescaped(token["further"]))
        else:
            node = values = None
            if kind == "run":
                items.append(moves := token["run"].replace(";", " ").split())
                nodes += len(moves)
            elif token["mark"] == ";":
                items.append(node := {})
                nodes += 1
            else:
                depth += 1 if token["mark"] == "(" else -1
                if not depth:
                    return items, token.end()
                items.append(token["mark"])
        tokens += 1
        if nodes > MOST_NODES or tokens > _TOKENS_PER_NODE * MOST_NODES:
            limits = (
                f"{MOST_NODES:,} nodes or {_TOKENS_PER_NODE * MOST_NODES:,} values and brackets"
            )
            raise _refusal(text, at, f"the game has more than {limits}")
        at = token.end()
    if _CUT_SHORT.match(text, at):
        has_no_moves = all(isinstance(i, dict) and i.keys().isdisjoint("BW") for i in items)
        if has_no_moves and node and list(node)[-1] == "PL" and not text[at:].strip():
            return [*items, UNCLOSED], len(text)
        raise _refusal(text, began, "the file is truncated: the game that starts here never ends")
    rest = text[at:].lstrip()
    raise _refusal(text, len(text) - len(rest), f"expected a property, but found {rest[:20]!r}")


def _short_name(name: str) -> str:
    """Before FF[4], SiZe was a way to write SZ."""
    return name.upper() if name.islower() else _LOWER_CASE.sub("", name)


def _unescaped(value: str) -> str:
    if "\r" in value:
        value = _LINE_END.sub("\n", value)
    return _ESCAPE.sub(r"\1", value) if "\\" in value else value


def _refusal(text: str, at: int, problem: str) -> BadRecord:
    line = 1 + max(text.count("\n", 0, at), text.count("\r", 0, at))
    return BadRecord(f"line {line}: {problem}")
