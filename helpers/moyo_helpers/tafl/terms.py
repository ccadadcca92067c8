"""What an evaluator measures in a position. Every measure is a small count."""

from typing import NamedTuple

from moyo.games.tafl.squares import ATTACKERS, DEFENDERS
from moyo.games.tafl.state import State
from moyo.games.tafl.tables import STRONG
from moyo.kernels import kernel
from moyo.kernels.vectors import flags, load
from moyo_helpers.tafl.areas import (
    FEW_RANKS,
    RANKS,
    Area,
    area_in,
    beside,
    between,
    load_within,
    men_of,
    only,
    sizes_of,
    slides,
)
from moyo_helpers.tafl.terrain import HIS_MAJESTY, Terrain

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


@kernel(inline=True)
def measure(terrain: Terrain, state: State) -> Terms:
    if terrain.tables.size < FEW_RANKS:
        return _measure(terrain, state, load(terrain.squares, 0, FEW_RANKS))
    return _measure(terrain, state, load(terrain.squares, 0, RANKS))


@kernel(inline=True)
def _measure(terrain: Terrain, state: State, board: Area) -> Terms:
    tables, exits = terrain.tables, load_within(terrain.exits, 0, board)
    attackers, defenders = men_of(state, ATTACKERS, board), men_of(state, DEFENDERS, board)
    king, empty = only(state.king, board), board & ~(attackers | defenders)
    around, guards = beside(king), defenders & ~king

    # 1. Where everyone can go.
    by_attackers = reach_of(terrain, ATTACKERS, attackers, empty)
    by_guards = reach_of(terrain, DEFENDERS, guards, empty)
    first = _king_reach(terrain, king, empty)
    second = _king_reach(terrain, first, empty) & ~first
    lookouts = _king_reach(terrain, exits & empty, empty)
    attackers_reach, defenders_reach, king_range = sizes_of(by_attackers, by_guards, second)
    king_moves, open_exits, short_routes = sizes_of(first, first & exits, first & lookouts)

    # 2. Where the king could go if his own men made way.
    unguarded = area_in(terrain.passable, HIS_MAJESTY, board & ~attackers)
    lines = slides(king, unguarded)
    pocket = king | lines
    while flags(beside(pocket) & unguarded & ~pocket != 0):
        pocket |= slides(pocket, unguarded)
    edge = load_within(terrain.edge, 0, pocket)
    pocket_size, pocket_edge, pocket_exits = sizes_of(pocket, edge, pocket & exits)
    long_routes, screened_exits, besiegers = sizes_of(
        second & lookouts, lines & exits & ~first, around & attackers
    )

    # 3. Who could be taken.
    attackers_in_danger, defenders_in_danger, approaches = sizes_of(
        between(attackers, by_guards | first, anvils_against(terrain, ATTACKERS, defenders, empty)),
        between(guards, by_attackers, anvils_against(terrain, DEFENDERS, attackers, empty)),
        around & by_attackers,
    )
    anvils = anvils_against(terrain, HIS_MAJESTY, attackers, empty)
    free_sides = around & ~anvils & (board if tables.edge_takes_king else ~king)
    free, pincers, _ = sizes_of(free_sides, between(king, by_attackers, anvils), king)
    is_strong = tables.marks[state.king] & STRONG
    is_in_danger = free == 1 and approaches > 0 if is_strong else pincers > 0

    most, part = LEVELS - 1, LEVELS * terrain.square_share
    return Terms(
        min(state.count[ATTACKERS], most),
        min(state.count[DEFENDERS], most),
        int(attackers_reach * part),
        int(defenders_reach * part),
        min(attackers_in_danger, most),
        min(defenders_in_danger, most),
        king_moves,
        int(king_range * part),
        open_exits,
        short_routes,
        min(long_routes, most),
        screened_exits,
        besiegers,
        approaches,
        int(is_in_danger),
        min(int(pocket_size * part), most),
        min(pocket_edge, most),
        min(pocket_exits, most),
    )


@kernel(inline=True)
def reach_of(terrain: Terrain, who: int, men: Area, empty: Area) -> Area:
    return area_in(terrain.habitable, who, slides(men, area_in(terrain.passable, who, empty)))


@kernel(inline=True)
def anvils_against(terrain: Terrain, who: int, foes: Area, empty: Area) -> Area:
    return foes | area_in(terrain.hostile, who, empty)


@kernel(inline=True)
def _king_reach(terrain: Terrain, starts: Area, empty: Area) -> Area:
    reached = reach_of(terrain, HIS_MAJESTY, starts, empty)
    if not terrain.king_speed:
        return reached
    for _ in range(terrain.king_speed):
        starts |= beside(starts)
    return reached & starts
