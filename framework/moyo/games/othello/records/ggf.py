"""GGF, the format of the Generic Game Server and of NBoard."""

import re
from collections.abc import Iterator, Mapping

from moyo.errors import BadRecord
from moyo.games.base import NOBODY, Result, Turn
from moyo.games.collection import Notify
from moyo.games.othello.bitboards import SIDE, SQUARES
from moyo.games.othello.board import result_of
from moyo.games.othello.game_type import SETUP
from moyo.games.othello.records import trees
from moyo.games.othello.squares import BLACK, NAMES, PASS, WHITE, parse_square
from moyo.games.record import Record
from moyo.games.sgf.letters import SIDES
from moyo.games.sgf.values import decimal, number

MOST_PROPERTIES = 10_000  # in one game

_START = re.compile(r"\(\s*+;")
_PROPERTY = re.compile(r"\s*+([A-Za-z]++)\s*+\[([^\]]*+)\]")
_END = re.compile(r"\s*+;?\s*+\)")
_CLOCK = re.compile(r"(?:(?:([0-9]{1,4}):)?([0-9]{1,6}):)?([0-9]{1,9}(?:\.[0-9]*)?)")
_EXTRAS = {"PC": trees.PLACE, "DT": trees.DATE, "RB": "BR", "RW": "WR"}
_CLOCKS = {BLACK: "TB", WHITE: "TW"}  # each in place of TI
_MAIN_TIME, _OVERTIME = "TM", "OT"
_ENDINGS = {"r": "resignation", "t": "time"}
_LETTERS = {side: letter for letter, side in SIDES.items()}

Properties = list[tuple[str, str]]


def split_games(text: str) -> Iterator[Properties]:
    """Text around the games, such as the count that the server's archives put first, is ignored."""
    at = 0
    while start := _START.search(text, at):
        at, properties = start.end(), []
        while found := _PROPERTY.match(text, at):
            properties.append((found[1].upper(), found[2].strip()))
            at = found.end()
            if len(properties) > MOST_PROPERTIES:
                raise BadRecord(f"the game has more than {MOST_PROPERTIES:,} properties")
        if not _END.match(text, at):
            if "]" not in text[at:]:
                raise BadRecord("the file is truncated: the game never ends with ';)'")
            raise BadRecord(f"expected a property, but found {text[at:].strip()[:20]!r}")
        yield properties


def build(properties: Properties, notify: Notify) -> Record:
    given = dict(properties)
    if given.get("GM", "Othello").lower() not in ("othello", "reversi"):
        raise BadRecord(f"GM[{given['GM'][:20]}] is not a game of Othello")
    if "a" in given.get("TY", "").lower():
        raise BadRecord(f"TY[{given['TY'][:20]}] is anti-Othello, in which fewer discs win")
    if has_komi := bool(number(given.get("KM", ""))):
        notify("its komi is left out, and so is the result that includes it")
    record = Record(SETUP, players=(given.get("PB", ""), given.get("PW", "")))
    record.result = None if has_komi else _result(given.get("RE", ""))
    node = record.root
    node.extras = {short: [given[name]] for name, short in _EXTRAS.items() if given.get(name)}
    left, increment = starting_times(given)
    if left:
        node.extras[_MAIN_TIME] = [decimal(max(left.values()))]
        node.extras |= {_OVERTIME: [f"{increment:g} fischer"]} if increment else {}
    for name, value in properties:
        if name == "BO" and (edit := trees.setup_from(_board(value))):
            node = node.add(edit)
        elif name in SIDES:
            side, (move, lead, used) = SIDES[name], parse_move(value)
            node = node.add(Turn(side, move))
            if lead is not None:
                trees.note_lead(node, lead)
            if side in left:
                left[side] = max(left[side] - used, 0.0) + increment
                node.time_left = (round(left[side], 3), 0)
            elif used:
                node.extras[trees.SECONDS_USED] = [decimal(used)]
        elif name == "CO":
            trees.add_comment(node, value)
    return trees.complete(record)


def parse_move(text: str) -> tuple[int, float | None, float]:
    """From MOVE/EVALUATION/SECONDS, of which the last two may be blank or absent."""
    name, lead, used, *_ = (*text.split("/"), "", "")
    return parse_square(name.strip()), number(lead), _seconds(used)


def starting_times(given: Mapping[str, str]) -> tuple[dict[int, float], float]:
    """By side, for those that have a clock; and the increment. Moyo has no use for an extension."""
    clocks = {side: given.get(own) or given.get("TI", "") for side, own in _CLOCKS.items()}
    times = {side: seconds for side, clock in clocks.items() if (seconds := _seconds(clock))}
    return times, min(_seconds(clock.partition("/")[2]) for clock in clocks.values())


def _seconds(text: str) -> float:
    if not (clock := _CLOCK.match(text.strip())):
        return 0.0
    hours, minutes, seconds = (float(part or 0) for part in clock.groups())
    return (hours * 60 + minutes) * 60 + seconds


def _board(value: str) -> str:
    size, *rows = value.split() or [""]
    if size != str(SIDE):
        raise BadRecord(f"the board's size is {size[:20]!r}, and Othello is played on 8x8")
    return "".join(rows)


def _result(text: str) -> Result | None:
    """Black's lead, and after a colon how the game ended, if not by counting."""
    lead, _, how = text.lower().partition(":")
    if (discs := number(lead)) is None:
        return None
    result = result_of(discs)
    return Result(result.winner, how=_ENDINGS[how]) if discs and how in _ENDINGS else result


def write_ggf(record: Record, times: Mapping[int, float] | None = None) -> str:
    """The main line, on one line of text. `times` are each side's clock, if the record has none."""
    (board, nodes), root = trees.first_board(record), record.root
    main = number(trees.noted(root, _MAIN_TIME)) or 0.0
    increment = number(trees.noted(root, _OVERTIME).removesuffix("fischer")) or 0.0
    control = _clock(main) + f"/{_clock(increment)}" * bool(increment)
    header = {
        "GM": "Othello",
        **{name: trees.noted(root, short) for name, short in _EXTRAS.items()},
        "PB": record.players[0],
        "PW": record.players[1],
        "RE": _result_text(record.result),
        **(
            {_CLOCKS[side]: _clock(left) for side, left in times.items()}
            if times
            else {"TI": control}
        ),
        "TY": str(SIDE),
        "BO": f"{SIDE} {board.letters()} {'-XO'[board.to_move]}".replace("X", "*"),
        "CO": root.comment,
    }
    properties, left = list(header.items()), dict.fromkeys(_CLOCKS, main)
    for node in nodes:
        assert isinstance(node.step, Turn)
        (side, move), used = node.step, number(trees.noted(node, trees.SECONDS_USED))
        if node.time_left and main:
            used, left[side] = max(left[side] + increment - node.time_left[0], 0), node.time_left[0]
        properties += [(_LETTERS[side], move_text(move, trees.lead_at(node), used))]
        properties += [("CO", node.comment)]
    return f"(;{''.join(f'{name}[{_plain(text)}]' for name, text in properties if text)};)\n"


def move_text(move: int, lead: float | None = None, seconds: float | None = None) -> str:
    parts = [
        "PA" if move == PASS else NAMES[move].upper(),
        "" if lead is None else f"{lead:.2f}",
        decimal(seconds) if seconds else "",
    ]
    return "/".join(parts).rstrip("/")


def _clock(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds, 3), 60)
    return f"{minutes:.0f}:{'0' * (seconds < 10)}{decimal(seconds)}"


def _result_text(result: Result | None) -> str:
    if result is None or (result.winner == NOBODY and result.margin is None):
        return "?"
    margin = SQUARES if result.margin is None else result.margin
    how = {"count": "", "time": ":t"}.get(result.how, ":r")
    return f"{-margin if result.winner == WHITE else margin:+.3f}{how}"


def _plain(text: str) -> str:
    """GGF has no way to escape a bracket."""
    return " ".join(text.replace("[", "(").replace("]", ")").split())
