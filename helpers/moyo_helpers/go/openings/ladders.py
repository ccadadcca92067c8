"""The ladders on which joseki depend: finding them in a line, and reading them on a real board."""

from collections.abc import Iterator
from typing import NamedTuple

from moyo.errors import IllegalMove
from moyo.games.base import Edit, opponent
from moyo.games.go import BLACK, EMPTY, GO, WHITE, Board
from moyo.games.go.points import DIAGONALS, MAX_SIZE, STEPS
from moyo_helpers.go.openings.book import LONGEST_LEAD, Ladder, Stones
from moyo_helpers.go.openings.dictionary import JosekiDictionary, frames, is_in_corner, usual_reply
from moyo_helpers.go.tactics.ladders import read_ladder


class Suspect(NamedTuple):
    ladder: Ladder
    is_played: bool  # the line shows who is meant to win it, so it surely matters


class Outcome(NamedTuple):
    is_favourable: bool  # to the side whose move depends on it
    line: tuple[int, ...]


def suspects(
    dictionary: JosekiDictionary, own: Stones, theirs: Stones, move: int
) -> Iterator[Suspect]:
    """The ladders that leave the corner in the main line after a move, on a board that is otherwise
    empty. Such a ladder works, unless a real board breaks it."""
    pieces = (*((point, BLACK) for point in own), *((point, WHITE) for point in theirs))
    board, lead = GO.start(GO.setup()).after(Edit(pieces, BLACK)), [move]
    corner = frames(MAX_SIZE, MAX_SIZE)[0]
    while len(lead) <= LONGEST_LEAD and board.is_playable(lead[-1]):
        before, board = board, board.play(lead[-1])
        reply = usual_reply(dictionary.look_up(*corner.stones(board, board.to_move)))
        for stone, liberties in _short_of_liberties(board, lead[-1]):
            works, chase = read_ladder(board, stone, in_atari=len(liberties) == 1)
            if works and not all(map(is_in_corner, chase)):
                if board[stone] == WHITE:  # Black chases it, and White does not try to run
                    is_played = len(liberties) == 1 and not (reply and reply.move in liberties)
                else:  # Black runs, and White does not chase
                    is_played = len(liberties) > 1 and _runs(before, lead[-1], stone)
                    is_played &= not (reply and reply.move == chase[0])
                yield Suspect(Ladder(tuple(lead), stone), is_played)
        if reply is None:
            return
        lead.append(reply.move)


def outcome(board: Board, ladder: Ladder) -> Outcome | None:
    """None if other stones keep the ladder from arising."""
    side = board.to_move
    try:
        for number, move in enumerate(ladder.lead):
            board = board.play(move, opponent(side) if number % 2 else side)
    except IllegalMove:
        return None
    if board[ladder.stone] == EMPTY:
        return None
    liberties = len(board.liberties(ladder.stone))
    works, chase = (
        (False, ()) if liberties > 2 else read_ladder(board, ladder.stone, liberties == 1)
    )
    in_turn = (board[ladder.stone] == board.to_move) == (liberties == 1)
    return Outcome(works != (board[ladder.stone] == side), ladder.lead + chase * in_turn)


def _short_of_liberties(board: Board, move: int) -> Iterator[tuple[int, frozenset[int]]]:
    """The chains around a move that could be chased, each by one of its stones."""
    seen: set[int] = set()
    for point in (move + step for step in (0, *STEPS, *DIAGONALS)):
        if board[point] in (BLACK, WHITE) and point not in seen:
            seen |= board.chain(point)
            if len(liberties := board.liberties(point)) in (1, 2):
                yield point, liberties


def _runs(before: Board, move: int, stone: int) -> bool:
    """Whether a move at `stone` extends a chain of its own from atari."""
    friends = (point for point in before.neighbours(move) if before[point] == before.to_move)
    return stone == move and any(len(before.liberties(point)) == 1 for point in friends)
