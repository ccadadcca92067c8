from moyo import implements
from moyo.games.go import EMPTY, Board, Joseki
from moyo.games.go.types.joseki import Corner, JosekiMove
from moyo_helpers.go.openings.dictionary import JosekiDictionary, frames


@implements(Joseki)
def starter(board: Board, dictionary: JosekiDictionary) -> Joseki:
    """Follow the dictionary to the letter, and say nothing out of book."""
    corners = []
    for frame in frames(board.width, board.height):
        own, theirs = frame.stones(board, board.to_move)
        entry = dictionary.look_up(own, theirs)
        if entry and min(board.width, board.height) >= dictionary.smallest_board:
            known = (JosekiMove(frame.turn[each.move], each.games) for each in entry.moves)
            moves = tuple(each for each in known if board[each.move] == EMPTY)
            stones = tuple(frame.turn[stone] for stone in own + theirs)
            corners.append(Corner(frame.corner, stones, moves, entry.games))
    return Joseki.of(tuple(corners), board)
