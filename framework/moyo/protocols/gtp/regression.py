"""GNU Go's regression files as suites: GTP commands, with `#? [answer]` after each question."""

import functools
import logging
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from moyo.errors import BadRecord, MoyoError
from moyo.games.files import read_text
from moyo.games.game_type import GameType
from moyo.lab.comparison.cases import Case, Expected, Line
from moyo.play.game import Game
from moyo.play.tree import record_of
from moyo.protocols.gtp import wire
from moyo.protocols.gtp.engine import open_session
from moyo.protocols.gtp.general import load_record
from moyo.protocols.gtp.session import Session

_LONGEST_PATTERN = 2000

# What GNU Go assumes, and so what the answers in its files take for granted.
_RULES, _KOMI_AT_START, _KOMI_OF_RECORD, _KOMI_WITH_HANDICAP = "japanese", 0.0, 5.5, 0.5

# A suite may only set up positions: it cannot write a file or start a program.
_FRESH_BOARD = {"loadsgf", "boardsize", "rectangular_boardsize", "clear_board"}
_SETTERS = _FRESH_BOARD | {
    *("play", "black", "white", "undo", "gg-undo", "trymove", "popgo", "komi"),
    *("fixed_handicap", "set_free_handicap", "kgs-rules", "kata-set-rules"),
    *("gogui-setup", "gogui-setup_player", "gogui-play_sequence"),
}
_UNREPEATABLE = {"genmove", "place_free_handicap", "orientation", "tryko"}
_DEPTHS = {"increase_depths": 1, "decrease_depths": -1}
_HARMLESS = {"showboard", "quit"}
_SYNONYMS = ("genmove", "gg_genmove")  # of reg_genmove; the second may name a seed

_ANSWER = re.compile(r"#\?\s*(?:\[(.*)\]\s*[*&]?\s*(?:#.*)?|\[(.*?)\s*|(.*))")

Script = list[wire.Request]  # from a `loadsgf`, or the top of the file, up to the next


def read_regression(game: GameType, path: Path, suite: str) -> Iterator[Case]:
    stage = _Stage(game, path.parent)
    script: Script = []
    deeper = 0
    numbers: Counter[str] = Counter()
    ignored: set[str] = set()
    for request, expected in _requests(path):
        name, words = request.name, request.words
        if request.number and name not in _SETTERS and name not in _DEPTHS:
            numbers[request.number] += 1
            repeat = f"#{count}" if (count := numbers[request.number]) > 1 else ""
            asked = ("reg_genmove", *words[:1]) if name in _SYNONYMS else (name, *words)
            line = functools.cache(functools.partial(stage.line, script, len(script), deeper))
            yield Case(suite, f"{suite}:{request.number}{repeat}", " ".join(asked), expected, line)
        if name == "loadsgf":
            script = []
        if name in _SETTERS or name in _UNREPEATABLE:
            script.append(request)
        elif name in _DEPTHS:
            deeper += _DEPTHS[name]
        elif not request.number and name not in _HARMLESS:
            ignored.add(name[:40])
    if not numbers:
        raise BadRecord(f"{path} has no question, which is a numbered line like `1 attack D4`")
    if ignored:
        names = ascii(sorted(ignored)[:10])[1:-1]
        logging.getLogger("moyo").warning("%s: ignoring its unnumbered %s", path, names)


def _requests(path: Path) -> Iterator[tuple[wire.Request, Expected | None]]:
    """Each command, with the answer that follows it."""
    request: wire.Request | None = None
    expected = None
    for number, line in enumerate(re.split(r"\r\n?|\n", read_text(path)), 1):
        if (fresh := wire.parse(line)) and fresh.name:
            if request:
                yield request, expected
            request, expected = fresh._replace(name=fresh.name.lower()), None
        if answer := _ANSWER.fullmatch(line[line.find("#") :].strip()):
            try:
                if expected or not request or not request.number:
                    raise ValueError("it follows no numbered question")
                expected = _expected(answer)
            except (ValueError, re.error, RecursionError, OverflowError) as error:
                raise BadRecord(f"{path}, line {number}: bad answer: {error}") from None
    if request:
        yield request, expected


def _expected(answer: re.Match[str]) -> Expected:
    text = answer[1] if answer[1] is not None else answer[2]  # the second lacks its bracket
    if text is None or len(text) > _LONGEST_PATTERN:
        raise ValueError(f"write #? [PATTERN], in at most {_LONGEST_PATTERN} characters")
    expected = Expected(text, text.removeprefix("!").strip(), text.startswith("!"))
    with warnings.catch_warnings(action="ignore"):
        re.compile(expected.pattern)
    return expected


class _Stage:
    """Runs the commands that set up a position, only when a case turns out to need it."""

    def __init__(self, game: GameType, folder: Path) -> None:
        self._game, self._folder = game, folder
        self._rules = _RULES if game.has_rules(_RULES) else None
        self._script: Script = []
        self._done = 0
        self._problem = ""

    @functools.cached_property
    def _session(self) -> Session:
        game = Game(self._game.name, lineup="random", rules=self._rules)
        session = open_session(game, folder=self._folder)
        session.on_change = lambda before: None  # stones that `play` sets up are no handicap
        return session

    def line(self, script: Script, length: int, deeper: int) -> Line:
        if script is not self._script or length < self._done:
            self._script, self._done, self._problem = script, 0, ""
            self._session.start(record_of(self._game.setup(None, self._rules, _KOMI_AT_START), []))
        for request in script[self._done : length]:
            try:
                self._run(request)
            except MoyoError as error:
                self._problem = self._problem or f"{request.name}: {error}"
        self._done = length
        if self._problem:
            raise MoyoError(self._problem)
        position = self._session.position
        return Line(position.setup, tuple(position.steps()), len(self._session.trials), deeper)

    def _run(self, request: wire.Request) -> None:
        session = self._session
        if request.name in _UNREPEATABLE:
            raise MoyoError("the position after it depends on the engine")
        if request.name == "loadsgf":
            load_record(session, list(request.words), (_KOMI_OF_RECORD, _KOMI_WITH_HANDICAP))
        else:
            session.answer(request.name, request.words)
        if request.name in _FRESH_BOARD:
            self._problem = ""
