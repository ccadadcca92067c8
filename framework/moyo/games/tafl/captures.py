"""What a move takes: between two enemies, by a jump, in a shieldwall, and the king."""

from moyo.games.tafl.rules import Jump, Shieldwall
from moyo.games.tafl.squares import (
    ATTACKERS,
    BORDER,
    COMMANDER,
    CORNER,
    DEFENDERS,
    EMPTY,
    GUARD,
    KIND,
    KING,
    KNIGHT,
    SIDE,
    STEPS,
    STRIDE,
    THE_KING,
    THRONE,
    destination,
    origin,
)
from moyo.games.tafl.state import State
from moyo.games.tafl.tables import RIM, STRONG, Tables
from moyo.kernels import kernel

KING_TAKEN = 64  # what the king counts for in `captures`: more than any number of others
_SHORTEST_WALL = 2
_CAPTURING, _STRONG_WALLS = int(Jump.CAPTURING), int(Shieldwall.STRONG)


@kernel
def captures(state: State, tables: Tables, move: int) -> int:
    """How many pieces a legal move would take. The state ends as it began."""
    start, end = origin(move), destination(move)
    piece = state.board[start]
    state.board[start], state.board[end] = EMPTY, piece
    count = strike(state, tables, start, end, False)
    state.board[start], state.board[end] = piece, EMPTY
    return count


@kernel
def strike(state: State, tables: Tables, start: int, end: int, lists: bool) -> int:
    """Count the victims of the piece that has come to `end`, and list them in the state if asked.

    Reads only `state.board`, and takes nothing off it.
    """
    piece = state.board[end]
    if not tables.hammers >> piece & 1:
        return 0
    foe, count = (piece & SIDE) ^ SIDE, 0
    for step in STEPS:
        square = end + step
        victim = state.board[square]
        if victim & SIDE != foe:
            continue
        if victim == THE_KING:
            if takes_king(state, tables, end, step):
                count += KING_TAKEN * _take(state, square, lists)
        elif victim & KIND != GUARD and (
            is_hostile(state, tables, square + step, victim)
            or (square + step == start and tables.jump[piece] == _CAPTURING)
            or (square + step == state.king and foe == DEFENDERS and _is_linnaean(state, tables))
        ):
            count += _take(state, square, lists)
    if tables.shieldwall and (tables.marks[end] & RIM or not tables.needs_flank):
        count += _strike_walls(state, tables, end, foe, lists)
    return count


@kernel(inline=True)
def is_hostile(state: State, tables: Tables, square: int, victim: int) -> bool:
    """Whether the victim can be taken against this square, or against what stands on it."""
    piece = state.board[square]
    ground = tables.hostile[square] if piece == EMPTY else tables.hostile_occupied[square]
    return bool((ground | tables.anvil[piece]) >> victim & 1)


@kernel
def takes_king(state: State, tables: Tables, square: int, step: int) -> bool:
    """Whether the attacker that has come to this square takes the king, one step on."""
    king, beyond = square + step, square + 2 * step
    if not tables.marks[king] & STRONG:
        return is_hostile(state, tables, beyond, THE_KING)
    if _is_officer(state.board[square]) and tables.zone[king] != THRONE:
        is_anvil = _is_officer(state.board[beyond]) or tables.zone[beyond] == CORNER
        if is_anvil and is_hostile(state, tables, beyond, THE_KING):
            return True
    for around in STEPS:
        at_edge = tables.edge_takes_king and state.board[king + around] == BORDER
        if not (at_edge or is_hostile(state, tables, king + around, THE_KING)):
            return False
    return True


@kernel(inline=True)
def _is_officer(piece: int) -> bool:
    return (piece == ATTACKERS | COMMANDER) | (piece == ATTACKERS | KNIGHT)


@kernel
def _is_linnaean(state: State, tables: Tables) -> bool:
    """Whether the throne is an anvil: the king is on it, with attackers on three sides."""
    if not tables.linnaean or tables.zone[state.king] != THRONE:
        return False
    attackers = 0
    for step in STEPS:
        attackers += state.board[state.king + step] & SIDE == ATTACKERS
    return attackers == len(STEPS) - 1


@kernel
def _strike_walls(state: State, tables: Tables, end: int, foe: int, lists: bool) -> int:
    """Take the walls that have `end` at a flank or, where the rules allow it, in front."""
    count = 0
    for step in STEPS:
        square = end + step
        if state.board[square] & SIDE != foe or not tables.marks[square] & RIM:
            continue
        across = STRIDE + 1 - abs(step)
        if state.board[square - across] == BORDER:
            count += _strike_wall(state, tables, square, across, lists)
        elif state.board[square + across] == BORDER:
            count += _strike_wall(state, tables, square, -across, lists)
        elif not tables.needs_flank:
            count += _strike_wall(state, tables, square, -step, lists)
    return count


@kernel
def _strike_wall(state: State, tables: Tables, member: int, inward: int, lists: bool) -> int:
    side, along = state.board[member] & SIDE, STRIDE + 1 - abs(inward)
    before = after = member
    while state.board[before] & SIDE == side:
        before -= along
    while state.board[after] & SIDE == side:
        after += along
    if after - before <= _SHORTEST_WALL * along:
        return 0
    for flank in (before, after):
        at_corner = tables.shieldwall == _STRONG_WALLS and tables.zone[flank] == CORNER
        if not (at_corner or tables.anvil[state.board[flank]] >> side & 1):
            return 0
    for square in range(before + along, after, along):
        if not tables.anvil[state.board[square + inward]] >> side & 1:
            return 0
    count = 0
    for square in range(before + along, after, along):
        kind = state.board[square] & KIND
        if kind != KING and kind != GUARD:
            count += _take(state, square, lists)
    return count


@kernel
def _take(state: State, square: int, lists: bool) -> int:
    if lists:
        for index in range(state.taken):
            if state.taken_squares[index] == square:  # both in a wall and between two enemies
                return 0
        state.taken_squares[state.taken] = square
        state.taken_pieces[state.taken] = state.board[square]
        state.taken += 1
    return 1
