"""Commands about the modules themselves: `modules` and `graph`."""

import json
import random
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from moyo_apps.cli.options import Json, MoveNumber, Pace, Team, Terms, json_lines, open_game
from moyo_apps.cli.records import study

if TYPE_CHECKING:
    from moyo.blackboard.graph import Graph
    from moyo.blackboard.types import ModuleType


def modules(team: Team, as_json: Json = False) -> None:
    """List the module types, their implementations and their options."""
    graph = team.load().graph
    listed = [_described(graph, declared) for declared in graph.registry.types.values()]
    listed.sort(key=lambda entry: entry["helper"])
    if as_json:
        print(json.dumps(listed, default=str))
        return
    for entry in listed:
        number = "helper" if entry["helper"] else entry["number"]
        print(f"{entry['type']} ({number}{', advises' * entry['advises']}): {entry['summary']}")
        if entry["questions"]:
            print(f"    questions: {', '.join(entry['questions'])}")
        for each in entry["implementations"]:
            print(f"  {'*' if each['in_use'] else ' '} {each['name']}: {each['summary']}")
            options = [f"{name}={value}" for name, value in each["options"].items()]
            for title, words in (("uses", each["uses"]), ("options", options)):
                if words:
                    print(f"        {title}: {', '.join(words)}")
    print(f"\n* is in the line-up. Line-ups: {', '.join(graph.registry.lineups)}.")


def graph(
    terms: Terms,
    team: Team,
    pace: Pace,
    record: Annotated[
        Path | None,
        typer.Argument(metavar="[RECORD]", help="Time it on this game. [default: a random one]"),
    ] = None,
    move: MoveNumber = None,
    dot: Annotated[bool, typer.Option("--dot", help="Print it for Graphviz.")] = False,
    as_json: Json = False,
) -> None:
    """Draw the module graph, with each module's time and reuse after one move."""
    from moyo.blackboard.as_data import run_as_data
    from moyo_apps.cli.terminal.findings import print_graph

    with (
        json_lines(as_json or dot),
        study(record, move, terms, team, pace) if record else open_game(terms, team, pace) as game,
    ):
        position = game.position
        if record is None:
            moves = position.setup.width * position.setup.height // 3 if move is None else move
            *_, position = (
                position,
                *game.type.random_game(position.setup, random.Random(pace.seed or 0), moves),
            )
        game.engine.prepare()
        if position.previous:
            game.engine.analyse(position.previous)
        analysis = game.engine.analyse(position)
    runs = {module.name: run_as_data(analysis, module.name) for module in analysis.graph.numbered}
    if as_json:
        print(json.dumps({"moves": position.move_number, "modules": runs}))
    elif dot:
        print(_dot(runs))
    else:
        print(
            f"After move {position.move_number} of {record or 'a random game'}. "
            "Modules of one stage run in parallel."
        )
        print_graph(analysis)


def _described(graph: "Graph", declared: "ModuleType") -> dict[str, Any]:
    module = graph.modules.get(declared.name)
    rivals = dict(graph.registry.implementations[declared.name])
    rivals |= {module.implementation.name: module.implementation} if module else {}
    implementations = []
    for name, each in rivals.items():
        in_use = module is not None and each is module.implementation
        options = {
            key: module.options[key] if module and in_use else option.default
            for key, option in each.options.items()
        }
        uses = dict.fromkeys(
            getattr(need.source, "name", None) or need.source.__name__ for need in each.needs
        )
        implementations.append(
            {
                "name": name,
                "summary": each.summary,
                "in_use": in_use,
                "uses": list(uses),
                "options": options,
            }
        )
    return {
        "type": declared.name,
        "number": declared.number,
        "helper": declared.is_helper,
        "advises": declared.advises,
        "summary": declared.summary,
        "questions": list(declared.questions),
        "implementations": implementations,
    }


def _dot(runs: dict[str, dict[str, Any]]) -> str:
    lines = ["digraph moyo {", "  rankdir=LR; node [shape=box, style=rounded];"]
    for name, run in runs.items():
        spent = f"{1000 * run['seconds']:,.2f} ms" if "seconds" in run else "-"
        label = f"{run['number']} {name}\n{run['implementation']}\n{spent}"
        lines.append(f"  {json.dumps(name)} [label={json.dumps(label, ensure_ascii=False)}];")
        lines += [f"  {json.dumps(used)} -> {json.dumps(name)};" for used in run["needs"]]
        lines += [
            f"  {json.dumps(used)} -> {json.dumps(name)} [style=dashed];"
            for used in run["advisers"]
        ]
    return "\n".join([*lines, "}"])
