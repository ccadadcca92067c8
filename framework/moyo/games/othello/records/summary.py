"""What `moyo show` says of a game of Othello, quickly enough for the whole Thor database."""

from typing import Any

from moyo.games.base import Position
from moyo.games.othello.game_type import OTHELLO, score_text
from moyo.games.othello.records.transcript import Transcript, moves_among, transcript_of
from moyo.games.othello.records.trees import DATE, EVENT, PERFECT_SCORE, scored_moves
from moyo.games.othello.squares import NAMES, PASS
from moyo.games.record import Record
from moyo.games.sgf.values import number


def glance(record: Record, moves: int | None) -> tuple[Position, dict[str, Any]]:
    board: Position | None
    if moves is None and isinstance(record, Transcript) and (board := record.end()):
        turns, information, scores = record.squares, record.information, {}
    else:
        line, information = record.line(moves), record.root.extras
        board = OTHELLO.replay(record.setup, (node.step for node in line))
        turns, scores = bytes(moves_among(node.step for node in line)), scored_moves(line[-1])
    perfect = number(information.get(PERFECT_SCORE, [""])[0])
    result = record.result or (board.result() if board.over else None)
    return board, {
        "moves": len(turns) - turns.count(PASS),  # as players count them
        "passes": turns.count(PASS),
        "transcript": transcript_of(turns),
        "score": result and score_text(result),
        "perfect_score": None if perfect is None else int(perfect),
        "scored_moves": {NAMES[move]: lead for move, lead in scores.items()},
        "event": information.get(EVENT, [""])[0],
        "date": information.get(DATE, [""])[0],
    }
