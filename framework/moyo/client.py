"""A game on a `moyo serve`, with the calls of a local `Game`, so that a script works on either."""

import base64
import builtins
import functools
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar, overload
from urllib.parse import quote

import httpx

from moyo import errors
from moyo.blackboard.analysis import Analysis
from moyo.blackboard.choice import Candidate, Choice
from moyo.blackboard.claims import Claim
from moyo.blackboard.codec import unpack
from moyo.blackboard.explanation import Explanation
from moyo.blackboard.findings import Finding
from moyo.blackboard.lineup import Lineup
from moyo.blackboard.questions import ASK, Question
from moyo.blackboard.registry import Registry, load_registry
from moyo.blackboard.replies import to_text
from moyo.blackboard.types import type_of
from moyo.closing import Closing
from moyo.errors import MISSHAPEN, MoyoError, unknown
from moyo.games.base import Position, Result, Setup, Step
from moyo.games.game_type import GameType
from moyo.games.problem import Solution
from moyo.games.record import FlatRecord, Record
from moyo.play.files import first_record, write_record
from moyo.play.game import FilePath
from moyo.play.which_game import which_game_type

T = TypeVar("T")

_PATIENCE = httpx.Timeout(None, connect=5)  # a call lasts as long as the engine thinks
_KINDS = (errors.IllegalMove, errors.BadRecord, errors.Unanswered, errors.StorageError)


class RemoteGame(Closing):
    """Starts a game on the server at `address`, or with `id` joins one that is there.

    `terms` are `Game`'s size, rules, komi, handicap, lineup, use, options, time, visits and seed.
    `plugins` are loaded here, to know the results of types that the server's plugins declare.
    """

    def __init__(
        self,
        address: str,
        game: str | None = None,
        *,
        id: str | None = None,
        plugins: Iterable[object] = (),
        **terms: Any,
    ) -> None:
        self._address = address
        # A proxy named in the environment could not reach this machine's loopback.
        with self._reaching():
            self._http = httpx.Client(base_url=address, timeout=_PATIENCE, trust_env=False)
        self._plugins = tuple(plugins)
        try:
            if id is not None and (game or terms):
                raise MoyoError("a game that is joined by its id already has its terms")
            if id is None:
                size = terms.get("size")
                terms["size"] = "x".join(map(str, size)) if isinstance(size, tuple) else size
                terms["use"] = _by_name(terms.get("use"))
                found = self._request("POST", "games", json=terms | {"game": game})
            else:
                found = self._request("GET", f"games/{quote(id, safe='')}")
            with self._reaching():
                self.id: str = found["id"]
                name = found["setup"]["game"].lower()
            self._registry: Registry = load_registry(name, self._plugins)
        except BaseException:
            self.close()
            raise

    @classmethod
    def open(cls, address: str, path: FilePath, moves: int | None = None, **choices: Any) -> Self:
        """From the first game in a record, of whichever kind, after so many moves or at its end."""
        plugins = choices["plugins"] = tuple(choices.get("plugins", ()))
        record = first_record(which_game_type(choices.pop("game", None), path, plugins), Path(path))
        remote = cls(address, record.setup.game, **choices)
        blank = remote.id  # it holds the choices, for the record's game to be like
        try:
            remote.start(record, moves)
        finally:
            remote._request("DELETE", f"games/{quote(blank)}")
        return remote

    @property
    def type(self) -> GameType:
        return self._registry.game

    @property
    def position(self) -> Position:
        return self._position(self._call("state"))

    @property
    def record(self) -> Record:
        return Record.from_flat(self._unpacked(self._call("tree"), FlatRecord))

    @property
    def over(self) -> bool:
        state = self._call("state")
        return bool(state["over"] or state["result"])

    @property
    def dead(self) -> frozenset[int] | None:
        dead = self._call("state")["dead"]
        return None if dead is None else frozenset(map(self.type.parse_point, dead))

    def play(self, *moves: int | str, variation: bool = False) -> None:
        self._call("play", moves=[self._name(move) for move in moves], variation=variation)

    def resign(self) -> None:
        self._call("resign")

    def hint(self) -> Choice:
        choice: Choice = self._unpacked(self._call("hint"), Choice)
        return choice

    def genmove(self) -> str:
        return str(self._call("genmove")["move"])

    def undo(self, moves: int = 1) -> None:
        self._call("undo", moves=moves)

    def redo(self, moves: int = 1, variation: int = 0) -> None:
        self._call("redo", moves=moves, variation=variation)

    def variations(self) -> list[str]:
        return list(self._call("variations"))

    @overload
    def __getitem__(self, which: builtins.type[T]) -> T: ...
    @overload
    def __getitem__(self, which: str) -> Any: ...
    def __getitem__(self, which: Any) -> Any:
        return self.analyse(which)[which]

    def analyse(self, *goals: object) -> Analysis:
        state = self._call("state")
        position, names = self._position(state), [self._registry.type(x).name for x in goals]
        reply = self._call("findings", types=names or None, node=state["node"])
        graph = Lineup(reply["lineup"], self.type.name, self._plugins).changed(reply["use"]).graph
        analysis = Analysis(position, graph, {}, {}, lambda _module, _position, work: work(None))
        for name, found in reply["modules"].items():
            if declared := self._registry.types.get(name):
                result = position if declared.is_board else self._unpacked(found, declared.result)
                if declared.questions:
                    vars(result)[ASK] = functools.partial(self._ask, state["node"])
                figures = (found["seconds"], found["readings_reused"], found["readings_made"])
                analysis.findings[name] = Finding(result, b"", {}, None, b"", True, *figures)
                analysis.how[name] = found["how"]
        return analysis

    def ask(self, question: Any, *args: Any) -> Any:
        if not isinstance(question, Question):
            types = self._registry.types.values()
            known = {name: asked for each in types for name, asked in each.questions.items()}
            if question not in known:
                raise unknown("question", question, known)
            question = known[question]
        return self._ask(None, question, *args)

    def explain(self, move: int | str | None = None) -> Explanation:
        reply = self._call("why", move=None if move is None else self._name(move))
        side, played, claims, candidate, rank = self._unpacked(reply, Any)
        made = tuple(Claim.from_flat(self.type, claim) for claim in claims)
        return Explanation(self.type, side, played, made, candidate and Candidate(*candidate), rank)

    def why(self, move: int | str | None = None) -> list[str]:
        return self.explain(move).lines

    def solve(self, *target: int | str, statement: str = "", with_tree: bool = True) -> Solution:
        points = [self._point(point) for point in target]
        reply = self._call("solve", target=points, statement=statement, with_tree=with_tree)
        found, flat = self._unpacked(reply, tuple[dict[str, Any], FlatRecord | None])
        return Solution(**found | {"record": flat and Record.from_flat(flat)})

    def use(
        self, use: Mapping[Any, str] | None = None, options: Mapping[str, Any] | None = None
    ) -> None:
        self._call("use", use=_by_name(use), options=dict(options or {}))

    def result(self) -> Result:
        counted = self._call("result")
        return Result(*(counted[field] for field in Result._fields))

    def count(self, dead: Iterable[int]) -> None:
        self._call("count", dead=[self._point(point) for point in dead])

    def mark_dead(self, point: int | str) -> None:
        self._call("mark_dead", point=self._point(point))

    def load(self, path: FilePath, moves: int | None = None) -> None:
        self.start(first_record(self.type, Path(path)), moves)

    def start(self, record: Record, moves: int | None = None) -> None:
        """The other game has the same line-up and effort, and another `id`."""
        terms = {"like": self.id} | ({} if moves is None else {"moves": moves})
        content = self.type.write(record).encode()
        self.id = self._request("POST", "records", content=content, params=terms)["id"]

    def save(self, path: FilePath) -> None:
        write_record(self.type, self.record, Path(path))

    def close(self) -> None:
        """The game stays on the server."""
        self._http.close()

    def _ask(self, node: int | None, question: Question, *args: Any) -> Any:
        hints = [*question.arguments.values(), *[str] * len(args)]
        words = [
            value if isinstance(value, str) else to_text(value, hint, self.type)
            for value, hint in zip(args, hints, strict=False)
        ]
        reply = self._call("ask", question=question.name, arguments=words, node=node)
        return self._unpacked(reply, question.reply)

    def _position(self, state: Mapping[str, Any]) -> Position:
        return self.type.replay(*self._unpacked(state, tuple[Setup, list[Step]]))

    def _point(self, point: int | str) -> str:
        return point if isinstance(point, str) else self.type.point_name(point)

    def _name(self, move: int | str) -> str:
        return move if isinstance(move, str) else self.type.move_name(move)

    def _unpacked(self, reply: Mapping[str, Any], annotation: Any) -> Any:
        with self._reaching():
            return unpack(base64.b64decode(reply["packed"]), annotation)

    def _call(self, name: str, **arguments: Any) -> Any:
        return self._request("POST", f"games/{quote(self.id)}/{name}", json=arguments)

    def _request(self, method: str, path: str, **more: Any) -> Any:
        request = self._http.build_request(method, f"/api/{path}", **more)
        with self._reaching():
            response = self._http.send(request)
            reply = response.json()
            if response.is_error:
                kinds = {kind.__name__: kind for kind in _KINDS}
                raise kinds.get(reply.get("kind"), MoyoError)(reply["error"])
        return reply

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise MoyoError(f"no Moyo answers at {self._address}: {error}") from error
        except MISSHAPEN as error:
            raise MoyoError(f"what answers at {self._address} is not this Moyo") from error


def _by_name(use: Mapping[Any, str] | None) -> dict[str, str]:
    """A type may be given as its class."""
    return {
        declared.name if (declared := type_of(which)) else str(which): chosen
        for which, chosen in (use or {}).items()
    }
