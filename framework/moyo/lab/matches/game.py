"""One game of a match: playing it in a worker, counting it, and writing its record."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from moyo.errors import MoyoError
from moyo.games.base import FIRST, NOBODY, SECOND, Position, Result, Setup, Step, opponent
from moyo.games.game_type import GameType
from moyo.lab.executor import Failure, allow
from moyo.lab.matches.entrants import Entrant
from moyo.lab.matches.openings import Opening, game_fingerprint
from moyo.lab.matches.pairing import Fixture
from moyo.lab.matches.seats import Blame, Disagreement, Mishap, Seat
from moyo.play.clocks import TimeControl
from moyo.play.players import Clocks, Player
from moyo.play.recorded_time import note_control
from moyo.play.referee import Referee
from moyo.play.tree import GameTree, record_of

DISAGREEMENT = "disagreement"  # over the rules, as the ending of a game that nobody wins

_ENDINGS = {
    "count": "on the count",
    "resignation": "by resignation",
    "time": "on time",
    "move limit": "at the limit on a game's length",
    "no moves": "as the other side had no move",
}


class Conditions(NamedTuple):
    """What all the games of a match share."""

    setup: Setup
    seed: int
    control: TimeControl | None
    timeout: float | None
    counter: Entrant  # who says which pieces are dead ...
    is_referee: bool  # ... in every game, and not only where the players do not agree


class Job(NamedTuple):
    fixture: Fixture
    players: tuple[Entrant, Entrant]  # by side
    opening: Opening
    conditions: Conditions

    @property
    def game(self) -> GameType:
        return self.players[0].lineup.registry.game


@dataclass
class Outcome:
    """What a match keeps of a game, beside its record."""

    number: int
    round: int
    seating: Sequence[int]  # the players, by side
    winner: int = NOBODY  # a side
    result: str = ""  # as in B+3.5
    ending: str = ""  # a Result's `how`, a Mishap or DISAGREEMENT
    remark: str = ""  # in words, how it ended
    disputed: list[int] = field(default_factory=list)  # pieces whose life was not agreed
    dead: list[int] = field(default_factory=list)
    moves: Sequence[int] = (0, 0)  # by side, after the opening
    seconds: Sequence[float] = (0.0, 0.0)
    fingerprint: int | None = None  # None if the game is void
    repeats: int | None = None  # the number of an earlier game that went the same way

    @property
    def failed(self) -> bool:
        """Whether it was forfeited, or else void."""
        return self.ending in tuple(Mishap)

    @property
    def disagreed(self) -> bool:
        return self.ending == DISAGREEMENT

    @property
    def incident(self) -> str:
        """What kind of attention the game needs, if any."""
        return self.ending if self.failed or self.disagreed else "dispute" * bool(self.disputed)


class _Note(NamedTuple):
    """Sent before each request to a player, so that a lost worker loses no move."""

    side: int  # who is at work; NOBODY for whoever counts
    step: Step | None  # made since the last note
    time_left: tuple[float, int] | None


class _Adjudicator(Player):
    def __init__(self, seats: Sequence[Seat], counter: Seat, is_referee: bool) -> None:
        self.name, self._seats, self._counter = counter.name, seats, counter
        self._is_referee = is_referee
        self.disputed: frozenset[int] = frozenset()
        self.consulted = False
        self.score: Result | None = None  # from a referee that counts, but names no pieces

    def choose(self, position: Position, clocks: Clocks, clean_up: bool) -> None:
        raise NotImplementedError

    def dead_pieces(self, position: Position) -> frozenset[int]:
        views = [seat.dead_pieces(position) for seat in self._seats]
        if not self._is_referee and views[0] is not None and views[0] == views[1]:
            return views[0]
        self.consulted = True
        if (final := self._counter.dead_pieces(position)) is None:
            self.score = self._counter.final_score(position)
            if self.score is None:
                raise MoyoError(f"{self.name} cannot count a game; name a referee that can")
            return frozenset()
        given = [view for view in views if view is not None]
        self.disputed = frozenset().union(*(view ^ final for view in given))
        return final


def play(job: Job) -> tuple[Outcome, str]:
    """The game's outcome, and the text of its record."""
    conditions, tree = job.conditions, _opened(job)
    noted = tree.node

    def watch(side: int, seconds: float) -> None:
        nonlocal noted
        step, noted = tree.node.step if tree.node is not noted else None, tree.node
        allow(seconds, _Note(int(side), step, tree.node.time_left))

    def seat(entrant: Entrant, side: int) -> Seat:
        mixed = hashlib.blake2b(repr((conditions.seed, job.fixture.number, side)).encode())
        timeout = conditions.timeout if side != NOBODY or conditions.is_referee else None
        return Seat(entrant, side, int.from_bytes(mixed.digest()[:4]), timeout, watch)

    seats = (seat(job.players[0], FIRST), seat(job.players[1], SECOND))
    judge = _Adjudicator(seats, seat(conditions.counter, NOBODY), conditions.is_referee)
    referee = Referee(tree, {each.side: each for each in seats}, conditions.control, judge)
    try:
        result = referee.play_out()
        if judge.score:
            tree.finish(result := judge.score)
        outcome = _decided(job, tree, result, referee.dead, judge)
    except Blame as blame:
        outcome = _forfeited(job, tree, blame)
    except Disagreement as disagreement:
        outcome = _disagreed(job, tree, disagreement)
    outcome.moves = [each.moves for each in seats]
    outcome.seconds = [each.seconds for each in seats]
    return _written(job, tree, outcome)


def salvage(job: Job, failure: Failure) -> tuple[Outcome, str]:
    """The same, for a game whose worker was lost. The player that was at work is to blame."""
    if not failure.notes:
        raise MoyoError(f"game {job.fixture.number}: {failure.message}\n{failure.details}".strip())
    tree = _opened(job)
    for note in failure.notes:
        if note.step is not None:
            tree.add(note.step, time_left=note.time_left)
    mishap = Mishap.HANG if failure.kind == "timeout" else Mishap.CRASH
    blame = Blame(failure.notes[-1].side, mishap, failure.message)
    return _written(job, tree, _forfeited(job, tree, blame))


def _opened(job: Job) -> GameTree:
    record = record_of(job.conditions.setup, list(job.opening))
    return GameTree(job.game, replace(record, players=(job.players[0].name, job.players[1].name)))


def _blank(job: Job) -> Outcome:
    return Outcome(job.fixture.number, job.fixture.round, job.fixture.seating)


def _who(job: Job, side: int) -> str:
    return f"{job.players[side - FIRST].name} ({job.game.side_name(side)})"


def _decided(
    job: Job, tree: GameTree, result: Result, dead: frozenset[int], judge: _Adjudicator
) -> Outcome:
    how = _ENDINGS.get(result.how, f"by {result.how}")
    if result.how == "count" and result.margin is None:  # there was nothing to count
        how = "on the board"
    remark = f"{_who(job, result.winner)} won {how}." if result.winner else f"A draw {how}."
    if dead:
        remark += f" Dead: {' '.join(map(job.game.point_name, sorted(dead)))}."
    if judge.consulted:
        remark += f" Counted by {judge.name}"
        remark += ", and not every player agreed." if judge.disputed else "."
    mark = game_fingerprint(job.game, tree.position, len(job.opening), job.fixture.seating)
    outcome = replace(_blank(job), ending=result.how, remark=remark, fingerprint=mark)
    return replace(outcome, dead=sorted(map(int, dead)), disputed=sorted(map(int, judge.disputed)))


def _forfeited(job: Job, tree: GameTree, blame: Blame) -> Outcome:
    mark = None
    if blame.side == NOBODY:
        tree.finish(Result(NOBODY, how="forfeit"))  # which a record shows as void
        remark = f"Not counted, after a {blame.mishap} of {job.conditions.counter.name}: {blame}"
    else:
        tree.finish(Result(opponent(blame.side), how="forfeit"))
        move = tree.position.move_number + 1
        remark = f"{_who(job, blame.side)} forfeited at move {move} ({blame.mishap}): {blame}"
        how = (job.fixture.seating, int(blame.side), blame.mishap.value)
        mark = game_fingerprint(job.game, tree.position, len(job.opening), *how)
    return replace(_blank(job), ending=blame.mishap.value, remark=remark, fingerprint=mark)


def _disagreed(job: Job, tree: GameTree, disagreement: Disagreement) -> Outcome:
    tree.finish(Result(NOBODY, how=DISAGREEMENT))
    remark = (
        f"No result: {_who(job, disagreement.side)} and Moyo disagree over the rules after move "
        f"{tree.position.move_number}: {disagreement}."
    )
    return replace(_blank(job), ending=DISAGREEMENT, remark=remark)


def _written(job: Job, tree: GameTree, outcome: Outcome) -> tuple[Outcome, str]:
    record, game, control = tree.record, job.game, job.conditions.control
    assert record.result is not None
    outcome.winner, outcome.result = int(record.result.winner), game.result_text(record.result)
    lines = [outcome.remark, f"The first {len(job.opening)} steps are the set opening."]
    for index, player in enumerate(job.players):
        line = f"{_who(job, FIRST + index)}: {player.command or player.text}; {pace(player)}"
        if moves := outcome.moves[index]:
            line += f"; took {outcome.seconds[index] / moves:.4f} s a move"
        lines.append(line)
    record.root.comment = "\n".join(lines)
    tree.node.comment = tree.node.comment or outcome.remark
    details = {
        "GN": f"Game {outcome.number}",
        "RO": str(outcome.round + 1),
        "DT": date.today().isoformat(),
    }
    record.root.extras |= {name: [value] for name, value in details.items()}
    if control:
        note_control(record, control)
    return outcome, game.write(record)


def pace(player: Entrant) -> str:
    limits = [f"{player.time:g} s"] if player.time else []
    limits += [f"{player.visits} visits"] if player.visits and not player.command else []
    return f"{' or '.join(limits)} a move" if limits else "no limit for a move"
