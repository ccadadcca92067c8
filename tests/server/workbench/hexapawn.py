"""A stranger's game, which has no look of its own: three pawns a side on nine squares."""

from moyo import Choice, Position, implements
from moyo.blackboard.types import FIRST_NUMBER, module_type
from moyo.errors import IllegalMove
from moyo.games.base import FIRST, SECOND, Result, Setup, opponent
from moyo.games.game_type import GameType

SQUARES = [file + rank for rank in "123" for file in "abc"]


class Pawns(Position):
    def __init__(self, setup, previous, step, to_move, pawns):
        super().__init__(setup, previous, step, to_move)
        self.pawns = pawns

    def after(self, step):
        if not hasattr(step, "move"):
            return Pawns(self.setup, self, step, step.to_move, self.pawns)
        self.check(step.move)
        start, end = divmod(step.move, 9)
        pawns = {at: side for at, side in self.pawns.items() if at != start} | {end: step.side}
        return Pawns(self.setup, self, step, opponent(step.side), pawns)

    def check(self, move):
        if move not in self.legal_moves():
            raise IllegalMove("no pawn moves so")

    def legal_moves(self):
        side, pawns = self.to_move, self.pawns
        if FIRST in map(pawns.get, (6, 7, 8)) or SECOND in map(pawns.get, (0, 1, 2)):
            return []
        return [
            9 * start + end
            for start in pawns
            for end in range(9)
            if pawns[start] == side and end // 3 - start // 3 == (1 if side == FIRST else -1)
            if (abs(end % 3 - start % 3), pawns.get(end)) in ((0, None), (1, opponent(side)))
        ]

    @property
    def over(self):
        return not self.legal_moves()

    def result(self, dead=()):
        return Result(opponent(self.to_move))

    def pieces(self):
        return self.pawns

    def __contains__(self, point):
        return 0 <= point < 9


module_type(FIRST_NUMBER, name="board", game="hexapawn")(Pawns)


@implements(Pawns)
def rules(position: Position) -> Pawns:
    return position


@implements(Choice)
def first(board: Pawns) -> Choice:
    return Choice(board.legal_moves()[0], win_rate=0.5)


class Hexapawn(GameType):
    name = "hexapawn"
    side_names = ("South", "North")
    record_suffix = ".pawns"

    def setup(self, size=None, rules=None, komi=None, handicap=0):
        return Setup(self.name, 3, 3, "usual")

    def start(self, setup):
        pawns = dict.fromkeys((0, 1, 2), FIRST) | dict.fromkeys((6, 7, 8), SECOND)
        return Pawns(setup, None, None, FIRST, pawns)

    def point_name(self, point):
        return SQUARES[point]

    def parse_point(self, text):
        return SQUARES.index(text)

    def origin(self, move):
        return move // 9

    def destination(self, move):
        return move % 9

    def move_name(self, move):
        return SQUARES[move // 9] + SQUARES[move % 9]

    def parse_move(self, text):
        return 9 * SQUARES.index(text[:2]) + SQUARES.index(text[2:])

    def rows(self, setup):
        return [[6, 7, 8], [3, 4, 5], [0, 1, 2]]

    def read(self, path):
        return iter(())

    def write(self, record):
        return " ".join(self.move_name(node.step.move) for node in record.line() if node.step)


HEXAPAWN = Hexapawn()
