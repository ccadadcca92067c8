"""What a problem is about: the shut-in stones that the side to move loses by waiting."""

import numpy as np

from moyo.games.base import opponent
from moyo.games.go import BLACK, WHITE, Reading
from moyo.games.go.solving.enclosure import ByPoint, enclosure
from moyo.games.go.types.life_and_death import Crux
from moyo_helpers.go.guided_search.answers import GuidedOwl
from moyo_helpers.go.guided_search.arena import arena_for
from moyo_helpers.go.guided_search.reading import stakes_on
from moyo_helpers.go.guided_search.search import FightSearch
from moyo_helpers.go.life_and_death.answers import Stones
from moyo_helpers.go.life_and_death.frame import frame_of
from moyo_helpers.go.life_and_death.reading import is_seki

WAITING_VISITS = 40
LEAST_LOSS = 0.01  # so that a group which is safe anyway can still be asked about
# Of the greatest stake: the least that counts at all, and the least of a stone in the target.
AT_STAKE, IN_TARGET = 0.3, 0.5


def find_crux(owl: GuidedOwl, stones: Stones) -> Crux:
    board = owl.board
    stakes = _stakes(owl, stones)
    # The other side's stones stay at stake too: in a race, taking them is the way to live.
    colours = np.frombuffer(board.stones, np.uint8)
    held = max((stakes * (colours == colour) for colour in (BLACK, WHITE)), key=np.sum)
    target = tuple(stone for stone in sorted(stones) if held[stone] >= IN_TARGET * held.max())
    reading = owl.read(target, board.to_move, stakes)
    return Crux(target, reading, _is_seki(owl, target, reading))


def _is_seki(owl: GuidedOwl, target: Stones, reading: Reading) -> bool:
    later, colour = reading.played_on(owl.board), owl.board[target[0]]
    standing = tuple(stone for stone in target if later[stone] == colour)
    return bool(standing) and is_seki(frame_of(later, standing), owl.nodes)


def _stakes(owl: GuidedOwl, stones: Stones) -> ByPoint:
    board = owl.board
    shut_in = enclosure(board) * (stakes_on(board, stones) > 0)
    arena = arena_for(board.with_turn(opponent(board.to_move)), owl.evaluate, board.pieces())
    search = FightSearch(arena, shut_in, WAITING_VISITS, is_problem=False)
    blacks = search.run(WAITING_VISITS).ownership()
    lost = (1 - blacks if board.to_move == BLACK else 1 + blacks) / 2
    stakes = shut_in * np.maximum(lost, LEAST_LOSS)
    return np.where(stakes >= AT_STAKE * stakes.max(), stakes, 0)
