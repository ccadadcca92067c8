"""Random races inside living walls, and their answers by trying everything."""

from diagrams import diagram
from moyo.games.go import BLACK, PASS, WHITE
from moyo.games.go.points import STEPS, coordinates
from moyo_helpers.go.point_sets.sets import flood, members, near, set_of

WALLS = """
    . X . X X O O . O .
    X X X X X O O O O O
"""
WIDTH, HEIGHT = 10, 4  # of the race


def random_race(chance, most_empty):
    """A board, and a white and a black stone of the race."""
    while True:
        cells = {(x, y): "OX"[x >= WIDTH // 2] for x in range(WIDTH) for y in range(HEIGHT)}
        for left, intruder in ((0, "X"), (WIDTH // 2 + 1, "O")):
            room = {(left + x, y) for x in range(4) for y in range(HEIGHT - 1)}
            eye = [chance.choice(sorted(room))] * (chance.random() < 0.8)
            for _ in range(chance.randrange(9) * len(eye)):
                (x, y), (right, up) = chance.choice(eye), chance.choice(_STEPS)
                eye += {(x + right, y + up)} & room
            cells |= {cell: chance.choice((".", intruder)) for cell in eye}
        edges = [(x, HEIGHT - 1) for x in range(WIDTH)] + [(WIDTH // 2, y) for y in range(HEIGHT)]
        cells |= dict.fromkeys(chance.sample(edges, chance.randrange(6)), ".")
        rows = (" ".join(cells[x, y] for x in range(WIDTH)) for y in reversed(range(HEIGHT)))
        board, _ = diagram(WALLS.rstrip() + "\n" + "\n".join(rows))
        inside = [point for point in board.points if coordinates(point)[1] < HEIGHT]
        stones = [point for point in inside if board[point]]
        if len(inside) - len(stones) <= most_empty and all(map(board.liberties, stones)):
            stones.sort(key=lambda stone: -len(board.chain(stone)))
            white, black = (next(p for p in stones if board[p] == side) for side in (WHITE, BLACK))
            return board, white, black


_STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


class TooLarge(Exception):
    pass


def is_caught(board, hunter, prey, first, first_move=None, most_positions=3000):
    """Whether `hunter` captures `prey` before it is captured, with simple ko and passes."""
    points = set_of(board.points)
    room = set_of(point for point in board.points if coordinates(point)[1] < HEIGHT)
    caught, tried = set(), set()

    def search(own, enemy, ko, moves=None):
        state, hunts = (own, enemy, ko), bool(own >> hunter & 1)
        if not (own | enemy) >> hunter & 1 or not (own | enemy) >> prey & 1:
            return bool((own | enemy) >> hunter & 1)
        if moves is None:
            if state in tried or state in caught:
                return state in caught
            tried.add(state)
            if len(tried) > most_positions:
                raise TooLarge
        tries = moves or (*members(room & ~(own | enemy | ko)), PASS)
        later = filter(None, (_play(points, own, enemy, move) for move in tries))
        found = (any if hunts else all)(search(*after) for after in later)
        if found and moves is None:
            caught.add(state)
        return found

    sides = [set_of(p for p in board.points if board[p] == side) for side in (first, 3 - first)]
    while True:  # a repetition counts as a failure, until it is known to be a success
        known = len(caught)
        tried.clear()
        found = search(*sides, 0, None if first_move is None else (first_move,))
        if found or len(caught) == known:
            return found


def _play(points, own, enemy, move):
    if move == PASS:
        return enemy, own, 0
    own |= 1 << move
    empty, taken = points & ~(own | enemy), 0
    for step in STEPS:
        chain = flood(1 << move + step, enemy)
        taken |= 0 if near(chain) & empty else chain
    chain = flood(1 << move, own)
    liberties = near(chain) & (empty | taken)
    is_ko = chain == 1 << move and liberties == taken and taken.bit_count() == 1
    return (enemy ^ taken, own, taken * is_ko) if liberties else None
