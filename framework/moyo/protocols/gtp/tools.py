"""Looking inside the engine and changing it: Moyo's own commands, GoGui's and gomill's."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal, get_args, get_origin

from moyo import __version__
from moyo.blackboard.analysis import Analysis
from moyo.blackboard.choice import Choice
from moyo.blackboard.drawing import Drawing
from moyo.blackboard.explanation import Explanation, explain
from moyo.blackboard.graph import NONE
from moyo.blackboard.questions import Question, Stone, ToMove
from moyo.errors import MoyoError, unknown
from moyo.games.base import Move, Point, Side, opponent
from moyo.protocols.gtp.commands import Commands
from moyo.protocols.gtp.session import Session

COMMANDS = Commands()
command = COMMANDS.add

_GFX_MARKS = {"circle": "CIRCLE", "square": "SQUARE", "triangle": "TRIANGLE", "cross": "MARK"}
_PLACEHOLDERS = {Point: "%p", Stone: "%p", Move: "%p", Side: "%c", ToMove: "%m"}
_EXPLANATIONS = (
    "string/Why this move/moyo-why %p",
    "gfx/Show why this move/moyo-draw_why %p",
    "string/Why the last move/moyo-why",
    "gfx/Show why the last move/moyo-draw_why",
)


@command("moyo-use")
def use(session: Session, type: str, implementation: str, *more: str) -> None:
    """Never `gtp:COMMAND`: a controller may be remote, and must not start programs here."""
    registry = session.game.engine.lineup.registry
    choices = [*registry.implementations[registry.type(type).name], NONE]
    if more or implementation not in choices:
        raise unknown(f"implementation of {type}", " ".join([implementation, *more]), choices)
    _change(session, {type: implementation}, {})


@command("moyo-set")
def set_option(session: Session, option: str, value: str, *more: str) -> None:
    _change(session, {}, {option: " ".join([value, *more])})


def _change(session: Session, use: dict[str, str], options: dict[str, str]) -> None:
    session.preparation.wait()
    session.game.use(use, options)
    session.preparation.start()


@command("moyo-why")
def why(session: Session, vertex: Move | None = None) -> str:
    return "\n".join(_explanation(session, vertex).lines)


@command("moyo-draw_why")
def draw_why(session: Session, vertex: Move | None = None) -> str:
    drawing = _explanation(session, vertex).drawing
    if vertex is None:  # the board shows the move already
        drawing = replace(drawing, lines=tuple(line[1:] for line in drawing.lines))
    return "\n".join(_gfx(session, drawing))


def _explanation(session: Session, move: int | None) -> Explanation:
    session.preparation.wait()
    return session.game.engine.why(session.position, move)


@command("moyo-draw")
def draw(session: Session, type: str) -> str:
    if session.game.engine.blackboard.graph.module(type).type.is_helper:
        raise MoyoError(f"{type} is a helper, which has no drawing")
    return "\n".join(_gfx(session, _analyse(session, type).drawing(type)))


def _analyse(session: Session, *goals: str) -> Analysis:
    session.preparation.wait()
    engine = session.game.engine
    return engine.blackboard.analyse(session.position, goals, engine.effort)


def _gfx(session: Session, drawing: Drawing) -> Iterator[str]:
    game, position = session.game.type, session.position
    name = game.point_name
    if heat := [f"{name(p)} {value:.2f}" for p, value in drawing.heat.items() if p in position]:
        yield " ".join(["INFLUENCE", *heat])
    words = {point: "".join(text.split()) for point, text in drawing.labels.items()}
    if labels := [f"{name(p)} {word}" for p, word in words.items() if p in position and word]:
        yield " ".join(["LABEL", *labels])
    for mark, keyword in _GFX_MARKS.items():
        if marked := [name(p) for p, its in drawing.marks.items() if its == mark and p in position]:
            yield " ".join([keyword, *marked])
    for line in filter(None, drawing.lines[:1]):  # GoGui shows one variation at a time
        sides = (position.to_move, opponent(position.to_move))
        colours = [game.side_name(side)[0].lower() for side in sides]
        moves = (f"{colours[at % 2]} {game.move_name(move)}" for at, move in enumerate(line))
        yield " ".join(["VAR", *moves])
    if drawing.text:
        yield " ".join(["TEXT", *drawing.text.split()])


@command("gogui-analyze_commands")
def analyze_commands(session: Session) -> str:
    lines = [
        f"gfx/{_label(module.name)}/moyo-draw {module.name}"
        for module in session.game.engine.blackboard.graph.modules.values()
        if hasattr(module.type.result, "draw") or module.type.advises
    ]
    for question in session.questions.values():
        lines += [f"string/{_label(call)}/{call}" for call in _gogui_calls(question)]
    return "\n".join([*lines, *_EXPLANATIONS])


def _gogui_calls(question: Question) -> list[str]:
    hints: list[Any] = list(question.arguments.values())
    if len(hints) == 1 and get_origin(hints[0]) is Literal:
        return [f"{question.name} {word}" for word in get_args(hints[0])]
    holders = [_PLACEHOLDERS.get(hint, "%s") for hint in hints]
    if len(set(holders)) < len(holders):  # GoGui asks for one of each kind, or for a list of points
        holders = ["%P" if set(holders) == {"%p"} else "%s"]
    return [" ".join([question.name, *holders])]


def _label(call: str) -> str:
    return call.partition(" %")[0].replace("_", " ").replace("/", " ").capitalize()


@command("gogui-interrupt")
def interrupt(session: Session) -> None:
    """Being listed tells GoGui that a line `# interrupt` stops a search."""


@command("gomill-describe_engine")
def describe_engine(session: Session) -> str:
    engine = session.game.engine
    chosen, effort = engine.lineup.to_data(), engine.effort
    limits = [f"{effort.seconds:g} s"] if effort.seconds else []
    limits += [f"{effort.visits} visits"] if effort.visits else []
    lines = [
        f"Moyo {__version__}, line-up {chosen['name']}",
        " ".join(f"{name}={value}" for name, value in (chosen["use"] | chosen["options"]).items()),
        f"{' or '.join(limits)} a move, threads {effort.threads}, seed {engine.blackboard.seed}",
    ]
    return "\n".join(lines)


@command("gomill-explain_last_move")
def explain_last_move(session: Session) -> str:
    if (analysis := session.last_thought) is None:
        return ""
    engine, choice = session.game.engine, analysis[Choice]
    found = explain(engine.blackboard, analysis.position, choice.move, engine.effort, choice)
    return "\n".join(found.lines)
