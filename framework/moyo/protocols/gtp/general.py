"""The commands that suit any game."""

import logging
import time
from collections.abc import Sequence
from dataclasses import replace

from moyo import __version__
from moyo.blackboard.choice import Choice
from moyo.blackboard.replies import to_text
from moyo.errors import IllegalMove, MoyoError, StorageError
from moyo.games.base import RESIGN, Move, Side, Turn
from moyo.games.game_type import Size
from moyo.games.record import Node, Record
from moyo.play.files import first_record, under_terms, write_record
from moyo.play.tree import record_of
from moyo.protocols.gtp.commands import Commands, read_word, syntax_error
from moyo.protocols.gtp.session import Session
from moyo.protocols.gtp.wire import Refusal

COMMANDS = Commands()
command = COMMANDS.add

log = logging.getLogger("moyo")


@command()
def protocol_version(session: Session) -> str:
    return "2"


@command()
def name(session: Session) -> str:
    return "Moyo"


@command()
def version(session: Session) -> str:
    return __version__


@command()
def known_command(session: Session, name: str) -> str:
    return "true" if name in session.commands else "false"


@command()
def list_commands(session: Session) -> str:
    return "\n".join(sorted(session.commands))


@command("quit")
def end_session(session: Session) -> None:
    session.has_quit = True


@command()
def list_games(session: Session) -> str:
    return session.game.type.title or session.game.type.name


@command()
def set_game(session: Session, name: str) -> None:
    if name.lower() != session.game.type.name:
        raise Refusal("unsupported game", "the game is chosen when Moyo starts, by --game")


@command("cputime", "gomill-cpu_time")
def cputime(session: Session) -> str:
    return f"{time.process_time():.3f}"


@command("boardsize", "rectangular_boardsize")
def boardsize(session: Session, width: int, height: int | None = None) -> None:
    size = (width, width if height is None else height)
    try:
        record = _empty_game(session, size)
    except MoyoError:
        raise Refusal("unacceptable size") from None
    session.start(record)


@command()
def clear_board(session: Session) -> None:
    setup = session.position.setup
    session.start(_empty_game(session, (setup.width, setup.height)))


def _empty_game(session: Session, size: Size) -> Record:
    game, old = session.game.type, session.position.setup
    setup = game.setup(size, old.rules, old.komi)
    return record_of(setup, game.opening(setup))


@command()
def komi(session: Session, points: float) -> None:
    old = session.position.setup
    session.amend(session.game.type.setup((old.width, old.height), old.rules, points, old.handicap))


@command()
def get_komi(session: Session) -> str:
    return str(session.position.setup.komi)


@command("kgs-rules", "kata-set-rules")
def set_rules(session: Session, name: str, *more: str) -> None:
    old, named = session.position.setup, " ".join([name, *more])
    session.amend(session.game.type.setup((old.width, old.height), named, old.komi, old.handicap))
    session.rules = session.position.setup.rules


@command()
def play(session: Session, colour: Side, vertex: Move) -> None:
    if vertex == RESIGN:
        session.resign(colour)
    else:
        session.add(Turn(colour, vertex))


@command("gogui-play_sequence")
def play_sequence(session: Session, *moves: str) -> None:
    turns, position = read_turns(session, moves), session.position
    try:
        for turn in turns:
            for step in position.turns_for(turn):
                position = session.game.type.advance(position, step)
    except IllegalMove as error:
        raise Refusal("illegal move", error) from None
    for made, turn in enumerate(turns):
        try:
            session.add(turn)
        except StorageError:
            if made:
                session.undo(made)
            raise


def read_turns(session: Session, words: Sequence[str]) -> list[Turn]:
    if len(words) % 2:
        raise syntax_error("each colour needs a vertex")
    pairs = zip(words[::2], words[1::2], strict=True)
    return [Turn(read_word(session, a, Side), read_word(session, b, Move)) for a, b in pairs]


@command()
def is_legal(session: Session, colour: Side, vertex: Move) -> str:
    """By the rules in full, though `play` is more lenient."""
    try:
        session.position.with_turn(colour).check(vertex)
    except IllegalMove:
        return "0"
    return "1"


@command("undo", "gg-undo")
def undo(session: Session, moves: int = 1) -> None:
    if moves < 0:
        raise syntax_error("the number of moves cannot be negative")
    session.undo(moves)


@command()
def trymove(session: Session, colour: Side, vertex: Move) -> None:
    try:
        session.trials.append(session.position.after(Turn(colour, vertex)))
    except IllegalMove as error:
        raise Refusal("illegal move", error) from None


@command()
def popgo(session: Session) -> None:
    if not session.trials:
        raise MoyoError("there is no move of trymove to take back")
    session.trials.pop()


@command()
def genmove(session: Session, colour: Side) -> str:
    return session.move_text(session.move(colour).move)


@command("gomill-genmove_ex")
def genmove_ex(session: Session, colour: Side | None = None, *features: str) -> str:
    """Without a colour it lists its features, and has none: Moyo never claims a win."""
    return "" if colour is None else genmove(session, colour)


@command("kgs-genmove_cleanup")
def genmove_cleanup(session: Session, colour: Side) -> str:
    return session.move_text(session.move(colour, clean_up=True, may_resign=False).move)


@command("cgos-opponent_name")
def meet_on_cgos(session: Session, *name: str) -> None:
    """That server removes nothing at the end of a game."""
    session.cleans_up = True


@command("kgs-game_over", "cgos-gameover")
def game_over(session: Session, *result: str) -> None:
    session.stop_pondering()


@command()
def reg_genmove(session: Session, colour: Side) -> str:
    return _suggestion(session, colour, frozenset())


@command()
def restricted_genmove(session: Session, colour: Side, vertex: Move, *more: Move) -> str:
    legal = frozenset(session.position.with_turn(colour).legal_moves())
    if legal.isdisjoint({vertex, *more}):
        raise Refusal("illegal move", "none of those moves can be played")
    return _suggestion(session, colour, legal - {vertex, *more})


def _suggestion(session: Session, side: int, avoid: frozenset[int]) -> str:
    """In capitals, PASS too, as regression files expect it."""
    effort = session.game.engine.effort._replace(avoid=avoid, may_resign=False)
    return to_text(session.think(side, effort)[Choice].move, Move, session.game.type)


@command()
def list_stones(session: Session, colour: Side) -> str:
    game, pieces = session.game.type, session.position.pieces()
    points = (point for row in game.rows(session.position.setup) for point in row)
    return " ".join(game.point_name(point) for point in points if pieces.get(point) == colour)


@command()
def showboard(session: Session) -> str:
    game, position = session.game.type, session.position
    rows, pieces = game.rows(position.setup), position.pieces()
    lines = [columns := "   " + " ".join(game.point_name(point)[0] for point in rows[0])]
    for row in rows:
        cells = " ".join(".XO"[pieces.get(point, 0)] for point in row)
        lines.append(f"{game.point_name(row[0])[1:]:>2} {cells}")
    turn = f"{game.side_name(position.to_move)} to play move {position.move_number + 1}"
    return "\n".join(["", *lines, columns, turn])


@command()
def loadsgf(session: Session, file: str, *more: str) -> str:
    """A last word that is a number N stops before move N. Replies with the colour to move."""
    side = load_record(session, [file, *more])
    record = session.game.record
    for term in ("rules", "komi"):
        if term in record.assumed:
            log.info("the record gives no %s; assuming %s", term, getattr(record.setup, term))
    return session.game.type.side_name(side).lower()


def load_record(session: Session, words: list[str], komi: tuple[float, float] | None = None) -> int:
    """Gives the side to move. `komi` is for a record with none: if even, and with a handicap."""
    before = 0
    if len(words) > 1 and words[-1].lstrip("-").isdecimal():
        before = read_word(session, words.pop(), int)
    game, path = session.game.type, session.folder / " ".join(words)
    try:
        record = first_record(game, path)
        # A format that only one server writes has that server's rules, whatever ours are.
        if "rules" in record.assumed and record.setup.rules == game.setup().rules:
            record = under_terms(game, record, session.rules, None)
        if "komi" in record.assumed and komi:
            record.setup = record.setup._replace(komi=komi[record.setup.handicap > 0])
        turns = [node.step for node in record.line() if isinstance(node.step, Turn)]
        stops_early = 1 <= before <= len(turns)
        session.start(record, before - 1 if stops_early else None)
    except MoyoError as error:
        raise MoyoError(f"cannot load file: {error}") from None
    return turns[before - 1].side if stops_early else session.position.to_move


@command()
def printsgf(session: Session, *file: str) -> str:
    """The game up to this position: a move that was taken back is no part of it."""
    tree = session.game.tree
    record = replace(tree.record, root=Node(), current=None, result=tree.result)
    node = record.root
    for old in tree.node.path():
        node = node.add(old.step) if old.parent else node
        node.comment, node.time_left, node.extras = old.comment, old.time_left, old.extras
    for trial in session.trials:
        node = node.add(trial.step)
    if file in ((), ("-",)):
        return session.game.type.write(record)
    write_record(session.game.type, record, session.folder / " ".join(file))
    return ""
