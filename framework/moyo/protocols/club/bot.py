"""A player at a game server: it finds games, plays them, and outlasts a lost connection."""

import logging
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from moyo.errors import MISSHAPEN, MoyoError
from moyo.games.base import RESIGN, opponent
from moyo.games.game_type import GameType
from moyo.play.engine import fresh_seed
from moyo.play.players import Player
from moyo.protocols.club.followed import Followed
from moyo.protocols.club.link import Disconnected, Event, Link, Refused

log = logging.getLogger("moyo")

_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 10.0  # seconds, between tries
_LOOK_AGAIN = 10.0  # seconds, when nothing happens
_WAIT_FOR_A_COUNT = 20.0  # seconds, after which a player with no view says that nothing is dead
_PASSING = ("Busy", "NotFound", "MoyoError")  # refusals that mean only that things have moved on


@dataclass(frozen=True)
class Errand:
    """With no `opponent` and no `tournament`, the bot hosts games on its own terms."""

    terms: Mapping[str, Any] = field(default_factory=dict)
    side: int | None = None
    password: str | None = None
    opponent: str | None = None
    tournament: str | None = None


class Bot:
    def __init__(
        self, link: Link, game: GameType, player: Player, errand: Errand, seed: int | None = None
    ) -> None:
        self._seed = fresh_seed() if seed is None else seed
        self._link, self._game, self._player, self._errand = link, game, player, errand
        self._unsaved: set[int] = set()  # its games, even those that end before it can watch
        self._followed: dict[int, Followed] = {}
        self._entered: set[int] = set()  # tournaments, in this run or an earlier one
        self._latest: int | None = None  # the table that the player last thought about
        self._forget_session()

    def games(self) -> Iterator[tuple[Followed, bytes]]:
        """Each game as it ends, with its record. This ends only with a tournament."""
        while True:
            try:
                self._listen()
                if self._is_done():
                    return
                for over in [x for x in self._followed.values() if x.state["phase"] == "over"]:
                    record = self._link.record(over.number)
                    self._link.call("unwatch", table=over.number)
                    self._forget_game(over.number)
                    self._has_news = True
                    yield over, record
                if not self._has_news:
                    self._act()
            except Disconnected as error:
                log.warning("%s; trying again", error)
                self._reconnect()
            except Refused as refusal:
                if refusal.kind not in _PASSING:
                    raise
                self._has_news = True
                time.sleep(_FIRST_PAUSE)
            except MISSHAPEN as error:
                raise MoyoError(f"cannot follow the server's events: {error!r}") from error

    def _forget_session(self) -> None:
        self._you: Event | None = None
        self._lobby: dict[str, dict[str, Event]] = {"offers": {}, "tournaments": {}}
        self._watched: set[int] = set()
        self._has_news = self._is_in_lobby = False

    def _forget_game(self, table: int) -> None:
        self._unsaved.discard(table)
        self._watched.discard(table)
        self._followed.pop(table, None)

    def _reconnect(self) -> None:
        pause = _FIRST_PAUSE
        while True:
            time.sleep(pause)
            try:
                self._link.connect()
            except (Disconnected, Refused) as error:
                if isinstance(error, Refused) and error.kind != "Busy":
                    raise
                pause = min(2 * pause, _LONGEST_PAUSE)
            else:
                self._forget_session()
                return

    def _listen(self) -> None:
        """Wait for something to happen, unless it has, and then take in all that has."""
        timeout, self._has_news = 0 if self._has_news else _LOOK_AGAIN, False
        while event := self._link.event(timeout):
            timeout, kind = 0, event["event"]
            if kind == "you":
                self._you, game = event, self._game.name
                self._unsaved |= {x["table"] for x in event["tables"] if x["terms"]["game"] == game}
                self._entered |= {x["tournament"] for x in event["tables"] if x["tournament"]}
            elif kind == "table":
                self._followed[event["table"]] = Followed(self._game, event)
            elif kind in ("move", "state") and event["table"] in self._followed:
                self._followed[event["table"]].hear(event)
            elif kind == "lobby":
                for name, shown in self._lobby.items():
                    merged = ({} if event["whole"] else shown) | event[name]
                    self._lobby[name] = {key: entry for key, entry in merged.items() if entry}

    def _act(self) -> None:
        """Do one thing. The server's answer to it is an event, which leads to the next."""
        if self._you is None:
            return
        errand = self._errand
        if (errand.opponent or errand.tournament) and not self._is_in_lobby:
            self._link.call("lobby")
            self._is_in_lobby = True
        elif entry := next(filter(self._may_enter, self._named_tournaments()), None):
            self._enter(entry)
        elif unwatched := self._unsaved - self._watched:
            self._watch(min(unwatched))
        elif self._followed:
            for followed in list(self._followed.values()):
                self._attend(followed)
        else:
            self._seek(self._you["offers"])

    def _watch(self, table: int) -> None:
        try:
            self._link.call("watch", table=table)
        except Refused as refusal:
            if refusal.kind == "NotFound":  # as when the server comes back with a new database
                log.warning("the server no longer has game %d", table)
                self._forget_game(table)
            raise
        self._watched.add(table)

    def _attend(self, followed: Followed) -> None:
        state, table, side = followed.state, followed.number, followed.side_of(self._link.name)
        if request := state.get("request"):
            self._link.call("answer", table=table, favour=request["favour"], agree=False)
        elif state["phase"] == "counting":
            self._count(followed, side)
        elif state["to_move"] == side and followed.position.forced_move is None:
            self._move(followed)
        if opponent(side) in state.get("away", ()):
            with suppress(Refused):  # until they have been away for long enough
                self._link.call("claim", table=table)

    def _move(self, followed: Followed) -> None:
        position, table = followed.position, followed.number
        try:
            if table != self._latest:
                self._latest = table
                self._player.new_game(self._seed + table)
            move = self._player.choose(position, followed.clocks(), "disputed" in followed.state)
            if move is not None and move != RESIGN:
                position.check(move)
        except MoyoError as error:  # a stranger's terms may cost it a game, but must not stop it
            log.warning("%s resigns game %d: %s", self._player.name, table, error)
            move = RESIGN
        if move is None or move == RESIGN:
            self._link.call("resign", table=table)
        else:
            name, number = self._game.move_name(move), position.move_number + 1
            self._link.call("play", table=table, move=name, number=number)

    def _count(self, followed: Followed, side: int) -> None:
        own, theirs = (followed.state["proposals"][each - 1] for each in (side, opponent(side)))
        if own is not None and theirs is None:
            return
        try:
            dead = self._player.dead_pieces(followed.position)
        except MoyoError as error:
            log.warning("%s has no say in the count: %s", self._player.name, error)
            dead = None
        if dead is not None:
            names = [self._game.point_name(point) for point in dead]
        elif theirs is not None or followed.seconds_quiet > _WAIT_FOR_A_COUNT:
            names = theirs["dead"] if theirs else []
        else:
            return
        self._link.call("propose", table=followed.number, dead=names, insist=True)

    def _seek(self, direct: list[Event]) -> None:
        errand = self._errand
        if wanted := next(filter(self._wants, [*direct, *self._lobby["offers"].values()]), None):
            self._lobby["offers"].pop(str(wanted["offer"]), None)
            self._link.call("accept", offer=wanted["offer"], password=errand.password or "")
        elif unwanted := next((each for each in direct if each["to"] == self._link.name), None):
            self._link.call("decline", offer=unwanted["offer"])
        elif not (errand.opponent or errand.tournament or direct):
            terms = {**errand.terms, "game": self._game.name}
            self._ask("challenge", terms=terms, side=errand.side, password=errand.password)

    def _wants(self, offer: Event) -> bool:
        errand, maker = self._errand, offer["from"]
        is_welcome = (
            maker.lower() == errand.opponent.lower() if errand.opponent else not errand.password
        )
        is_for_it = maker != self._link.name and offer["terms"]["game"] == self._game.name
        return is_welcome and is_for_it and not errand.tournament

    def _named_tournaments(self) -> list[Event]:
        """Finished ones may have had the same name."""
        name = (self._errand.tournament or "").lower()
        return [x for x in self._lobby["tournaments"].values() if x["name"].lower() == name]

    def _may_enter(self, entry: Event) -> bool:
        return entry["stage"] != "finished" and entry["tournament"] not in self._entered

    def _enter(self, entry: Event) -> None:
        if (game := entry["terms"]["game"]) != self._game.name:
            raise MoyoError(f"{entry['name']} is a tournament of {game}")
        self._ask("enter", tournament=entry["tournament"], password=self._errand.password or "")
        self._entered.add(entry["tournament"])
        self._has_news = True  # to enter again brings no event

    def _ask(self, call: str, **arguments: Any) -> None:
        """For what the user asked for. Unless the server is only busy, its refusal is final."""
        try:
            self._link.call(call, **arguments)
        except Refused as refusal:
            raise refusal if refusal.kind == "Busy" else MoyoError(str(refusal)) from None

    def _is_done(self) -> bool:
        own = (x for x in self._named_tournaments() if x["tournament"] in self._entered)
        return any(entry["stage"] == "finished" for entry in own) and not self._unsaved
