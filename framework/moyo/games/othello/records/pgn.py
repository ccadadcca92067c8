"""PGN, as the Thor games are published in it: tags, then numbered moves."""

import re
from collections.abc import Iterator

from moyo.errors import BadRecord
from moyo.games.base import NOBODY, Result, Turn
from moyo.games.collection import Notify
from moyo.games.othello.game_type import SETUP, score_text
from moyo.games.othello.records import trees
from moyo.games.othello.records.transcript import Transcript
from moyo.games.othello.squares import BLACK, NAMES, PASS, parse_square
from moyo.games.record import Node, Record

MOST_TOKENS = 50_000  # in one game

TAG = re.compile(r'\[\s*+(?P<name>\w++)\s++"(?P<text>(?:[^"\\\r\n]|\\.){0,999}+)"\s*+\]')
_TOKEN = re.compile(
    r"\s*+(?:(?:[0-9]{1,3}\.++\s*+)?(?P<move>[a-h][1-8]|pass|pa|ps|--|@@)[!?]*+"
    rf"|(?P<tag>{TAG.pattern})"
    r"|\{(?P<comment>[^{}]*+)\}|[;%](?P<remark>[^\r\n]*+)"
    r"|(?P<end>[0-9]{1,2}-[0-9]{1,2}|1/2-1/2|\*)"
    r"|(?P<bracket>[()])|[0-9]{1,3}\.++|\$[0-9]++|(?P<other>\S{1,20}))",
    re.IGNORECASE,
)
_EXTRAS = {"Event": trees.EVENT, "Site": trees.PLACE, "Date": trees.DATE, "Round": "RO"}
_UNKNOWN = re.compile(r"[-?.]*")
_DRAW = "1/2-1/2"

Tokens = tuple[dict[str, str], list[tuple[str, str]]]  # the tags; the rest, each with its kind


def split_games(text: str) -> Iterator[Tokens]:
    """Text before the first tag, and after a game's closing result, is passed over."""
    tags, items, has_ended = dict[str, str](), list[tuple[str, str]](), False
    first = TAG.search(text)
    for token in _TOKEN.finditer(text.rstrip(), first.start() if first else 0):
        kind = token.lastgroup
        name = token["name"].title() if kind == "tag" else ""
        if (name and (items or name in tags)) or (has_ended and kind == "move"):
            yield tags, items
            tags, items, has_ended = {}, [], False
        if name:
            tags[name] = re.sub(r"\\(.)", r"\1", token["text"]).strip()
        elif kind and not has_ended:
            items.append((kind, token[kind]))
            has_ended = kind == "end"
        if len(items) > MOST_TOKENS:
            raise BadRecord(f"the game has more than {MOST_TOKENS:,} moves and comments")
    if tags or items:
        yield tags, items


def build(game: Tokens, notify: Notify) -> Record:
    tags = {name: text for name, text in game[0].items() if not _UNKNOWN.fullmatch(text)}
    if "Fen" in tags:
        raise BadRecord("a start from a FEN tag is not read; give such a game as GGF or SGF")
    items = [item for item in game[1] if item[0] != "end"]
    ends = [tags.get("Result", ""), *(text for kind, text in game[1][-1:] if kind == "end")]
    results = (Result(NOBODY, 0.0) if text == _DRAW else trees.parse_score(text) for text in ends)
    result = next(filter(None, results), None)
    players = tags.get("Black", ""), tags.get("White", "")
    extras = {short: [tags[name]] for name, short in _EXTRAS.items() if name in tags}
    if all(kind == "move" for kind, _ in items):
        return Transcript.of(bytes(_move(text) for _, text in items), players, result, extras)
    record = Record(SETUP, Node(extras=extras), players, result)
    _grow(record.root, items)
    return trees.complete(record)


def _move(text: str) -> int:
    return PASS if text in ("--", "@@") else parse_square(text)


def _grow(node: Node, items: list[tuple[str, str]]) -> None:
    forks = []
    for kind, text in items:
        if kind == "move":
            node = node.add(Turn(NOBODY, _move(text)))
        elif kind in ("comment", "remark"):
            trees.add_comment(node, text)
        elif text == "(" and node.parent:
            forks.append(node)
            node = node.parent
        elif text == ")" and forks:
            node = forks.pop()
        else:
            raise BadRecord(f"expected a move of Othello, but found {text!r}")
    if forks:
        raise BadRecord("the file is truncated: a variation never ends")


def write_pgn(record: Record) -> str:
    """The main line with its comments, and without its passes."""
    tags = {name: trees.noted(record.root, short) for name, short in _EXTRAS.items()}
    tags |= {
        "Black": record.players[0],
        "White": record.players[1],
        "Result": _score(record.result),
    }
    head = "".join(f'[{name} "{_quoted(text or "?")}"]\n' for name, text in tags.items())
    words, made = _comment(record.root), 0
    for node in trees.moves_from_start(record, "PGN"):
        if isinstance(node.step, Turn) and node.step.move != PASS:
            words += [f"\n{made // 2 + 1}."] * (made % 2 == 0) + [NAMES[node.step.move].upper()]
            made += 1
        words += _comment(node)
    return head + " ".join([*words, tags["Result"]]).replace(" \n", "\n") + "\n\n"


def _score(result: Result | None) -> str:
    if result is None or (result.winner == NOBODY and result.margin is None):
        return "*"
    return score_text(result) or ("1-0" if result.winner == BLACK else "0-1")


def _quoted(text: str) -> str:
    return re.sub(r'["\\]', r"\\\g<0>", " ".join(text.split()))


def _comment(node: Node) -> list[str]:
    """PGN has no way to escape a brace."""
    return ["{" + node.comment.replace("{", "(").replace("}", ")") + "}"] if node.comment else []
