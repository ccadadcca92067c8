"""Round robins. A game begins as soon as both of its players are here, free and ready."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from moyo.blackboard.codec import pack, unpack
from moyo.errors import MoyoError
from moyo.games.base import FIRST, NOBODY, SECOND, Result
from moyo.games.game_type import GameType
from moyo.lab.matches.pairing import Fixture, round_robin, schedule
from moyo_apps.server.club import limits
from moyo_apps.server.club.archive import Sitter
from moyo_apps.server.club.limits import Allowances
from moyo_apps.server.club.members import Event, Member
from moyo_apps.server.club.seats import NetworkPlayer
from moyo_apps.server.club.table import Table
from moyo_apps.server.club.terms import Terms
from moyo_apps.server.replies import Busy, Forbidden, NotFound, log

if TYPE_CHECKING:
    from moyo_apps.server.club.club import Club

Points = tuple[float, float]  # of the first side and the second
_FINISHED_SHOWN = 20


class Plan(NamedTuple):
    name: str
    organiser: Sitter
    terms: Terms
    games: int  # for each pair of players, who change sides
    size: int | None = None  # with so many players, it starts by itself
    password: str | None = None  # its hash; needed to enter, and not to watch
    entrants: tuple[Sitter, ...] = ()
    withdrawn: tuple[int, ...] = ()  # as places among the entrants
    stage: str = "open"  # or running, or finished


@dataclass(eq=False)
class Tournament:
    number: int
    game: GameType
    plan: Plan
    unplayed: dict[int, Fixture] = field(default_factory=dict)
    playing: dict[int, Fixture] = field(default_factory=dict)  # by table
    scores: list[tuple[Fixture, Points]] = field(default_factory=list)
    ready: set[int] = field(default_factory=set)  # members' ids

    def draw(self) -> None:
        fixtures = schedule(round_robin(len(self.plan.entrants)), self.plan.games)
        self.unplayed = {fixture.number: fixture for fixture in fixtures}

    def place_of(self, member_id: int) -> int | None:
        """Among the entrants, if the member is still in it."""
        places = (at for at, each in enumerate(self.plan.entrants) if each.id == member_id)
        return next((at for at in places if at not in self.plan.withdrawn), None)

    def entry(self) -> Event:
        plan = self.plan
        return {
            "tournament": self.number,
            "name": plan.name,
            "organiser": plan.organiser.name,
            "terms": plan.terms.entry(self.game),
            "games": plan.games,
            "size": plan.size,
            "protected": plan.password is not None,
            "stage": plan.stage,
            "games_left": len(self.unplayed) + len(self.playing),
            "standings": self._standings(),
        }

    def _standings(self) -> list[Event]:
        """Ties go by Sonneborn-Berger: each opponent's total, times the points taken from them."""
        results: list[list[tuple[int, float]]] = [[] for _ in self.plan.entrants]
        for fixture, points in self.scores:
            first, second = fixture.seating
            results[first].append((second, points[0]))
            results[second].append((first, points[1]))
        totals = [sum(points for _, points in each) for each in results]
        rows: list[Event] = [
            {
                "name": entrant.name,
                "points": totals[place],
                "tiebreak": sum(totals[rival] * points for rival, points in results[place]),
                "played": len(results[place]),
                "ready": entrant.id in self.ready,
                "withdrawn": place in self.plan.withdrawn,
            }
            for place, entrant in enumerate(self.plan.entrants)
        ]
        return sorted(rows, key=lambda row: (-row["points"], -row["tiebreak"]))


def points_of(result: Result) -> Points:
    if result.winner == NOBODY:
        return (0.0, 0.0) if result.how == "abandonment" else (0.5, 0.5)
    return float(result.winner == FIRST), float(result.winner == SECOND)


class Tournaments:
    def __init__(self, club: "Club") -> None:
        self._club = club
        self.current: dict[int, Tournament] = {}
        self._finished: list[int] = []
        self._last = 0
        self._openers = Allowances(limits.TOURNAMENTS_FROM_AN_ADDRESS, "too many new tournaments")

    def restore(self) -> None:
        ledger = self._club.ledger
        for (number,) in ledger.query("SELECT id FROM tournaments ORDER BY id"):
            self._last = number
            try:
                with ledger.readable():
                    tournament = self._read(number)
            except MoyoError as error:  # such as a game whose plugin is not loaded
                log.warning("tournament %d is left out: %s", number, error)
            else:
                self._show(tournament)

    def _read(self, number: int) -> Tournament:
        query = self._club.ledger.query
        plan = unpack(query("SELECT content FROM tournaments WHERE id = ?", number)[0][0], Plan)
        tournament = Tournament(number, self._club.house.game_type(plan.terms.setup.game), plan)
        if plan.stage != "open":
            tournament.draw()
        rows = query("SELECT number, game, points FROM fixtures WHERE tournament = ?", number)
        for fixture, table, points in rows:
            if points:
                scored = unpack(points, Points)
                tournament.scores.append((tournament.unplayed.pop(fixture), scored))
            else:
                tournament.playing[table] = tournament.unplayed.pop(fixture)
        return tournament

    def get(self, number: int) -> Tournament:
        if number not in self.current:
            raise NotFound(f"no tournament {number} is open or running")
        return self.current[number]

    def of(self, member: Member) -> list[Tournament]:
        return [each for each in self.current.values() if each.place_of(member.id) is not None]

    def open(self, plan: Plan, address: str) -> int:
        if len(self.current) >= limits.TOURNAMENTS:
            raise Busy(f"{limits.TOURNAMENTS} tournaments are already open")
        if any(each.plan.name.lower() == plan.name.lower() for each in self.current.values()):
            raise MoyoError(f"a tournament is already called {plan.name}")
        own = sum(each.plan.organiser.id == plan.organiser.id for each in self.current.values())
        if own >= limits.OFFERS_OF_A_MEMBER:
            raise Busy(f"you already organise {own} tournaments")
        _check_size(plan, plan.size or 2)
        self._openers.take_unless_local(address)
        self._last += 1
        game = self._club.house.game_type(plan.terms.setup.game)
        self._change(Tournament(self._last, game, plan), plan)
        return self._last

    def enter(self, tournament: Tournament, member: Member) -> None:
        """The caller has checked any password."""
        plan = tournament.plan
        if tournament.place_of(member.id) is not None:
            return
        if plan.stage != "open":
            raise MoyoError("the tournament has already begun")
        _check_size(plan, len(plan.entrants) + 1)
        entrants = (*plan.entrants, Sitter(member.id, member.name, None))
        self._change(tournament, plan._replace(entrants=entrants))
        if len(entrants) == plan.size:
            self.start(tournament)

    def withdraw(self, tournament: Tournament, member: Member) -> None:
        """Once it has begun, the member's unplayed games are lost."""
        plan, place = tournament.plan, tournament.place_of(member.id)
        if place is None:
            raise NotFound(f"{member.name} is not in the tournament")
        if plan.stage == "open":
            others = plan.entrants[:place] + plan.entrants[place + 1 :]
            self._change(tournament, plan._replace(entrants=others))
            return
        self._change(tournament, plan._replace(withdrawn=(*plan.withdrawn, place)))
        for fixture in [each for each in tournament.unplayed.values() if place in each.pairing]:
            del tournament.unplayed[fixture.number]
            first, second = (float(seated != place) for seated in fixture.seating)
            self._score(tournament, fixture, None, (first, second))
        self._go_on(tournament)

    def start(self, tournament: Tournament) -> None:
        if tournament.plan.stage != "open":
            raise MoyoError("the tournament has already begun")
        if len(tournament.plan.entrants) < 2:
            raise MoyoError("a tournament needs two players")
        self._change(tournament, tournament.plan._replace(stage="running"))
        tournament.draw()
        self._go_on(tournament)

    def close(self, tournament: Tournament) -> None:
        """Games in progress are played out, but no longer count."""
        self._change(tournament, tournament.plan._replace(stage="finished"))

    def do_without(self, member: Member) -> None:
        """One who will not be back."""
        for tournament in self.of(member):
            place, unplayed = tournament.place_of(member.id), tournament.unplayed.values()
            if tournament.plan.stage == "open" or any(place in each.pairing for each in unplayed):
                self.withdraw(tournament, member)
        for tournament in list(self.current.values()):
            plan = tournament.plan
            if plan.organiser.id == member.id and plan.stage == "open" and not plan.size:
                self.close(tournament)

    def tidy(self) -> None:
        """Close those that everybody has deserted."""
        club = self._club
        for tournament in list(self.current.values()):
            plan = tournament.plan
            members = (club.accounts.by_id.get(x.id) for x in (plan.organiser, *plan.entrants))
            absences = [member.seconds_away for member in members if member]
            if min([club.seconds_open, *absences]) > limits.DESERTION:
                self.close(tournament)

    def mark_ready(self, tournament: Tournament, member: Member, is_ready: bool) -> None:
        if tournament.place_of(member.id) is None:
            raise Forbidden("you are not in this tournament")
        (tournament.ready.add if is_ready else tournament.ready.discard)(member.id)
        self._go_on(tournament)

    def record(self, table: Table, result: Result) -> None:
        if tournament := self.current.get(table.card.tournament or 0):
            fixture = tournament.playing.pop(table.number)
            self._score(tournament, fixture, table.number, points_of(result))
            self._go_on(tournament)

    def pair(self, member: Member) -> None:
        """Now that this member is here, or free."""
        for tournament in self.of(member):
            self._go_on(tournament)

    def _go_on(self, tournament: Tournament) -> None:
        if tournament.plan.stage == "running" and not (tournament.unplayed or tournament.playing):
            self.close(tournament)
            return
        free = self._free_players(tournament)
        for fixture in list(tournament.unplayed.values()):
            if len(free) < 2 or len(self._club.live) >= limits.TABLES:
                break
            if all(place in free for place in fixture.pairing):
                self._begin(tournament, fixture, [free.pop(place) for place in fixture.seating])
        self._show(tournament)

    def _free_players(self, tournament: Tournament) -> dict[int, Member]:
        members = (self._club.accounts.by_id.get(each.id) for each in tournament.plan.entrants)
        return {
            place: member
            for place, member in enumerate(members)
            if member and member.visitors and not member.tables
            if place not in tournament.plan.withdrawn
            if member.is_bot or member.id in tournament.ready
        }

    def _begin(self, tournament: Tournament, fixture: Fixture, members: list[Member]) -> None:
        players = [NetworkPlayer(member) for member in members]
        table = self._club.begin(tournament.plan.terms, players, tournament=tournament.number)
        tournament.ready -= {member.id for member in members}
        tournament.playing[table.number] = tournament.unplayed.pop(fixture.number)
        self._save_fixture(tournament, fixture, table.number, None)

    def _score(
        self, tournament: Tournament, fixture: Fixture, table: int | None, points: Points
    ) -> None:
        tournament.scores.append((fixture, points))
        self._save_fixture(tournament, fixture, table, pack(points))

    def _save_fixture(
        self, tournament: Tournament, fixture: Fixture, table: int | None, points: bytes | None
    ) -> None:
        row = (tournament.number, fixture.number, table, points)
        self._club.ledger.write("INSERT OR REPLACE INTO fixtures VALUES (?, ?, ?, ?)", *row)

    def _change(self, tournament: Tournament, plan: Plan) -> None:
        tournament.plan, row = plan, (tournament.number, pack(plan))
        self._club.ledger.write("INSERT OR REPLACE INTO tournaments VALUES (?, ?)", *row)
        self._show(tournament)

    def _show(self, tournament: Tournament) -> None:
        number, lobby = tournament.number, self._club.lobby
        lobby.post("tournaments", number, tournament.entry)
        if tournament.plan.stage != "finished":
            self.current[number] = tournament
        elif number not in self._finished:
            self.current.pop(number, None)
            self._finished.append(number)
            if len(self._finished) > _FINISHED_SHOWN:
                lobby.post("tournaments", self._finished.pop(0), None)


def _check_size(plan: Plan, players: int) -> None:
    games = players * (players - 1) // 2 * plan.games
    if players > limits.TOURNAMENT_PLAYERS or games > limits.TOURNAMENT_GAMES:
        raise MoyoError(
            f"a tournament has at most {limits.TOURNAMENT_PLAYERS} players "
            f"and {limits.TOURNAMENT_GAMES:,} games"
        )
