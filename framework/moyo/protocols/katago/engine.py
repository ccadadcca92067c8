"""Moyo as an analysis engine. One thread reads queries while others search."""

import functools
import json
import logging
import threading
from collections.abc import Callable
from typing import BinaryIO

from moyo import __version__
from moyo.blackboard.choice import Choice
from moyo.blackboard.effort import Effort, Watcher
from moyo.blackboard.hooks import Connection
from moyo.errors import MoyoError, unknown
from moyo.games.go import Evaluator
from moyo.play.engine import Engine
from moyo.play.game import Game
from moyo.protocols.katago.lanes import Lane, Search
from moyo.protocols.katago.queries import BadQuery, Query, Termination, checked
from moyo.protocols.katago.replies import Json, Reporter
from moyo.protocols.preparation import Preparation
from moyo.protocols.streams import LONGEST_LINE, read_lines

USUAL_VISITS = 500
PONDERING_VISITS = 1_000_000  # a search of so many, with no time limit, goes on until it is stopped
MOST_VISITS = 2**31 - 1
MOST_WAITING = 10_000  # searches
MOST_HELD = 1_000_000  # positions in the games of the queries that wait; each takes about 1 kB
_SHORTEST_INTERVAL = 0.01  # seconds between reports

log = logging.getLogger("moyo")


def serve(game: Game, connection: Connection) -> None:
    session = Session(game, connection.sink)
    try:
        for line, cut_short in read_lines(connection.source):
            if cut_short:
                session.say({"error": f"a line may hold {LONGEST_LINE:,} bytes"})
            elif line.strip():
                session.obey(line)
        session.finish()
    finally:
        session.close()


class Session:
    def __init__(self, game: Game, sink: BinaryIO) -> None:
        self._engine, self._sink, self._writing = game.engine, sink, threading.Lock()
        self._engine.blackboard.graph.module(Evaluator)  # which every reply needs
        self._preparation = Preparation(game)
        self._preparation.start()
        # Pondering has an engine of its own, so that it holds up nothing and keeps its tree.
        self._ponderer: Engine | None = None
        self._usual = Lane(functools.partial(self._answer, lambda: self._engine))
        self._pondering = Lane(functools.partial(self._answer, self._pondering_engine))
        self._stale: set[Engine] = set()  # those that must forget before they next search
        self._actions: dict[str, Callable[[Json], Json]] = {
            "query_version": lambda _: {"version": __version__, "git_hash": "<omitted>"},
            "query_models": lambda _: {"models": [self._model()]},
            "clear_cache": self._clear_cache,
            "terminate": self._terminate,
            "terminate_all": self._terminate,
        }

    def obey(self, line: str) -> None:
        try:
            request = json.loads(line.removeprefix("\ufeff"))
        except (ValueError, RecursionError) as error:
            return self.say({"error": f"the line is not JSON: {error}"})
        if not (isinstance(request, dict) and isinstance(request.get("id"), str)):
            return self.say({"error": 'a request is an object with a string "id"'})
        try:
            if "action" not in request:
                self._accept(checked(Query, request))
            elif (name := str(request["action"])[:40]) in self._actions:
                self.say(request | self._actions[name](request))
            else:
                raise BadQuery("action", str(unknown("action", name, self._actions)))
        except BadQuery as error:
            self.say({"id": request["id"], "field": error.field, "error": str(error)})
        except RecursionError:  # deep enough to read, but not to echo
            self.say({"id": request["id"], "error": "the request is nested too deeply"})
        return None

    def say(self, reply: Json) -> None:
        try:
            with self._writing:
                self._sink.write(json.dumps(reply, separators=(",", ":")).encode() + b"\n")
                self._sink.flush()
        except OSError:  # the client has gone
            self._withdraw(lambda search: True)

    def finish(self) -> None:
        self._usual.finish()
        self._pondering.finish()

    def close(self) -> None:
        self._withdraw(lambda search: True)
        self.finish()
        if self._ponderer:
            self._ponderer.close()

    def _accept(self, query: Query) -> None:
        turns = query.turns()
        _ = query.restrictions  # a bad one is refused now, before anything is queued
        waiting = [*self._usual.waiting(), *self._pondering.waiting()]
        games = {id(search.query): len(search.query.moves) for search in waiting}
        if len(waiting) + len(turns) > MOST_WAITING or sum(games.values()) > MOST_HELD:
            limits = f"{MOST_WAITING:,} turns, in games of {MOST_HELD:,} moves in all"
            raise BadQuery("analyzeTurns", f"too much is waiting; the limit is {limits}")
        positions, effort = query.positions(), self._effort(query)
        for field, warning in query.warnings():
            self.say({"id": query.id, "field": field, "warning": warning})
        ponders = effort.seconds is None and (effort.visits or 0) >= PONDERING_VISITS
        (self._pondering if ponders else self._usual).add(
            [(rank, Search(query, turn, positions[turn], effort)) for turn, rank in turns.items()]
        )

    def _effort(self, query: Query) -> Effort:
        """The command line's limits serve a query that sets none."""
        settings, effort = query.override_settings, self._engine.effort
        visits, seconds = query.max_visits or settings.max_visits, settings.max_time
        if visits or seconds or not self._engine.is_limited:
            most = min(visits or USUAL_VISITS, MOST_VISITS)
            effort = effort._replace(visits=most, seconds=seconds)
        return effort._replace(may_resign=False, analyses=True)

    def _terminate(self, request: Json) -> Json:
        wish, is_all = checked(Termination, request), request["action"] == "terminate_all"
        if not is_all and wish.terminate_id is None:
            raise BadQuery("terminateId", "name the query to terminate")
        turns = None if wish.turn_numbers is None else set(wish.turn_numbers)

        def is_meant(search: Search) -> bool:
            is_named = is_all or search.query.id == wish.terminate_id
            return is_named and (turns is None or search.turn in turns)

        for search in self._withdraw(is_meant):
            self._report(search, {"noResults": True})
        return {}

    def _withdraw(self, is_meant: Callable[[Search], bool]) -> list[Search]:
        return self._usual.withdraw(is_meant) + self._pondering.withdraw(is_meant)

    def _clear_cache(self, request: Json) -> Json:
        self._stale.update(filter(None, (self._engine, self._ponderer)))
        return {}

    def _model(self) -> Json:
        name = f"moyo-{self._engine.lineup.name}"
        return {"name": name, "internalName": name, "usesHumanSLProfile": False}

    def _pondering_engine(self) -> Engine:
        board = self._engine.blackboard
        self._ponderer = self._ponderer or Engine(
            board.lineup, threads=board.threads, seed=board.seed
        )
        return self._ponderer

    def _answer(self, engine: Callable[[], Engine], search: Search) -> None:
        try:
            is_wanted = self._preparation.wait(search.stop) and not search.stop.is_set()
            self._report(
                search, self._search(engine(), search) if is_wanted else {"noResults": True}
            )
        except Exception as error:  # the client waits for a last reply, whatever happens
            log.warning("%s", error, exc_info=not isinstance(error, MoyoError))
            self._report(search, {"error": str(error)})

    def _search(self, engine: Engine, search: Search) -> Json:
        if engine in self._stale:
            self._stale.discard(engine)
            engine.blackboard.forget()
        query, position, look = search.query, search.position, engine.blackboard.get
        reporter = Reporter(query, position, look(Evaluator, position))
        legal = frozenset(position.legal_moves())
        avoided, allowed = (moves.get(position.to_move) for moves in query.restrictions)
        wanted = (legal if allowed is None else legal & allowed) - (avoided or set())
        if not wanted:
            return reporter.results(None)

        def report(choice: Choice) -> None:
            self._report(search, reporter.results(choice), is_during=True)

        every = query.report_during_search_every
        watcher = Watcher(
            report if every else None, max(every or 0, _SHORTEST_INTERVAL), search.stop
        )
        effort = search.effort._replace(avoid=legal - wanted)
        choice = engine.think(position, effort, watcher)[Choice]
        return reporter.results(choice, lambda move: look(Evaluator, position.play(move)))

    def _report(self, search: Search, results: Json, is_during: bool = False) -> None:
        header = {"id": search.query.id, "turnNumber": search.turn, "isDuringSearch": is_during}
        self.say(header | results)
