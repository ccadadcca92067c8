"""Fights over several chains at once: double threats, and runs of threats that end in a capture.

A threat is a move after which one of the victims can be captured. It wins if, after each way of
saving that chain, some victim can still be captured, at once or after further threats.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from moyo.games.base import Move, Point, opponent
from moyo.games.go import EMPTY, PASS, Board, Certainty, Chains, Outcome
from moyo.games.go.footprint import for_kernel
from moyo.games.go.types.chains import Chain
from moyo.games.go.types.tactics import Combination, DoubleReading, DoubleThreat, Fight
from moyo_helpers.go.tactics import capture
from moyo_helpers.go.tactics.candidates import MOST_LIBERTIES
from moyo_helpers.go.tactics.chains import find_chains
from moyo_helpers.go.tactics.plain import counter_captures
from moyo_helpers.go.tactics.reader import owner_of

_MOST_THREATS = 4  # in a row
_SHORT = 3  # liberties of a chain that a threat is played on


class _Care(NamedTuple):
    """For each of the many small readings."""

    nodes: int
    reach: capture.Reach
    liberties: int  # of a chain that is worth reading, at most


_IN_PLAY = _Care(100, capture.IN_PLAY, _SHORT)
_ON_DEMAND = _Care(400, capture.Reach(quiet_moves=6, safe_liberties=6, haste=0.3), _SHORT + 1)


class _Run(NamedTuple):
    line: tuple[int, ...]
    prize: int  # the stones that it is sure to take


class _Hunt:
    def __init__(self, victims: Iterable[int], colour: int, readings: int, care: _Care) -> None:
        self.victims, self.colour, self.care = frozenset(victims), colour, care
        self.readings_left = readings
        self._captures: dict[tuple[bytes, int | None, int], Move | None] = {}

    def capture(self, board: Board, stone: int) -> Move | None:
        """The move that captures a chain outright."""
        # Not the view's stones, which would put the whole board in the footprint. The boards of a
        # hunt differ only by its own moves, and those are marked.
        seen, _ = for_kernel(board)
        key = seen.stones, seen.ko, stone
        if key not in self._captures:
            self.readings_left -= 1
            reading = capture.attack(board, stone, self.care.nodes, *self.care.reach)
            self._captures[key] = reading.move if reading.outcome == Outcome.WORKS else None
        return self._captures[key]

    def near(self, board: Board, moves: Iterable[int]) -> dict[Point, frozenset[Point]]:
        """The victims with few liberties that lie within two steps of the moves, with those."""
        close = {point for move in moves for point in (move, *board.neighbours(move))}
        around = {p for point in close for p in board.neighbours(point) if board[p] == self.colour}
        found = {}
        while around:
            chain = board.chain(min(around))
            around -= chain
            liberties = board.liberties(min(chain))
            if chain & self.victims and len(liberties) <= self.care.liberties:
                found[min(chain)] = liberties
        return found

    def defences(self, board: Board, stones: Iterable[int]) -> Iterator[tuple[int, Board]]:
        """Each likely way to save any of the chains, and the board after it."""
        moves: list[int | None] = []
        for stone in stones:
            moves.append(capture.defend(board, stone, self.care.nodes, *self.care.reach).move)
            moves.append(self.capture(board, stone))
            moves += counter_captures(board, stone) + sorted(board.liberties(stone))
        for move in dict.fromkeys(moves):
            if move and (after := board.with_stone(move, self.colour)):
                yield move, after

    def threat(self, board: Board, line: tuple[int, ...], threats: int) -> _Run | None:
        """A run that wins after the last move of `line`, which the attacker is about to play."""
        move, attacker = line[-1], opponent(self.colour)
        if self.readings_left <= 0 or not (after := board.with_stone(move, attacker)):
            return None
        threatened = [stone for stone in self.near(after, [move]) if self.capture(after, stone)]
        if not threatened:
            return None
        longest, prize = line, max(len(after.chain(stone)) for stone in threatened)
        for reply, answered in self.defences(after, threatened):
            if (won := self.attack(answered, (*line, reply), threats - 1)) is None:
                return None
            longest, prize = max(longest, won.line, key=len), min(prize, won.prize)
        return _Run(longest, prize)

    def attack(self, board: Board, line: tuple[int, ...], threats: int) -> _Run | None:
        near = self.near(board, line)
        for stone in near:
            if move := self.capture(board, stone):
                return _Run((*line, move), len(board.chain(stone)))
        moves = _moves_on(each for each in near.values() if len(each) <= _SHORT) if threats else []
        wins = (self.threat(board, (*line, move), threats) for move in moves)
        return next(filter(None, wins), None)

    def first_threat(self, board: Board, moves: Sequence[int]) -> _Run | None:
        """The shortest run of threats that begins with one of the moves."""
        tries = ((move, threats) for threats in range(1, _MOST_THREATS + 1) for move in moves)
        return next(filter(None, (self.threat(board, (move,), n) for move, n in tries)), None)

    @property
    def certainty(self) -> Certainty:
        return Certainty.ESTIMATED if self.readings_left > 0 else Certainty.UNKNOWN


def _moves_on(chains: Iterable[Collection[Point]]) -> list[Point]:
    """Given each chain's liberties: all of them, ataris first."""
    return list(dict.fromkeys(move for each in sorted(chains, key=len) for move in sorted(each)))


def double_threats(chains: Chains, fights: Sequence[Fight]) -> Iterator[DoubleThreat]:
    """Those worth reading, by move: an atari that also takes a liberty from another weak chain."""
    falling = {fight.stones for fight in fights}
    weak = [each for each in chains if len(each.liberties) <= _SHORT and each.stones not in falling]
    found = {}
    for one in (chain for chain in weak if len(chain.liberties) == 2):
        for other in weak:
            for move in one.liberties:
                if move in other.liberties and other.colour == one.colour and other is not one:
                    smaller, larger = sorted((one.stones, other.stones), key=lambda s: (len(s), s))
                    is_double = len(other.liberties) == 2
                    threat = DoubleThreat(one.colour, move, (smaller, larger), is_double)
                    if is_double or (move, one.colour) not in found:
                        found[move, one.colour] = threat
    return (found[key] for key in sorted(found))


def wins_either(view: Board, move: int, stone: int, other: int, readings: int) -> bool:
    """Whether this move captures one of the two chains, as suits play."""
    hunt = _Hunt((stone, other), view[stone], readings, _IN_PLAY)
    return hunt.threat(view, (move,), 1) is not None


def attack_either(view: Board, stone: int, other: int, nodes: int, readings: int) -> DoubleReading:
    hunt = _Hunt((stone, other), owner_of(view, stone, other), readings, _ON_DEMAND)
    alone = [capture.attack(view, each, nodes, *capture.ON_DEMAND) for each in (stone, other)]
    best = max(alone, key=lambda reading: reading.outcome.thirds)
    if best.outcome == Outcome.WORKS:
        return DoubleReading(best.outcome, best.move, best.certainty)
    moves = sorted(view.liberties(stone) | view.liberties(other))
    if run := hunt.first_threat(view, moves):
        return DoubleReading(Outcome.WORKS, Move(run.line[0]))
    certainty = min(hunt.certainty, *(reading.certainty for reading in alone))
    return DoubleReading(best.outcome, best.move, certainty)


def defend_both(view: Board, stone: int, other: int, nodes: int, readings: int) -> DoubleReading:
    hunt = _Hunt((stone, other), owner_of(view, stone, other), readings, _ON_DEMAND)
    best, certainty = DoubleReading(Outcome.FAILS), Certainty.ESTIMATED
    for move, after in [(PASS, view), *hunt.defences(view, (stone, other))]:
        attack = attack_either(after, stone, other, nodes, readings)
        if not attack.outcome:
            return DoubleReading(Outcome.WORKS, Move(move), attack.certainty)
        certainty = min(certainty, attack.certainty)
        if attack.outcome.is_ko and best.outcome != Outcome.GOOD_KO:
            best = DoubleReading(attack.outcome.for_opponent, Move(move))
    return best._replace(certainty=certainty)


def combination(view: Board, attacker: int, readings: int) -> Combination:
    """The run that takes most, of the enemy chains that cannot be captured directly."""
    hunt = _Hunt((), opponent(attacker), readings, _ON_DEMAND)
    safe = [
        chain
        for chain in find_chains(view)
        if chain.colour == hunt.colour
        and not capture.attack(view, chain.anchor, _ON_DEMAND.nodes, *_ON_DEMAND.reach).outcome
    ]
    best = _Run((), 0)
    while safe := [chain for chain in safe if len(chain.stones) > best.prize]:
        hunt.victims = frozenset(chain.anchor for chain in safe)
        if not (run := hunt.first_threat(view, _first_moves(view, safe))):
            break
        best = run
    if best.line:
        return Combination(Move(best.line[0]), tuple(map(Move, best.line)))
    return Combination(Move(PASS), (), hunt.certainty)


def _first_moves(view: Board, victims: Sequence[Chain]) -> list[Point]:
    """Their liberties, and then the points that might net one with only two."""
    moves = _moves_on(each.liberties for each in victims if len(each.liberties) < MOST_LIBERTIES)
    ways_out = (point for each in victims if len(each.liberties) == 2 for point in each.liberties)
    nets = [point for way in ways_out for point in view.neighbours(way) if view[point] == EMPTY]
    return list(dict.fromkeys(moves + nets))
