"""Analysis that streams while the search runs, in Leela Zero's format and in KataGo's."""

import functools
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Event

from moyo.blackboard.choice import Candidate, Choice
from moyo.blackboard.effort import Watcher
from moyo.errors import MoyoError
from moyo.games.base import RESIGN, Move, Position, Side
from moyo.protocols.gtp.commands import Commands, read_word, syntax_error
from moyo.protocols.gtp.session import Session
from moyo.protocols.gtp.wire import Stream

COMMANDS = Commands()

_USUAL_INTERVAL = 1.0  # seconds
_SHORTEST_INTERVAL = 0.01
_LZ_SCALE = 10_000
# KataGo's requests for figures that Moyo does not have. Clients do without them.
_IGNORED = re.compile(r"minmoves|ownershipstdev|movesownership(stdev)?|pv(edge)?visits")


@dataclass
class Wishes:
    side: int
    interval: float = _USUAL_INTERVAL
    avoid: frozenset[int] = frozenset()
    most_moves: int | None = None
    ownership: bool = False
    root_info: bool = False


def _stream(kata: bool, plays: bool, session: Session, words: Sequence[str]) -> Stream:
    wishes = _read_wishes(session, list(words))
    position = session.position

    def run(say: Callable[[str], None], stop: Event) -> None:
        def report(choice: Choice) -> None:
            if line := _info(session, position, choice, wishes, kata):
                say(line)

        watcher = Watcher(report, wishes.interval, stop)
        if plays:
            avoid, may_resign = wishes.avoid - {RESIGN}, RESIGN not in wishes.avoid
            report(choice := session.move(wishes.side, watcher, avoid=avoid, may_resign=may_resign))
            say(f"play {session.move_text(choice.move)}")
        elif session.preparation.wait(stop) and not stop.is_set():
            effort = session.open_ended()._replace(avoid=wishes.avoid - {RESIGN})
            choice = session.think(wishes.side, effort, watcher)[Choice]
            if not stop.is_set():  # the module had no more to think about
                report(choice)

    return Stream(run, until_input=not plays)


for _prefix in ("", "lz-", "kata-"):
    for _name in ("analyze", "genmove_analyze"):
        COMMANDS[_prefix + _name] = functools.partial(_stream, _prefix == "kata-", "gen" in _name)


def _read_wishes(session: Session, words: list[str]) -> Wishes:
    wishes = Wishes(session.position.to_move)
    if words and words[0].lower() in ("b", "w", "black", "white"):
        wishes.side = read_word(session, words.pop(0), Side)
    if words and not words[0][0].isalpha():
        words.insert(0, "interval")
    allowed: set[int] = set()
    while words:
        key, count = words[0].lower(), 3 if words[0].lower() in ("avoid", "allow") else 1
        values, words = words[1 : 1 + count], words[1 + count :]
        if len(values) < count:
            raise syntax_error(f"{key} takes {'COLOUR VERTICES DEPTH' if count > 1 else 'a value'}")
        if key == "avoid":
            wishes.avoid |= _root_moves(session, wishes.side, *values)
        elif key == "allow":
            allowed |= _root_moves(session, wishes.side, *values)
        else:
            _read_setting(session, wishes, key, values[0].lower())
    if allowed or wishes.avoid:
        legal = frozenset(session.position.with_turn(wishes.side).legal_moves())
        wishes.avoid |= legal - allowed if allowed else frozenset()
        if legal <= wishes.avoid:
            raise MoyoError("avoid and allow leave no legal move")
    return wishes


def _read_setting(session: Session, wishes: Wishes, key: str, value: str) -> None:
    if key == "interval":
        centiseconds = read_word(session, value, float)
        if not 0 <= centiseconds < math.inf:
            raise syntax_error("the interval is in centiseconds, from 0 up")
        wishes.interval = max(centiseconds / 100, _SHORTEST_INTERVAL) if centiseconds else math.inf
    elif key == "maxmoves":
        wishes.most_moves = max(read_word(session, value, int), 1)
    elif key in ("ownership", "rootinfo") and value in ("true", "false"):
        setattr(wishes, "ownership" if key == "ownership" else "root_info", value == "true")
    elif not _IGNORED.fullmatch(key):
        raise syntax_error(f"cannot analyse with {key[:20]} {value[:20]}")


def _root_moves(session: Session, mover: int, colour: str, vertices: str, depth: str) -> set[int]:
    """Only the first move of the search can be restricted."""
    moves = {read_word(session, vertex, Move) for vertex in vertices.split(",") if vertex}
    applies = read_word(session, colour, Side) == mover and read_word(session, depth, int) >= 1
    return moves if applies else set()


def _info(session: Session, position: Position, choice: Choice, wishes: Wishes, kata: bool) -> str:
    candidates = [each for each in choice.candidates if each.visits]
    win_rate, score = 0.5 if choice.win_rate is None else choice.win_rate, choice.score or 0.0
    if not candidates and choice.move != RESIGN:  # a module that weighs no alternatives
        candidates = [Candidate(choice.move, max(choice.visits, 1), win_rate, score, prior=1.0)]
    parts = [
        _block(session, candidate, order, kata)
        for order, candidate in enumerate(candidates[: wishes.most_moves])
    ]
    if parts and kata and wishes.root_info:
        parts.append(
            f"rootInfo visits {choice.visits} winrate {win_rate:.6f} scoreLead {score:.2f}"
        )
    if parts and kata and wishes.ownership and choice.ownership is not None:
        points = [point for row in session.game.type.rows(position.setup) for point in row]
        parts.append("ownership")
        parts += [f"{owned:.3f}" for owned in choice.ownership[points].clip(-1, 1).tolist()]
    return " ".join(parts)


def _block(session: Session, candidate: Candidate, order: int, kata: bool) -> str:
    shares = (candidate.win_rate, candidate.prior, candidate.lower_bound)
    win_rate, prior, lower_bound = (
        f"{share:.6f}" if kata else str(round(share * _LZ_SCALE))
        for share in (min(max(share, 0.0), 1.0) for share in shares)
    )
    lead, spread = candidate.score, candidate.score_spread
    scores = f" scoreMean {lead:.2f} scoreStdev {spread:.2f} scoreLead {lead:.2f}" if kata else ""
    line = " ".join(map(session.move_text, candidate.line or (candidate.move,)))
    return (
        f"info move {session.move_text(candidate.move)} visits {candidate.visits} "
        f"winrate {win_rate}{scores} prior {prior} lcb {lower_bound} order {order} pv {line}"
    )
