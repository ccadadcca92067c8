"""What is called proved is checked against every legal move of both sides."""

import functools

import pytest
from reading_rig import rough_game

from moyo.games.base import opponent
from moyo.games.go import EMPTY, PASS, Certainty, Outcome
from moyo.games.go.types.connection import gaps_between
from moyo_helpers.go.connection import cuts
from moyo_helpers.go.tactics import capture
from moyo_helpers.go.tactics.chains import find_chains

MOST_EMPTY, DEEPEST = 5, 13


def small_positions():
    for seed in range(12):
        size, rules = [("4x3", "chinese"), (4, "new-zealand"), ("5x3", "japanese")][seed % 3]
        boards = list(rough_game(seed, size, rules, moves=40))[::3]
        yield from (board for board in boards if board.stones.count(EMPTY) <= MOST_EMPTY)


def can_force(board, winner, first, verdict, only_move=None):
    """`verdict(board)` is True or False for the winner once the fight is over, and else None."""
    boards = {}

    def key(board):
        return boards.setdefault((board.stones, board.ko, board.to_move), board)

    @functools.cache
    def wins(board, player, left):
        if (over := verdict(board)) is not None or not left:
            return bool(over)
        moves = [m for m in (*board.points, PASS) if m == PASS or board[m] == EMPTY]
        after = (key(board.play(m, player)) for m in moves if board.is_playable(m, player))
        results = (wins(each, opponent(player), left - 1) for each in after)
        return any(results) if player == winner else all(results)

    if only_move is not None:
        board, first = board.play(only_move, first), opponent(first)
    return any(wins(board, first, left) for left in range(1, DEEPEST + 1))


def test_proved_captures_hold_against_every_defence():
    proved = 0
    for board in small_positions():
        for colour, (stone, *_), _ in find_chains(board):

            def taken(board, stone=stone, colour=colour):
                return board[stone] != colour or None

            for reach in (capture.IN_PLAY, capture.ON_DEMAND):
                for first, read in ((opponent(colour), capture.attack), (colour, capture.defend)):
                    reading = read(board, stone, 500, *reach)
                    if reading.certainty == Certainty.PROVED:
                        proved += 1
                        assert reading.outcome == (first != colour)
                        assert can_force(board, opponent(colour), first, taken, reading.move), board
    assert proved > 200


@pytest.mark.parametrize("question", [cuts.connect, cuts.disconnect])
def test_proved_connections_and_cuts_hold_against_every_move(question):
    proved = 0
    for board in small_positions():
        for ends in gaps_between(find_chains(board)):
            reading, owner = question(board, *ends, 500), board[ends[0]]
            if reading.certainty != Certainty.PROVED:
                continue
            first = owner if question is cuts.connect else opponent(owner)
            winner = first if reading.outcome == Outcome.WORKS else opponent(first)

            def verdict(board, ends=ends, owner=owner, winner=winner):
                if any(board[end] != owner for end in ends):
                    return winner != owner
                is_joined = ends[1] in board.chain(ends[0]) and len(board.liberties(ends[0])) >= 3
                return winner == owner if is_joined else None

            proved += 1
            assert can_force(board, winner, first, verdict, reading.move), f"{ends}\n{board}"
    assert proved > 5
