"""Commands that read records: `show` and `analyze`."""

import itertools
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from moyo.errors import BadRecord, MoyoError
from moyo.language import _
from moyo_apps.cli.options import (
    ClusterAddress,
    GameName,
    Json,
    MoveNumber,
    Pace,
    Plugins,
    Team,
    Terms,
    json_lines,
    spread,
)

if TYPE_CHECKING:
    from moyo import Analysis, Explanation, Game, Position
    from moyo.games.base import Result
    from moyo.games.game_type import GameType
    from moyo.games.record import Node, Record

RecordPath = Annotated[
    Path,
    typer.Argument(
        metavar="RECORD", help="A record in one of its game's formats, or a .moyo file."
    ),
]


def show(
    records: Annotated[
        list[Path], typer.Argument(metavar="RECORD...", help="Records of any game, or .moyo files.")
    ],
    move: MoveNumber = None,
    as_json: Json = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write them in this suffix's format."),
    ] = None,
    game: GameName = None,
    plugin: Plugins = None,
) -> None:
    """Print games, or convert them."""
    from moyo.play.which_game import which_game_type

    if output:
        _convert(which_game_type(game, records[0], plugin), records, move, output)
        return
    failed = False
    for path in records:
        try:
            failed |= _show_file(which_game_type(game, path, plugin), path, move, as_json)
        except MoyoError as error:
            failed = _complain(str(error))
    raise typer.Exit(2 if failed else 0)


def _show_file(game: "GameType", path: Path, move: int | None, as_json: bool) -> bool:
    """Whether any of its games was refused."""
    from moyo.play.files import read_outcomes

    failed, number = False, 0
    for number, record in enumerate(read_outcomes(game, path), 1):
        if isinstance(record, MoyoError):
            failed = _complain(str(record))
            continue
        try:
            position, more = game.glance(record, move)
        except MoyoError as error:
            failed = _complain(f"{path}, game {number}: {error}")
            continue
        if as_json:
            more |= _annotations(game, record, move) | {"file": str(path), "number": number}
            print(json.dumps(_summary(game, record, position) | more))
        else:
            title = f"{path}" + f", game {number}" * (number > 1)
            node = None if record.is_bare else record.line(move)[-1]
            _print_game(game, record, node, position, title)
    if not number:
        raise BadRecord(f"{path} holds no game")
    return failed


def _convert(game: "GameType", paths: list[Path], move: int | None, output: Path) -> None:
    """Nothing is written unless every game is legal."""
    from moyo.play.files import read_records, write_record

    if output.suffix.lower() not in game.writers():
        raise MoyoError(f"{game.name} is written as {', '.join(game.writers())}; name such a file")

    def checked() -> "Iterator[Record]":
        for path in paths:
            if output.exists() and path.exists() and output.samefile(path):
                raise MoyoError(f"{output} is being read; name another file to write")
            for number, record in enumerate(read_records(game, path), 1):
                try:
                    game.glance(record, move)
                except MoyoError as error:
                    raise BadRecord(f"{path}, game {number}: {error}") from error
                if move is not None:
                    record.current = record.line(move)[-1]
                    record.current.children, record.result = [], None
                yield record

    write_record(game, checked(), output)


def analyze(
    record: RecordPath,
    terms: Terms,
    team: Team,
    pace: Pace,
    move: MoveNumber = None,
    only: Annotated[
        list[str] | None, typer.Option("--type", metavar="TYPE", help="Only these modules.")
    ] = None,
    why: Annotated[
        list[str] | None, typer.Option(metavar="MOVE", help="Explain this move too.")
    ] = None,
    cluster: ClusterAddress = None,
    as_json: Json = False,
) -> None:
    """Print every module's findings on a position, and the reasons for the moves there."""
    from moyo.blackboard.as_data import findings_as_data
    from moyo_apps.cli.terminal.findings import print_explanations, print_findings

    with json_lines(as_json) as emit, study(record, move, terms, team, pace) as game:
        named = [game.type.parse_move(name) for name in why or ()]
        for each in named:
            game.position.check(each)
        game.engine.effort = game.engine.effort._replace(analyses=True)
        spread(game, cluster)
        if not only or "move" in only:  # which thinks against the clock
            game.engine.prepare()
        analysis = game.analyse(*only or ())
        shown = [name for name in analysis.graph.modules if name in (only or analysis.findings)]
        explained = _explanations(game, analysis, named, with_played=not only)
        if as_json:
            summary = _summary(game.type, game.record, game.position)
            modules = findings_as_data(analysis, shown)
            reasons = [{"about": role} | each.to_data() for role, each in explained]
            emit(summary | {"modules": modules, "missing": analysis.missing, "why": reasons})
        else:
            _print_game(game.type, game.record, game.tree.node, game.position, str(record))
            print_findings(analysis, shown)
            print_explanations(explained)


def _explanations(
    game: "Game", analysis: "Analysis", named: list[int], with_played: bool
) -> "list[tuple[str, Explanation]]":
    """Of the best move, the record's next move and those named; each with which it is."""
    from moyo.games.base import Turn

    found = [("best", game.explain(analysis["move"].move))] if "move" in analysis.findings else []
    later = itertools.islice(game.tree.node.main_line(), 1, None)
    step = next((node.step for node in later if node.step), None)
    if with_played and isinstance(step, Turn) and game.position.is_playable(step.move, step.side):
        found.append(("played", game.engine.why(game.position.after(step))))
    return found + [("named", game.explain(move)) for move in named]


def study(
    path: Path, move: int | None, terms: Terms, team: Team, pace: Pace, **more: Any
) -> "Game":
    """A game that starts from a record. A game file also lends its line-up and seed."""
    from dataclasses import replace

    from moyo import Game
    from moyo.blackboard.registry import load_registry
    from moyo.play.files import first_record, under_terms
    from moyo.storage.game_file import is_game_file, read_settings

    team = team.settled(path, rules=terms.rules)
    kind = load_registry(str(team.game), team.plugins).game
    record = under_terms(kind, first_record(kind, path), terms.rules, terms.komi)
    saved = read_settings(path) if is_game_file(path) else {}
    assumed = tuple(name for name in record.assumed if getattr(terms, name, None) is None)
    record = replace(record, current=record.line(move)[-1], assumed=assumed)
    pace = replace(pace, seed=saved.get("seed")) if pace.seed is None else pace
    return Game(
        record=record,
        lineup=team.load(saved),
        size=terms.size,
        handicap=terms.handicap,
        **vars(pace),
        **more,
    )


def record_or_start(game: "GameType", path: Path | None, terms: Terms) -> "Record":
    """A file's game under these terms or, with no file, a new game."""
    from moyo.play.files import first_record, under_terms
    from moyo.play.game import check_terms
    from moyo.play.tree import record_of

    if path is None:
        setup = game.setup(terms.size, terms.rules, terms.komi, terms.handicap or 0)
        return record_of(setup, game.opening(setup))
    record = under_terms(game, first_record(game, path), terms.rules, terms.komi)
    check_terms(game, record.setup, **vars(terms))
    return record


def _outcome(game: "GameType", position: "Position") -> "Result | None":
    """What the board itself shows, in a game where that needs no counting of territory."""
    return position.result() if position.over and not game.has_territory else None


def _summary(game: "GameType", record: "Record", position: "Position") -> dict[str, Any]:
    setup, pieces = record.setup, list(position.pieces().values())
    sides = [name.lower() for name in game.side_names]
    outcome = _outcome(game, position)
    result = record.result or outcome
    return {
        "game": game.name,
        "moves": position.move_number,
        "position": game.position_text(position),
        "result": result and game.result_text(result),
        "winner": sides[result.winner - 1] if result and result.winner else None,
        "outcome": outcome and game.result_text(outcome),
        "to_move": game.side_name(position.to_move).lower(),
        **{name: getattr(setup, name) for name in ("width", "height", "rules", "komi", "handicap")},
        "assumed": record.assumed,
        **dict(zip(sides, record.players, strict=True)),
        **{f"{name}_stones": pieces.count(side) for side, name in enumerate(sides, 1)},
    }


def _annotations(game: "GameType", record: "Record", move: int | None) -> dict[str, Any]:
    if record.is_bare:
        return {"comment": "", "clocks": {}}
    from moyo.play.recorded_time import recorded_clocks

    node = record.line(move)[-1]
    clocks = {
        game.side_name(side).lower(): dict(
            zip(("seconds", "overtime"), clock.time_left, strict=True)
        )
        for side, clock in recorded_clocks(record, node).items()
    }
    return {"comment": node.comment, "clocks": clocks}


def _print_game(
    game: "GameType", record: "Record", node: "Node | None", position: "Position", title: str
) -> None:
    """With the clocks and the comment at a node, if one is given."""
    from moyo.lab.wording import printable
    from moyo.play.recorded_time import recorded_clocks
    from moyo_apps.cli.terminal.diagram import console, diagram
    from moyo_apps.cli.terminal.replay import comment_lines

    clocks, notes = recorded_clocks(record, node) if node else {}, []
    for side, name in enumerate(record.players, 1):
        if facts := ", ".join(filter(None, [printable(name), str(clocks.get(side, ""))])):
            notes.append(f"{_(game.side_name(side))}: {facts}")
    turn = {"number": position.move_number, "side": _(game.side_name(position.to_move))}
    notes.append(_("After move {number}, {side} to play").format(**turn))
    notes += filter(None, [game.caption(position)])
    if result := record.result or _outcome(game, position):
        notes.append(_("Result: {result}").format(result=game.result_text(result)))
    console().print(
        f"{printable(title)}: {game.terms_in_words(record.setup, record.assumed)}",
        diagram(game, position, notes=notes),
        *(comment_lines(node) if node else ()),
        "",
        sep="\n",
    )


def _complain(message: str) -> bool:
    print(f"moyo: {message}", file=sys.stderr)
    return True
