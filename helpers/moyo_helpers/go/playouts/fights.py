"""What a glance shows of a fight: liberties, self-ataris, vital points and simple ladders."""

from moyo.games.go.grid import Grid, distinct_chain, is_legal, other, play
from moyo.games.go.points import EMPTY, NOWHERE, STEPS, STRIDE
from moyo.games.go.random_play import is_eye
from moyo.games.go.scoring import LARGEST_NAKADE, is_nakade
from moyo.kernels import kernel
from moyo_helpers.go.playouts.playout import Playout, in_atari

OUT_OF_DANGER = 3  # liberties
_LONGEST_LADDER = 40  # ataris


@kernel
def first_liberty(grid: Grid, stone: int, besides: int) -> int:
    """A liberty of the stone's chain other than `besides`, or NOWHERE."""
    for _ in range(grid.size[grid.chain[stone]]):
        for step in STEPS:
            if (grid.colour[stone + step] == EMPTY) & (stone + step != besides):
                return stone + step
        stone = grid.next_stone[stone]
    return NOWHERE


@kernel
def liberties_after(playout: Playout, grid: Grid, point: int, player: int, enough: int) -> int:
    """The liberties that a stone here would have, up to `enough`. A capture counts one or two."""
    playout.stamp += 1
    playout.seen[point] = stamp = playout.stamp
    count = most = 0
    for step in STEPS:
        colour, head = grid.colour[point + step], grid.chain[point + step]
        captures = in_atari(grid, point + step, other(player))
        count += (colour == EMPTY) + captures + (captures & (grid.size[head] > 1))
        most = max(most, grid.liberties[head] * (colour == player) - 1)
        playout.seen[point + step] = stamp
    if max(count, most) >= enough:
        return enough
    for side in range(4):
        stone = head = distinct_chain(grid, point, side)
        if grid.colour[head] != player or grid.liberties[head] == 1:
            continue
        for _ in range(grid.size[head]):
            for step in STEPS:
                fresh = playout.seen[stone + step] != stamp
                count += fresh & (grid.colour[stone + step] == EMPTY)
                playout.seen[stone + step] = stamp
            if count >= enough:
                return enough
            stone = grid.next_stone[stone]
    return int(count)


@kernel
def is_sacrifice(playout: Playout, point: int, player: int) -> bool:
    """Whether a self-atari may be worth it: a throw-in, or an atari that leaves one eye if taken.

    Refusing all others is what lets a seki stand.
    """
    grid = playout.grid
    playout.stamp += 1
    playout.queue[0], playout.seen[point], size = point, playout.stamp, 1
    for side in range(4):
        stone = head = distinct_chain(grid, point, side)
        if grid.colour[head] == player:
            if size + grid.size[head] > LARGEST_NAKADE:
                return False
            for _ in range(grid.size[head]):
                playout.queue[size], playout.seen[stone] = stone, playout.stamp
                stone, size = grid.next_stone[stone], size + 1
    if size == 1:
        return True
    threatens = False
    for step in STEPS:
        stone = point + step
        if grid.colour[stone] == other(player) and grid.liberties[grid.chain[stone]] <= 2:
            # A chain that has an eye already would make its second by taking the sacrifice.
            last = first_liberty(grid, stone, point)
            threatens |= last == NOWHERE or not is_eye(grid, last, other(player))
    return threatens and _centre(playout, size) != NOWHERE


@kernel
def vital_point(playout: Playout, start: int, player: int) -> int:
    """The point that decides whether the player's space around `start` is one eye or two."""
    grid = playout.grid
    playout.stamp += 1
    playout.queue[0], playout.seen[start] = start, playout.stamp
    done, size = 0, 1
    while done < size:
        for step in STEPS:
            point = playout.queue[done] + step
            if grid.colour[point] == other(player):
                return NOWHERE
            if grid.colour[point] == EMPTY and playout.seen[point] != playout.stamp:
                playout.queue[size], playout.seen[point] = point, playout.stamp
                size += 1
        if size > LARGEST_NAKADE:
            return NOWHERE
        done += 1
    return _centre(playout, size) if size > 2 else NOWHERE


@kernel
def _centre(playout: Playout, size: int) -> int:
    """The best-linked of the stamped points in the queue, if they form a nakade shape."""
    links = most = 0
    centre = NOWHERE
    for index in range(size):
        around = 0
        for step in STEPS:
            around += playout.seen[playout.queue[index] + step] == playout.stamp
        links += around
        if around >= most:
            most, centre = around, playout.queue[index]
    return centre if is_nakade(size, links, most) else NOWHERE


@kernel
def counter_capture(grid: Grid, stone: int) -> int:
    """A move that captures a neighbour of the stone's chain, or NOWHERE."""
    enemy = other(grid.colour[stone])
    for _ in range(grid.size[grid.chain[stone]]):
        for step in STEPS:
            if in_atari(grid, stone + step, enemy):
                move = first_liberty(grid, stone + step, NOWHERE)
                if move != grid.ko:
                    return move
        stone = grid.next_stone[stone]
    return NOWHERE


@kernel
def starts_ladder(playout: Playout, grid: Grid, move: int, prey: int) -> bool:
    """Whether the chain at `prey` dies in a ladder after this move, an atari or an escape.

    The hunter always blocks the better way out, so no variation is read.
    """
    playout.trial = grid
    trial, runner = playout.trial, grid.colour[prey] or grid.to_move
    for _ in range(2 * _LONGEST_LADDER):
        if not is_legal(trial, move, trial.to_move, False):
            return bool(trial.to_move == runner)
        play(trial, move, trial.to_move)
        liberties = trial.liberties[trial.chain[prey]]
        move = first_liberty(trial, prey, NOWHERE)
        if trial.to_move == runner:
            if counter_capture(trial, prey) != NOWHERE:
                return False
        elif liberties != 2:
            return bool(liberties < 2)
        else:
            second = first_liberty(trial, prey, move)
            if _way_out(playout, second, runner) > _way_out(playout, move, runner):
                move = second
    return False


@kernel
def _way_out(playout: Playout, point: int, runner: int) -> int:
    """How urgent it is to block here. Of two equal points, the hunter takes the safer."""
    urgency = liberties_after(playout, playout.trial, point, runner, OUT_OF_DANGER + 1)
    return 2 * urgency + (liberties_after(playout, playout.trial, point, other(runner), 2) > 1)


@kernel
def bent_four(grid: Grid, corner: int) -> int:
    """A stone of the group that has three stones like these in this corner, 0 to 3, or NOWHERE.

    O O . .     O O O O O     X can make a bent four whenever it suits, and O can do nothing.
    . O O .     . O O O O
    X O O O     X X X . O
    X X . O
    """
    right, up = 1 - 2 * (corner % 2), STRIDE * (1 - 2 * (corner // 2))
    point = (1 if right > 0 else grid.width) + STRIDE * (1 if up > 0 else grid.height)
    head, victim = grid.chain[point], point + right + up
    if grid.size[head] != 3 or grid.liberties[head] != 2:
        return NOWHERE
    for along, across in ((right, up), (up, right)):
        bent = grid.chain[point + across] == head
        if grid.chain[point + along] != head or not (bent or grid.chain[point + 2 * along] == head):
            continue
        ends = (2 * along, 2 * across) if bent else (3 * along, across)
        walls = 0
        for end in ends:
            for step in STEPS:
                walls += grid.colour[point + end] == EMPTY and grid.colour[
                    point + end + step
                ] == other(grid.colour[head])
        if walls == 4:
            return victim
    return NOWHERE
