"""The whole result: the ko that matters most, the threats, and the answer to the last one."""

from collections.abc import Iterator
from typing import NamedTuple

from moyo import Memo, RatedMove
from moyo.games.base import opponent
from moyo.games.go import (
    BLACK,
    WHITE,
    Aim,
    Board,
    Chains,
    Connection,
    KoFight,
    LifeAndDeath,
    Safety,
    Semeai,
    Tactics,
    Threat,
)
from moyo.games.go.types.ko import LEAST_VALUE, Ko, kos_on
from moyo.games.go.types.safety import Status
from moyo_helpers.go.ko import threats
from moyo_helpers.go.ko.stakes import read_ko, valued
from moyo_helpers.go.point_sets.sets import near, set_of


class Findings(NamedTuple):
    """Those of the lower modules that the line-up has."""

    chains: Chains
    tactics: Tactics | None
    connection: Connection | None
    life: LifeAndDeath | None
    races: Semeai | None
    safety: Safety | None


def read_fight(board: Board, found: Findings, memo: Memo, nodes: int) -> KoFight:
    kos = [
        valued(
            ko,
            memo.read(read_ko, board, ko.stone, ko.point, nodes),
            found.life,
            found.races,
            found.safety,
        )
        for ko in kos_on(board, found.chains)
    ]
    if not kos:
        return KoFight()
    ko = max(kos, key=lambda each: (each.point == board.ko, each.value, -each.point))
    was_taken = ko.point in (board.ko, board.previous and board.previous.ko)
    if ko.value == LEAST_VALUE and not was_taken:  # such kos lie about for most of a game
        return KoFight.of(board, ko)
    by_side: dict[int, list[Threat]] = {BLACK: [], WHITE: []}
    for threat in _threats(board, found, memo, nodes):
        owner = board[threat.stones[0]]
        side = owner if threat.aim is Aim.SAVE else opponent(owner)
        if _is_real(threat, ko, found.safety) and board.is_playable(threat.move, side):
            by_side[side].append(threat)
    return KoFight.of(board, ko, by_side[BLACK], by_side[WHITE], _answer(board, ko, found))


def _threats(board: Board, found: Findings, memo: Memo, nodes: int) -> Iterator[Threat]:
    if found.tactics:
        yield from threats.of_capture(board, found.chains, found.tactics, memo, nodes)
    if found.connection:
        yield from threats.of_cut(board, found.chains, found.connection, memo, nodes)
    if found.life:
        yield from threats.of_life(board, found.life, memo, nodes)


def _is_real(threat: Threat, ko: Ko, safety: Safety | None) -> bool:
    """Not a move of the ko itself, and not against stones that are dead already."""
    if {threat.move, threat.follow_up, *threat.stones} & {ko.stone, ko.point}:
        return False
    group = safety.at(threat.stones[0]) if safety else None
    return threat.aim is Aim.SAVE or not group or group.status is not Status.DEAD


def _answer(board: Board, ko: Ko, found: Findings) -> RatedMove | None:
    """The most urgent move beside the last one, if that was played just after the ko was taken."""
    last = board.last_move
    if not last or not board.previous or board.previous.ko != ko.point:
        return None
    beside = near(1 << last)

    def is_reply(rated: RatedMove) -> bool:
        """Whether it defends stones there, or attacks more than the one just played."""
        stones = [stone for reason in rated.reasons for stone in reason.stones if stone != last]
        defends = any(board[stone] == ko.holder for stone in stones)
        is_near = beside & set_of(stones) or (defends and (beside | near(beside)) >> rated.move & 1)
        return bool(is_near) and rated.value > 0 and rated.move not in (ko.point, ko.finish)

    advisers = (found.tactics, found.connection, found.life, found.races)
    advice = (rated for adviser in advisers if adviser for rated in adviser.advice)
    best = max(filter(is_reply, advice), key=lambda rated: rated.value, default=None)
    return best and best._replace(reasons=())
