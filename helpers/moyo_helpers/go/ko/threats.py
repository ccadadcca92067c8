"""Ko threats: moves that achieve nothing yet, but capture, save, kill or cut with one more.

The lower modules say where to look. Each threat is then read, with its follow-up.
"""

from collections.abc import Iterator

from moyo import Memo
from moyo.games.base import Point, opponent
from moyo.games.go import (
    EMPTY,
    Aim,
    Board,
    Bond,
    Certainty,
    Chains,
    Connection,
    LifeAndDeath,
    Outcome,
    Reading,
    Tactics,
    Threat,
)
from moyo.games.go.readings import POINTS_PER_STONE
from moyo.games.go.types.life_and_death import Status
from moyo_helpers.go.board_patches.stones import Stones
from moyo_helpers.go.life_and_death import reading as life_reading
from moyo_helpers.go.life_and_death.frame import Frame, frame_of
from moyo_helpers.go.life_and_death.rules import ATTACKER, DEFENDER
from moyo_helpers.go.point_sets.sets import members, near, parts, set_of
from moyo_helpers.go.tactics import capture

Moves = tuple[Point, Point]  # a threat and its follow-up

_THREATENED_LIBERTIES = 3  # a chain with more is not caught by two moves
_CRAMPED = 8  # liberties; nor is a group with more likely to be
_FEWEST_CUT_OFF = 2  # stones
_LARGEST_CUT = 12.0  # points; a cut takes no stone, so it counts one for each, up to this
_FEWEST_IN_A_GROUP, _TRIES_IN_A_GROUP = 4, 5  # stones, and moves


def of_capture(
    board: Board, chains: Chains, tactics: Tactics, memo: Memo, nodes: int
) -> Iterator[Threat]:
    """Against chains that are safe, and for chains that are lost."""
    for _colour, stones, liberties in chains:
        if len(liberties) <= _THREATENED_LIBERTIES:
            fight = tactics.at(stones[0])
            if fight and fight.defence.outcome:
                continue
            reader, aim = (_to_save, Aim.SAVE) if fight else (_to_capture, Aim.CAPTURE)
            if moves := memo.read(reader, board, stones[0], nodes):
                yield Threat(moves[0], POINTS_PER_STONE * len(stones), aim, stones, moves[1])


def of_life(board: Board, life: LifeAndDeath, memo: Memo, nodes: int) -> Iterator[Threat]:
    """Against groups that only just live, and for groups that only just die."""
    stones = Stones.of(board)
    for fate in life.fates:
        is_settled = fate.status in (Status.ALIVE, Status.SEKI, Status.DEAD)
        is_cramped = stones.liberties(set_of(fate.stones)).bit_count() <= _CRAMPED
        if is_settled and is_cramped and len(fate.stones) >= _FEWEST_IN_A_GROUP:
            side, aim = (DEFENDER, Aim.SAVE) if fate.status is Status.DEAD else (ATTACKER, Aim.KILL)
            failure = fate.defence if side == DEFENDER else fate.attack
            frame = bytes(frame_of(board, fate.stones))
            if moves := memo.read(_to_turn, board, frame, side, failure.line[:1], nodes):
                yield Threat(moves[0], fate.worth, aim, fate.stones, moves[1])


def of_cut(
    board: Board, chains: Chains, connection: Connection, memo: Memo, nodes: int
) -> Iterator[Threat]:
    """Against a chain's only link."""
    links = [link.ends for link in connection.links if link.status is Bond.CONNECTED]
    ends = [end for link in links for end in link]
    for link in links:
        sizes = (
            len(chain.stones) for end in link if ends.count(end) == 1 and (chain := chains.at(end))
        )
        size = min(sizes, default=0)
        if size >= _FEWEST_CUT_OFF and (moves := memo.read(_to_cut, board, *link, nodes)):
            yield Threat(moves[0], min(size, _LARGEST_CUT), Aim.CUT, link, moves[1])


# Readers.


def _to_capture(view: Board, stone: Point, nodes: int) -> Moves | None:
    for move, after in _tries(view, view.liberties(stone), opponent(view[stone])):
        if after[stone] != EMPTY and (
            follow_up := _success(capture.attack(after, stone, nodes, *capture.IN_PLAY))
        ):
            return move, follow_up
    return None


def _to_save(view: Board, stone: Point, nodes: int) -> Moves | None:
    """The follow-up must capture or connect, since a few more liberties would not make it live."""
    owner, chain = view[stone], view.chain(stone)
    points = set(view.liberties(stone))
    foes = {p for each in chain for p in view.neighbours(each) if view[p] == opponent(owner)}
    for liberties in map(view.liberties, foes):
        points |= liberties if len(liberties) <= 2 else set()
    for move, after in _tries(view, frozenset(points), owner):
        follow_up = _success(capture.defend(after, stone, nodes, *capture.IN_PLAY))
        if follow_up and (end := after.with_stone(follow_up, owner)):
            own = chain | {move, follow_up}
            if any(end[foe] == EMPTY for foe in sorted(foes)) or end.chain(stone) - own:
                return move, follow_up
    return None


def _to_cut(view: Board, one: Point, other: Point, nodes: int) -> Moves | None:
    """A push at one of two connecting points, or a peep at the only one."""
    cutter, shared = opponent(view[one]), view.liberties(one) & view.liberties(other)
    for cut in sorted(shared) if len(shared) <= 2 else ():
        peeps = shared - {cut} or frozenset(p for p in view.neighbours(cut) if view[p] == EMPTY)
        for move, after in _tries(view, peeps, cutter):
            if end := after.with_stone(cut, cutter):
                attacks = (
                    capture.attack(end, stone, nodes, *capture.IN_PLAY) for stone in (cut, move)
                )
                if not any(attack.outcome for attack in attacks):
                    return move, cut
    return None


def _to_turn(
    _view: Board, content: bytes, side: int, hints: tuple[int, ...], nodes: int
) -> Moves | None:
    """A move in a group's frame, after which the same side could change its fate."""
    frame = Frame.from_bytes(content)
    roomy = sorted(
        members(near(frame.key) & frame.empty),
        key=lambda p: -(near(1 << p) & frame.empty).bit_count(),
    )
    for move in list(dict.fromkeys([*hints, *roomy]))[:_TRIES_IN_A_GROUP]:
        stone, victims = 1 << move, frame.foe if side == DEFENDER else frame.own
        space = (frame.empty | frame.air) & ~stone
        is_quiet = all(near(chain) & space for chain in parts(victims, near(stone)))
        if stone & frame.empty and near(stone) & space and is_quiet:
            own, foe = (
                (frame.own | stone, frame.foe)
                if side == DEFENDER
                else (frame.own, frame.foe | stone)
            )
            reading = life_reading.estimate(frame._replace(own=own, foe=foe, ko=0), side, nodes)
            if follow_up := _success(reading):
                return Point(move), follow_up
    return None


def _tries(view: Board, points: frozenset[Point], side: int) -> list[tuple[Point, Board]]:
    """The legal ones but suicides, with their boards. Those that throw a stone away come last."""
    tries = [(move, after) for move in sorted(points) if (after := view.with_stone(move, side))]
    return sorted(tries, key=lambda each: len(each[1].liberties(each[0])) < 2)


def _success(reading: Reading) -> Point | None:
    works = reading.outcome is Outcome.WORKS and reading.certainty is not Certainty.UNKNOWN
    return Point(reading.move) if works and reading.move else None
