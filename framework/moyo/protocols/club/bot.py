"""A player at a game server: it finds games, plays them, and outlasts a lost connection."""

import logging
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from moyo.errors import MoyoError
from moyo.games.base import RESIGN, opponent
from moyo.games.game_type import GameType
from moyo.play.engine import fresh_seed
from moyo.play.players import Player
from moyo.protocols.club.followed import Followed
from moyo.protocols.club.link import Disconnected, Event, Link, Refused

log = logging.getLogger("moyo")

_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 10.0  # seconds, between tries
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
        self._followed: dict[int, Followed] = {}
        self._entered: int | None = None  # the tournament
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
                    del self._followed[over.number]
                    self._watched.discard(over.number)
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

    def _forget_session(self) -> None:
        self._you: Event | None = None
        self._lobby: dict[str, dict[str, Event]] = {"offers": {}, "tournaments": {}}
        self._watched: set[int] = set()
        self._has_news = self._is_in_lobby = False

    def _reconnect(self) -> None:
        pause = _FIRST_PAUSE
        while True:
            time.sleep(pause)
            try:
                self._link.connect()
            except Disconnected:
                pause = min(2 * pause, _LONGEST_PAUSE)
            else:
                self._forget_session()
                return

    def _listen(self) -> None:
        """Wait for something to happen, unless it has, and then take in all that has."""
        timeout, self._has_news = 0 if self._has_news else None, False
        while event := self._link.event(timeout):
            timeout, kind = 0, event["event"]
            if kind == "you":
                self._you = event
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
        own = {x["table"] for x in self._you["tables"] if x["terms"]["game"] == self._game.name}
        if unwatched := (own | self._followed.keys()) - self._watched:
            self._link.call("watch", table=min(unwatched))
            self._watched.add(min(unwatched))
        elif self._followed:
            for followed in list(self._followed.values()):
                self._attend(followed)
        elif not own:
            self._seek(self._you["offers"])

    def _attend(self, followed: Followed) -> None:
        state, table, side = followed.state, followed.number, followed.side_of(self._link.name)
        if request := state.get("request"):
            self._link.call("answer", table=table, favour=request["favour"], agree=False)
        elif state["phase"] == "counting":
            self._count(followed, side)
        elif state["to_move"] == side and followed.position.forced_move is None:
            self._move(followed)

    def _move(self, followed: Followed) -> None:
        position, table = followed.position, followed.number
        if table != self._latest:
            self._latest = table
            self._player.new_game(self._seed + table)
        move = self._player.choose(position, followed.clocks(), "disputed" in followed.state)
        if move not in (None, RESIGN) and move not in position.legal_moves():
            log.warning("%s chose an illegal move in game %d, so resigns", self._player.name, table)
            move = RESIGN
        if move is None or move == RESIGN:
            self._link.call("resign", table=table)
        else:
            name, number = self._game.move_name(move), position.move_number + 1
            self._link.call("play", table=table, move=name, number=number)

    def _count(self, followed: Followed, side: int) -> None:
        own, theirs = (followed.state["proposals"][each - 1] for each in (side, opponent(side)))
        if own is None or theirs is not None:
            dead = self._player.dead_pieces(followed.position)
            if dead is not None or theirs is not None:  # with no view, it takes the other side's
                names = theirs["dead"] if dead is None else list(map(self._game.point_name, dead))
                self._link.call("propose", table=followed.number, dead=names, insist=True)

    def _seek(self, direct: list[Event]) -> None:
        errand = self._errand
        if (errand.opponent or errand.tournament) and not self._is_in_lobby:
            self._link.call("lobby")
            self._is_in_lobby = True
        elif errand.tournament:
            self._enter(errand.tournament)
        elif wanted := next(filter(self._wants, [*direct, *self._lobby["offers"].values()]), None):
            self._lobby["offers"].pop(str(wanted["offer"]), None)
            self._link.call("accept", offer=wanted["offer"], password=errand.password or "")
        elif unwanted := next((each for each in direct if each["to"] == self._link.name), None):
            self._link.call("decline", offer=unwanted["offer"])
        elif not (errand.opponent or direct):
            terms = {**errand.terms, "game": self._game.name}
            self._ask("challenge", terms=terms, side=errand.side, password=errand.password)

    def _wants(self, offer: Event) -> bool:
        errand, maker = self._errand, offer["from"]
        is_welcome = (
            maker.lower() == errand.opponent.lower() if errand.opponent else not errand.password
        )
        is_for_it = maker != self._link.name and offer["terms"]["game"] == self._game.name
        return is_welcome and is_for_it

    def _enter(self, name: str) -> None:
        for entry in self._lobby["tournaments"].values():
            is_it = entry["name"].lower() == name.lower() and entry["stage"] != "finished"
            if is_it and self._entered is None:
                if (game := entry["terms"]["game"]) != self._game.name:
                    raise MoyoError(f"{entry['name']} is a tournament of {game}")
                self._ask(
                    "enter", tournament=entry["tournament"], password=self._errand.password or ""
                )
                self._entered = entry["tournament"]

    def _ask(self, call: str, **arguments: Any) -> None:
        """For what the user asked for. Unless the server is only busy, its refusal is final."""
        try:
            self._link.call(call, **arguments)
        except Refused as refusal:
            raise refusal if refusal.kind == "Busy" else MoyoError(str(refusal)) from None

    def _is_done(self) -> bool:
        entry = self._lobby["tournaments"].get(str(self._entered))
        is_playing = self._followed or (self._you and self._you["tables"])
        return bool(entry and entry["stage"] == "finished" and not is_playing)
