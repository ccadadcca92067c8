"""The commands that only Go has: handicaps, setup stones and prisoners."""

import functools
import logging
import math
from collections.abc import Sequence
from itertools import islice

from moyo.blackboard.replies import to_text
from moyo.errors import MoyoError, StorageError
from moyo.games.base import Edit, Move, Point, Position, Side
from moyo.games.go import handicap
from moyo.games.go.bearings import line_of
from moyo.games.go.board import Board
from moyo.games.go.points import BLACK, WHITE, coordinates, point_name
from moyo.games.go.types.safety import Diagnosis, Safety
from moyo.play.tree import record_of
from moyo.protocols.gtp.commands import Commands, Handler
from moyo.protocols.gtp.general import play, read_turns, reg_genmove
from moyo.protocols.gtp.session import Session
from moyo.protocols.gtp.wire import Refusal

COMMANDS = Commands()
command = COMMANDS.add

_WORTH_BY_LINE = (0.2, 0.45, 1.0)  # of a free handicap stone: first line, second, and any higher


@command()
def black(session: Session, vertex: Move) -> None:
    play(session, Side(BLACK), vertex)


@command()
def white(session: Session, vertex: Move) -> None:
    play(session, Side(WHITE), vertex)


@command()
def captures(session: Session, colour: Side) -> str:
    return str(_board(session).captures[colour])


@command()
def dragon_status(session: Session, vertex: Point | None = None) -> str:
    """As in GNU Go, no vertex asks for every group. Those come from the whole-board result."""
    game, board = session.game, _board(session)
    session.preparation.wait()
    if vertex is not None:
        return to_text(game.engine.ask("dragon_status", board, vertex), Diagnosis, game.type)
    return "\n".join(
        f"{point_name(group.stones[0])}: {to_text(group.diagnosis, Diagnosis, game.type)}"
        for group in game.engine.blackboard.get(Safety, board)
    )


@command()
def gg_genmove(session: Session, colour: Side, seed: int = 0) -> str:
    """GNU Go's regression files use it. The game's own seed serves."""
    return reg_genmove(session, colour)


@command("increase_depths", "decrease_depths")
def ignore_depths(session: Session) -> None:
    """Those files also send these, but Moyo's readers count nodes and not depth."""


@command("gogui-setup")
def setup(session: Session, *stones: str) -> None:
    pieces = {turn.move: turn.side for turn in read_turns(session, stones)}
    board = _board(session)
    if all(point in board for point in pieces):
        edited = board.after(Edit(tuple(pieces.items())))
        if all(edited.liberties(point) for point in edited.pieces()):
            session.add(Edit(tuple(pieces.items())))
            return
    raise MoyoError("bad vertex list: each stone must be on the board and have a liberty")


@command("gogui-setup_player")
def setup_player(session: Session, colour: Side) -> None:
    if colour != session.position.to_move:
        session.add(Edit((), colour))


@command()
def fixed_handicap(session: Session, stones: int) -> str:
    board = _empty_board(session)
    try:
        points = handicap.fixed_handicap(board.width, board.height, stones)
    except MoyoError as error:
        raise Refusal("invalid number of stones", str(error).partition(": ")[2]) from None
    return _place(session, points)


@command()
def place_free_handicap(session: Session, stones: int) -> str:
    board = _empty_board(session)
    if not 2 <= stones < len(board.points):
        raise Refusal("invalid number of stones")
    return _place(session, free_handicap(board, stones))


@command()
def set_free_handicap(session: Session, *vertices: Point) -> None:
    board = _empty_board(session)
    distinct = {point for point in vertices if point in board}
    if not 2 <= len(distinct) == len(vertices) < len(board.points):
        raise Refusal("bad vertex list")
    _place(session, vertices)


def free_handicap(board: Board, stones: int) -> list[Point]:
    """The star points, and then each stone where it has most room, keeping off the edge."""
    fixed = min(stones, handicap.most_fixed_stones(board.width, board.height))
    placed = handicap.fixed_handicap(board.width, board.height, fixed) if fixed else []
    worth, room = {}, dict.fromkeys(board.points, float(board.width + board.height))
    for point in board.points:
        worth[point] = _WORTH_BY_LINE[min(line_of(board, point), len(_WORTH_BY_LINE)) - 1]
    for count in range(stones):
        if count == len(placed):
            placed.append(max(room, key=lambda point: room[point] * worth[point]))
        latest = coordinates(placed[count])
        room = {p: min(near, math.dist(coordinates(p), latest)) for p, near in room.items()}
    return placed


def _place(session: Session, points: Sequence[Point]) -> str:
    stones = Edit(tuple((point, BLACK) for point in points), WHITE)
    terms, clocks = session.position.setup._replace(handicap=len(points)), session.clocks
    session.start(record_of(terms, [stones]))
    session.clocks = clocks
    return " ".join(map(point_name, points))


def _board(session: Session) -> Board:
    assert isinstance(session.position, Board)
    return session.position


def _empty_board(session: Session) -> Board:
    if session.position.pieces():
        raise Refusal("board not empty")
    return _board(session)


def follow_handicap(session: Session, before: Position) -> None:
    """Keep the game's handicap in step with the stones that Black opened with by `play`."""
    tree, setup = session.game.tree, session.position.setup

    def opened_with(position: Position) -> int:
        nodes = islice(tree.record.root.main_line(), 1, 1 + position.move_number)
        return handicap.opening_stones(node.step for node in nodes)

    stones = opened_with(session.position)
    was_counted_so = opened_with(before) == setup.handicap
    if was_counted_so and stones != setup.handicap and stones < setup.width * setup.height:
        try:
            tree.amend(setup._replace(handicap=stones))
        except StorageError as error:  # the move itself is saved, so it must be acknowledged
            logging.getLogger("moyo").warning("the handicap stays %d: %s", setup.handicap, error)


def extend(session: Session, commands: dict[str, Handler]) -> None:
    commands |= COMMANDS
    session.on_change = functools.partial(follow_handicap, session)
