"""The solution tree: the main line, other ways to resist, and tempting moves that fail."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from moyo.blackboard.drawing import Drawing
from moyo.games.base import Turn
from moyo.games.go.board import Board
from moyo.games.go.game_type import GO
from moyo.games.go.points import PASS
from moyo.games.go.readings import Outcome, Reading
from moyo.games.go.solving.target import Reader
from moyo.games.go.types.evaluator import Evaluator
from moyo.games.go.types.life_and_death import Crux
from moyo.games.record import Node, Record
from moyo.language import N_, _
from moyo.play.tree import record_of

WRONG_MOVES, OTHER_REPLIES = 3, 2
_MOST_TRIED = 6  # at one fork
_KEY_POINT = 0.2  # added to the policy of a point that the main line soon plays
_KEY_POINTS = 3

# By whether the side owns the group, and by the thirds of it that the side gets.
_GETS = {
    (True, 3): N_("{player} lives."),
    (True, 2): N_("{player} gets a ko for life, and takes it first."),
    (True, 1): N_("{player} gets a ko for life, but needs the first threat."),
    (True, 0): N_("{player} dies."),
    (False, 3): N_("{player} kills."),
    (False, 2): N_("{player} gets a ko to kill, and takes it first."),
    (False, 1): N_("{player} gets a ko to kill, but needs the first threat."),
    (False, 0): N_("{player} cannot kill."),
}


def result_in_words(player: int, owner: int, thirds: int) -> str:
    return _(_GETS[player == owner, thirds]).format(player=_(GO.side_name(player)))


def line_of(reading: Reading) -> tuple[int, ...]:
    """An outside engine gives only the first move."""
    return reading.line or (() if reading.move is None else (reading.move,))


@dataclass
class Grower:
    reader: Reader
    board: Board
    crux: Crux
    is_late: Callable[[], bool]

    def __post_init__(self) -> None:
        self.player, self.owner = self.board.to_move, self.board[self.crux.stones[0]]

    def grow(self, caption: str) -> Record:
        record = record_of(self.board.setup, self.board.steps())
        top = record.current = record.line()[-1]
        top.comment = caption
        GO.mark_up(record.setup, top, Drawing(marks=dict.fromkeys(self.crux.stones, "triangle")))
        line, best = line_of(self.crux.reading), self.crux.reading.outcome.thirds
        main = self._add(top, self.board, line, best)
        if main and best:
            main.extras["TE"] = ["1"]
            main.comment = _("Correct. {result}").format(result=self._words(best))
            self._add_replies(main, self.board.play(line[0]), line[1:])
        self._add_mistakes(top, line, best)
        return record

    def _add_replies(self, node: Node, board: Board, line: Sequence[int]) -> None:
        for reply in self._tempting(board, line)[: OTHER_REPLIES + (not line)]:
            if not self.is_late():
                answer = self.reader.read(board.play(reply), self.crux.stones, self.owner)
                self._add(node, board, (reply, *line_of(answer)), answer.outcome.thirds)

    def _add_mistakes(self, node: Node, line: Sequence[int], best: int) -> None:
        wrong = 0
        for move in self._tempting(self.board, line):
            if wrong == WRONG_MOVES or self.is_late():
                break
            answer = self.reader.read(self.board.play(move), self.crux.stones, self.owner)
            gets = Outcome.WORKS.thirds - answer.outcome.thirds
            first = self._add(node, self.board, (move, *line_of(answer)), gets)
            if first and (gets < best or not gets):
                wrong += 1
                first.extras["BM"] = ["1"]
                first.comment = _("Wrong. {result}").format(result=self._words(gets))
            elif first:
                first.comment = _("Also possible. {result}").format(result=self._words(gets))

    def _tempting(self, board: Board, line: Sequence[int]) -> list[int]:
        """Moves on and beside the group's liberties, the likeliest first, except the line's own."""
        standing = [stone for stone in self.crux.stones if board[stone] == self.owner]
        near = {liberty for stone in standing for liberty in board.liberties(stone)}
        near |= {point for liberty in near for point in board.neighbours(liberty)}
        keys = line[1:][:_KEY_POINTS]
        moves = (near | set(keys)).intersection(board.legal_moves()) - {PASS, *line[:1]}
        policy = self.reader.blackboard.get(Evaluator, board, self.reader.effort).policy
        total = float(policy[list(moves)].sum()) or 1.0
        appeal = {
            move: policy[move] / total + _KEY_POINT * (move in keys) for move in sorted(moves)
        }
        return sorted(appeal, key=lambda move: -appeal[move])[:_MOST_TRIED]

    def _add(self, node: Node, board: Board, line: Sequence[int], thirds: int) -> Node | None:
        """Add a variation, up to a pass or the need for a ko threat, and return its start."""
        added = [node]
        for move in line:
            if not board.is_playable(move) or (move == PASS and len(added) > 1):
                break
            added.append(added[-1].add(Turn(board.to_move, int(move))))
            board = board.play(move)
        if len(added) == 1:
            return None
        added[-1].comment = self._words(thirds)
        return added[1]

    def _words(self, thirds: int) -> str:
        return result_in_words(self.player, self.owner, thirds)
