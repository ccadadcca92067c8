"""Othello over GTP, as GRhino and Quarry speak it. A forced pass may be sent or left out."""

import logging

from moyo.errors import BadRecord
from moyo.games.base import Move, Side
from moyo.games.othello import PASS, Board
from moyo.games.othello.records.trees import setup_from
from moyo.play.tree import record_of
from moyo.protocols.gtp import general
from moyo.protocols.gtp.commands import Commands, Handler, syntax_error
from moyo.protocols.gtp.session import Session
from moyo.protocols.gtp.wire import Refusal

COMMANDS = Commands()
command = COMMANDS.add


@command()
def set_game(session: Session, name: str) -> None:
    general.set_game(session, "othello" if name.lower() == "reversi" else name)


@command()
def komi(session: Session, points: float) -> None:
    """Match runners that were written for Go send one whatever the game."""
    if points:
        logging.getLogger("moyo").warning("Othello has no komi, so %g is ignored", points)


@command()
def play(session: Session, colour: Side, vertex: Move) -> None:
    if not (int(vertex) == PASS and _passes_idly(session, colour)):
        general.play(session, colour, vertex)


@command()
def genmove(session: Session, colour: Side) -> str:
    return "pass" if _passes_idly(session, colour) else general.genmove(session, colour)


@command()
def reg_genmove(session: Session, colour: Side) -> str:
    return "PASS" if _passes_idly(session, colour) else general.reg_genmove(session, colour)


def _passes_idly(session: Session, colour: Side) -> bool:
    """Whether this side has no move, while the game is over or it is not its turn."""
    board = session.position
    assert isinstance(board, Board)
    return not board.moves(colour) and (board.over or colour != board.to_move)


@command()
def final_score(session: Session) -> str:
    result = session.position.result() if session.position.over else session.game.tree.result
    if result is None:
        raise Refusal("cannot score", "the game is not over")
    return session.game.type.result_text(result)


@command("grhino-setup_board")
def setup_board(session: Session, squares: str, colour: str) -> None:
    """A new game from 64 letters, as in OBF."""
    try:
        edit = setup_from(squares + colour[0])
    except BadRecord as error:
        raise syntax_error(error) from None
    session.start(record_of(session.position.setup, [edit] if edit else []))


def extend(session: Session, commands: dict[str, Handler]) -> None:
    commands |= COMMANDS
