"""The command `solve`."""

import os
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from moyo.errors import MoyoError
from moyo_apps.cli.options import Json, Pace, Team, Terms, json_lines, open_game

if TYPE_CHECKING:
    from moyo import Position
    from moyo.games.game_type import GameType
    from moyo.games.problem import Solution

SOME_FAILED = 2


def solve(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A problem, or a collection.")],
    terms: Terms,
    team: Team,
    pace: Pace,
    move: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="The position after N moves. [default: the setup, or a game's end]"
        ),
    ] = None,
    target: Annotated[
        list[str] | None, typer.Option(metavar="POINT", help="A stone of the group to solve for.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="For the solution tree. [default: NAME.solution.sgf here, or none with --json]",
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Solve problems: the verdict, the key move and the solution tree."""
    from moyo.games.problem import Problem, posed
    from moyo.language import _
    from moyo.play.files import check_destination, read_outcomes, under_terms, write_record
    from moyo.play.game import check_terms

    with json_lines(as_json) as emit, open_game(Terms(), team.settled(file), pace) as game:
        kind, trees, failed = game.type, [], False
        effort = game.engine.effort._replace(seconds=pace.time)
        records = list(read_outcomes(kind, file))
        if len(records) == 1 and isinstance(records[0], MoyoError):
            raise records[0]
        if output and output.exists() and output.samefile(file):
            raise MoyoError(f"{output} is the problem itself; name another file for the solution")
        if output := output or (None if as_json else _free_name(kind, file)):
            check_destination(kind, output)
        for number, record in enumerate(records, 1):
            source = {"file": str(file), "number": number}
            title = f"{file}" + f", problem {number}" * (len(records) > 1)
            try:
                if isinstance(record, MoyoError):
                    raise record
                steps, brief = posed(kind, record, move)
                setup = under_terms(kind, record, terms.rules, terms.komi).setup
                check_terms(kind, setup, **vars(terms))
                position = kind.replay(setup, steps)
                brief = brief.about(kind, position, target or ())
                problem = Problem(position, brief, effort, with_tree=bool(output))
                solution = kind.solve(game.engine.blackboard, problem)
            except MoyoError as error:
                failed = True
                typer.echo(f"moyo: {error if error is record else f'{title}: {error}'}", err=True)
                if as_json:
                    emit({"move": None, "verdict": None, "error": str(error)} | source)
                continue
            if as_json:
                to_move = kind.side_name(position.to_move).lower()
                emit(solution.to_data(kind) | {"to_move": to_move} | source)
            else:
                _print(kind, position, solution, title)
            trees += [solution.record] if solution.record else []
        if output and trees:
            write_record(kind, trees, output)
            typer.echo(_("The solution tree is in {file}").format(file=output), err=True)
    raise typer.Exit(SOME_FAILED if failed else 0)


def _free_name(game: "GameType", problem: Path) -> Path:
    """An earlier solution may have been annotated since, so it is left alone."""
    marks = (".solution" + f"-{number}" * (number > 1) for number in count(1))
    names = (Path(problem.stem + mark + game.record_suffix) for mark in marks)
    return next(name for name in names if not os.path.lexists(name))


def _print(game: "GameType", position: "Position", solution: "Solution", title: str) -> None:
    from moyo.blackboard.drawing import Drawing
    from moyo.lab.wording import printable
    from moyo.language import _
    from moyo_apps.cli.terminal.diagram import console, diagram

    key = {game.destination(move): "1" for move in solution.line[:1]}
    drawing = Drawing(marks=dict.fromkeys(solution.target, "triangle"), labels=key)
    notes = [_("{player} to play").format(player=_(game.side_name(position.to_move)))]
    lines = [solution.words]
    if len(solution.line) > 1:
        moves = " ".join(map(game.move_name, solution.line))
        lines.append(_("Main line: {line}").format(line=moves))
    picture = diagram(game, position, drawing, notes=notes)
    console().print(printable(title), picture, *lines, "", sep="\n")
