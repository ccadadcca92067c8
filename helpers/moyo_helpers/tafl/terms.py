"""What an evaluator measures in a position. Every measure is a small count."""

from typing import NamedTuple

from moyo.games.tafl.squares import ATTACKERS, DEFENDERS
from moyo.games.tafl.state import State
from moyo.games.tafl.tables import STRONG
from moyo.kernels import kernel
from moyo.kernels.vectors import flags
from moyo_helpers.tafl.areas import Area, area_in, beside, between, men_of, only, size_of, slides
from moyo_helpers.tafl.terrain import EDGE, EXITS, HIS_MAJESTY, WHOLE_BOARD, Terrain

LEVELS = 64  # a measure is below this, and a share of the board is counted in these parts


class Terms(NamedTuple):
    attackers: int
    defenders: int
    attackers_reach: int  # the share of the board that they can move to
    defenders_reach: int
    attackers_in_danger: int  # that the next move could take
    defenders_in_danger: int
    king_moves: int
    king_range: int  # the share of the board that he reaches in two moves
    exits: int  # that he can move to now
    short_routes: int  # squares that he can move to, and from which he sees an exit
    long_routes: int  # the same, of the squares that take him two moves
    screened_exits: int  # that he would see but for his own men
    besiegers: int  # attackers next to him
    approaches: int  # squares next to him that an attacker can move to
    king_in_danger: int  # 1 if the attackers' next move could take him
    pocket: int  # the share of the board that the attackers have not cut off from him
    pocket_edge: int  # its squares on the edge
    pocket_exits: int


TERMS = len(Terms._fields)


@kernel
def measure(terrain: Terrain, state: State) -> Terms:
    board, exits = area_in(terrain.places, WHOLE_BOARD), area_in(terrain.places, EXITS)
    attackers, defenders = men_of(state, ATTACKERS, board), men_of(state, DEFENDERS, board)
    king, empty = only(state.king, board), board & ~(attackers | defenders)
    guards = defenders & ~king

    attackers_reach = reach_of(terrain, ATTACKERS, attackers, empty)
    defenders_reach = reach_of(terrain, DEFENDERS, guards, empty)
    first = _king_reach(terrain, king, empty)
    second = _king_reach(terrain, first, empty) & ~first
    lookouts = _king_reach(terrain, exits & empty, empty)

    open_to_king = area_in(terrain.passable, HIS_MAJESTY) & ~attackers
    lines = slides(king, open_to_king)
    pocket = _flood(king | lines, open_to_king)

    against_attackers = anvils_against(terrain, ATTACKERS, defenders, empty)
    against_defenders = anvils_against(terrain, DEFENDERS, attackers, empty)
    against_king = anvils_against(terrain, HIS_MAJESTY, attackers, empty)
    around = beside(king)
    approaches = size_of(around & attackers_reach)
    if terrain.tables.marks[state.king] & STRONG:
        unguarded = around & ~against_king & (board if terrain.tables.edge_takes_king else ~king)
        is_in_danger = approaches > 0 and size_of(unguarded) == 1
    else:
        is_in_danger = flags(between(king, attackers_reach, against_king) != 0) != 0

    most = LEVELS - 1
    part = (LEVELS << 16) // terrain.tables.size**2 - 1  # of a square, in 16 bits of fraction
    return Terms(
        min(state.count[ATTACKERS], most),
        min(state.count[DEFENDERS], most),
        size_of(attackers_reach) * part >> 16,
        size_of(defenders_reach) * part >> 16,
        min(size_of(between(attackers, defenders_reach | first, against_attackers)), most),
        min(size_of(between(guards, attackers_reach, against_defenders)), most),
        size_of(first),
        size_of(second) * part >> 16,
        size_of(first & exits),
        size_of(first & lookouts),
        min(size_of(second & lookouts), most),
        size_of(lines & exits & ~first),
        size_of(around & attackers),
        approaches,
        int(is_in_danger),
        size_of(pocket) * part >> 16,
        min(size_of(pocket & area_in(terrain.places, EDGE)), most),
        min(size_of(pocket & exits), most),
    )


@kernel(inline=True)
def reach_of(terrain: Terrain, who: int, men: Area, empty: Area) -> Area:
    return slides(men, empty & area_in(terrain.passable, who)) & area_in(terrain.habitable, who)


@kernel(inline=True)
def anvils_against(terrain: Terrain, who: int, foes: Area, empty: Area) -> Area:
    return foes | empty & area_in(terrain.hostile, who)


@kernel(inline=True)
def _king_reach(terrain: Terrain, starts: Area, empty: Area) -> Area:
    reached = reach_of(terrain, HIS_MAJESTY, starts, empty)
    if not terrain.king_speed:
        return reached
    for _ in range(terrain.king_speed):
        starts |= beside(starts)
    return reached & starts


@kernel(inline=True)
def _flood(region: Area, free: Area) -> Area:
    while flags(beside(region) & free & ~region != 0):
        region |= slides(region, free)
    return region
