from moyo.games.tafl import ATTACKERS, TAFL
from moyo.games.tafl.notation import position_text
from moyo.games.tafl.variants import picture


def start(rules):
    return TAFL.start(TAFL.setup(rules=rules))


def drawn(text, options="", to_move=ATTACKERS):
    """The board in a picture, under the default rules but for these entries of a rules string."""
    size, squares = picture(text)
    first = "y" if to_move == ATTACKERS else "n"
    return start(f"dim:{size} atkf:{first} {options} start:{position_text(squares, size)}")


def played(board, moves):
    for move in map(TAFL.parse_move, moves.split()):
        board.check(move)
        board = board.play(move)
    return board


def taken(board, moves):
    """The squares on which the last of these moves captures."""
    return sorted(TAFL.point_name(square) for square, _ in played(board, moves).taken)


def reachable(board, square):
    moves = (move for move in board.legal_moves() if TAFL.origin(move) == TAFL.parse_point(square))
    return {TAFL.point_name(TAFL.destination(move)) for move in moves}
