"""Make the calibration positions: `python -m moyo_helpers.go.network.self_play NETWORK`.

They must stretch a network as far as real use does, so the games vary in size, rules, komi,
handicap and standard of play, and go on to the very end.
"""

import sys
from collections.abc import Iterator
from itertools import cycle, islice

import numpy as np

from moyo.games.base import Edit, Setup
from moyo.games.go.board import Board
from moyo.games.go.leaf import leaves_of
from moyo.games.go.points import BLACK, PASS, WHITE, point_at
from moyo.games.go.rules import RULES
from moyo_helpers.go.network.calibration import POSITIONS_FILE, save_positions
from moyo_helpers.go.network.features import encode
from moyo_helpers.go.network.runtime import Network, load_network

SIZES = ((19, 19), (9, 9), (13, 13), (19, 19), (7, 7), (19, 19), (15, 11), (9, 9), (7, 17))
GAMES = 90
POSITIONS_PER_GAME = 4
LONGEST_GAME = 1.2  # moves for each point of the board
UNEVEN_SHARE = 0.3  # of games: these have a handicap or a strange komi
MAX_HANDICAP_SHARE = 0.025  # of the board
STRANGE_KOMI_SHARE = 0.15
TEMPERATURES = (0.5, 1.0, 1.0, 1.5)


def opening(width: int, height: int, random: np.random.Generator) -> Board:
    """An empty board under some rules, perhaps with a strange komi or handicap stones."""
    rules = list(RULES.values())[random.integers(len(RULES))]
    komi, stones = rules.komi, 0
    if random.random() < UNEVEN_SHARE:
        if random.integers(2):
            komi += round(2 * random.normal(0, STRANGE_KOMI_SHARE * width * height)) / 2
        else:
            komi, stones = 0.5, 2 + int(random.random() * MAX_HANDICAP_SHARE * width * height)
    board = Board.empty(Setup("go", width, height, rules.name, komi, stones))
    points = random.choice(board.points, stones, replace=False).tolist()
    return board.after(Edit(tuple((point, BLACK) for point in points), WHITE)) if stones else board


def play_out(network: Network, board: Board, random: np.random.Generator) -> Iterator[Board]:
    """The boards of a game in which both sides draw their moves from the policy."""
    rows, columns = range(board.height)[::-1], range(board.width)
    moves = np.array([*(point_at(column, row) for row in rows for column in columns), PASS])
    temperature = random.choice(TEMPERATURES)
    while not board.over and board.move_number < LONGEST_GAME * len(moves):
        yield board
        leaves = leaves_of([board])
        logits = network.run(*encode(leaves)).policy[0]
        drawn = logits / temperature + random.gumbel(size=len(moves))
        board = board.play(int(moves[np.where(leaves.legal[0, moves], drawn, -np.inf).argmax()]))


def sample_boards(network: Network, games: int, seed: int = 0) -> list[Board]:
    """A few boards from each game, in an order that makes the first few dozen varied too."""
    random = np.random.default_rng(seed)
    samples = []
    for width, height in islice(cycle(SIZES), games):
        game = list(play_out(network, opening(width, height, random), random))
        samples.append([game[at] for at in random.integers(len(game), size=POSITIONS_PER_GAME)])
    return [board for one_of_each in zip(*samples, strict=True) for board in one_of_each]


if __name__ == "__main__":
    boards = sample_boards(load_network(sys.argv[1], precision="fp32"), GAMES)
    save_positions(POSITIONS_FILE, [encode(leaves_of([board])) for board in boards])
