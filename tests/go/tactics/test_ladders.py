from reading_rig import effects, result, rough_game

from diagrams import diagram
from moyo.errors import IllegalMove
from moyo.games.base import Edit, opponent
from moyo.games.go import BLACK, EMPTY, WHITE
from moyo_helpers.go.tactics.chains import find_chains
from moyo_helpers.go.tactics.ladders import chase

LADDER = """
    . . .  . . . . . .
    . . .  . . . . . .
    . . .  . . . b . .
    . . .  . . . . . .
    . . .  . . . . . .
    . . r  . . . . . .
    . X Ot a . . . . f
    . . X  X . . . . .
    . . .  . . . . . .
"""


def naive_dies(board, stone, player, depth=0):
    """Every atari against every extension and capture."""
    runner, liberties = board[stone], board.liberties(stone)
    if len(liberties) >= 3 or depth > 40:
        return False
    moves = set(liberties)
    if player == runner:
        if len(liberties) == 2 and not naive_dies(
            board.play(0, player), stone, 3 - player, depth + 1
        ):
            return False
        around = {p for own in board.chain(stone) for p in board.neighbours(own)}
        enemies = [board.liberties(p) for p in around if board[p] == opponent(runner)]
        moves = moves.union(*(free for free in enemies if len(free) == 1))
    for move in moves:
        try:
            after = board.play(move, player)
        except IllegalMove:
            continue
        if after[stone] == EMPTY:
            return True
        if player != runner and len(after.liberties(stone)) > 1:
            continue
        dies = naive_dies(after, stone, opponent(player), depth + 1)
        if dies != (player == runner):
            return dies
    return player == runner


def test_ladders_agree_with_a_naive_twin():
    verdicts = []
    for seed in range(6):
        for board in list(rough_game(seed, 9, moves=70))[20::7]:
            for colour, (stone, *_), liberties in find_chains(board):
                if len(liberties) <= 2:
                    in_atari = len(liberties) == 1
                    verdicts.append(chase(board, stone, in_atari).works)
                    first = colour if in_atari else opponent(colour)
                    assert verdicts[-1] == naive_dies(board, stone, first), f"{stone}\n{board}"
    assert min(verdicts.count(True), verdicts.count(False)) > 50


def test_a_working_ladder_has_its_move_its_proof_and_its_breaking_points():
    board, marks = diagram(LADDER)
    ladders = result("ladders", board)
    ladder = ladders.at(marks["t"])
    assert ladder.move == marks["r"]
    assert marks["b"] in ladder.breakers
    assert marks["f"] not in ladder.breakers
    assert [(rated.move, rated.reasons[0].kind) for rated in ladders.advice] == [
        (marks["r"], "captures")
    ]
    for move in ladder.line:
        board = board.play(move)
    assert board[marks["t"]] == EMPTY


def test_a_broken_ladder_names_the_stone_that_breaks_it():
    board, marks = diagram(LADDER)
    board = board.after(Edit(((marks["b"], WHITE), (marks["f"], WHITE))))
    ladders = result("ladders", board)
    assert ladders.working == ladders.advice == ()
    assert [ladder.breakers for ladder in ladders.broken] == [(marks["b"],)]
    assert ladders.draw().marks == {marks["b"]: "square"}


def test_running_is_advised_only_with_a_breaker():
    board, marks = diagram(LADDER)
    board = board.play(marks["r"], BLACK)
    (warning,) = result("ladders", board).advice
    assert (warning.move, warning.value < 0) == (marks["a"], True)
    (escape,) = result("ladders", board.after(Edit(((marks["b"], WHITE),)))).advice
    assert (escape.move, escape.value > 0) == (marks["a"], True)


def test_a_far_stone_is_called_a_ladder_breaker_only_if_it_is_one():
    board, marks = diagram(LADDER, WHITE)
    assert effects("ladders", board, marks["b"]) == {"breaks"}
    assert effects("ladders", board, marks["f"]) == set()
