"""Commands for the author of a module: `new` and `check`."""

import shlex
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from moyo.errors import MoyoError
from moyo_apps.cli.options import GameName, Json, Team, Terms, json_lines

if TYPE_CHECKING:
    from moyo import Lineup
    from moyo.authoring.contract import Outcome
    from moyo.blackboard.implementations import Implementation
    from moyo.games.game_type import GameType


def new(
    type_name: Annotated[str, typer.Argument(metavar="TYPE", help="A type that `modules` lists.")],
    file: Annotated[
        Path, typer.Argument(metavar="FILE.py", help="The implementation is named after it.")
    ],
    game: GameName = None,
    plugin: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE.py", help="The plugin that declares the type."),
    ] = None,
) -> None:
    """Write a working implementation to start from."""
    from moyo.authoring.starter import starter_source
    from moyo.blackboard.hooks import game_types
    from moyo.blackboard.registry import load_registry
    from moyo.folders import writing
    from moyo.play.which_game import which_game

    extra = tuple(plugin or ())
    registry = load_registry(which_game(game, plugins=extra), extra)
    if game is None and type_name not in registry.types:  # then it may be another game's own
        others = (load_registry(each.name, extra) for each in game_types(extra))
        registry = next((other for other in others if type_name in other.types), registry)
    source = starter_source(registry, type_name, file.stem)
    with writing(file), file.open("x", encoding="utf-8") as written:
        written.write(source)
    plugins = " ".join(f"--plugin {shlex.quote(str(path))}" for path in [*(plugin or ()), file])
    print(f"Wrote {file}. Next:")
    print(f"  moyo check {plugins}")
    small = min(registry.game.offer.sizes, default=None)
    print(f"  moyo play {f'--size {small} ' * bool(small)}{plugins} --use {type_name}={file.stem}")


def check(
    terms: Terms,
    team: Team,
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="[FILE.py]...", help="The same as --plugin.")
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option("--type", metavar="TYPE", help="Only this type.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="For the random games.")] = 0,
    as_json: Json = False,
) -> None:
    """Run the contract tests on the plugins, or with none on every implementation."""
    from moyo.authoring.contract import check as contract_tests

    team = replace(team, plugin=[*(team.plugin or ()), *(files or ())])
    lineup = team.settled(rules=terms.rules).load()
    game, failed = lineup.registry.game, False
    setups = (
        None
        if terms == Terms()
        else [game.setup(terms.size, terms.rules, terms.komi, terms.handicap or 0)]
    )
    with json_lines(as_json) as emit:
        for implementation in _chosen(lineup, team, only):
            if not as_json:
                print(implementation.label, flush=True)
            for outcome in contract_tests(lineup, implementation, setups, seed):
                failed |= not outcome.passed
                if as_json:
                    emit({"implementation": implementation.label} | _as_data(outcome, game))
                else:
                    _print_outcome(outcome, game)
    raise typer.Exit(int(failed))


def _verdict(outcome: "Outcome") -> str:
    return "exempt" if outcome.exempt else "ok" if outcome.passed else "FAILED"


def _as_data(outcome: "Outcome", game: "GameType") -> dict[str, object]:
    return {
        "test": outcome.test,
        "verdict": _verdict(outcome).lower(),
        "problem": outcome.problem,
        "position": outcome.position and game.position_text(outcome.position),
    }


def _print_outcome(outcome: "Outcome", game: "GameType") -> None:
    from moyo_apps.cli.terminal.diagram import console, diagram

    why = "it carries state" if outcome.exempt else outcome.problem
    print(f"  {_verdict(outcome):6} {outcome.test}{why and ': '}{why}", flush=True)
    if position := outcome.position:
        note = f"After move {position.move_number}, {game.side_name(position.to_move)} to play"
        console().print(diagram(game, position, notes=[note]))


def _chosen(lineup: "Lineup", team: Team, only: list[str] | None) -> list["Implementation"]:
    from moyo.blackboard.hooks import import_file

    registry = lineup.registry
    types = [registry.type(name).name for name in only or registry.types]
    found = [each for name in types for each in registry.implementations[name].values()]
    if team.plugins:
        homes = {import_file(path).__name__ for path in team.plugins}
        found = [each for each in found if each.written.__module__ in homes]
    elif team.uses:
        found = [each for each in found if team.uses.get(each.type.name) == each.name]
    if not found:
        raise MoyoError("there is nothing to check: no implementation is declared there")
    return found
