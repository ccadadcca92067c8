"""Options that mean the same in every command. Nothing heavy is imported until one is used."""

import dataclasses
import errno
import functools
import inspect
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from moyo.language import ENGLISH, speaking
from moyo.play.lineup_flags import changes_by

if TYPE_CHECKING:
    from moyo import Game, Lineup

Json = Annotated[bool, Option("--json", help="Print JSON.")]
Language = Annotated[str, Option(metavar="CODE", envvar="MOYO_LANG", help="en, ja, ko or zh.")]
GameName = Annotated[
    str | None,
    Option(metavar="NAME", help="go, othello or tafl. [default: as the files imply, or else go]"),
]
Plugins = Annotated[list[Path] | None, Option(metavar="FILE.py", help="Load a plugin.")]
GameFilePath = Annotated[
    Path | None,
    Option("--file", metavar="G.moyo", help="Save here as it goes, and resume from here."),
]
ClusterAddress = Annotated[
    str | None, Option(metavar="ADDRESS", help="Share each search with this Dask cluster.")
]
MoveNumber = Annotated[
    int | None,
    Option("--move", metavar="N", help="The position after N moves. [default: the last]"),
]


@dataclass(frozen=True)
class Terms:
    size: Annotated[
        str | None,
        Option(metavar="N|WxH", help="Board size. [default: 19 in Go, else by the rules]"),
    ] = None
    rules: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="Go: chinese (the default), japanese, korean, aga, new-zealand, tromp-taylor. "
            "Tafl: a variant's name or an OpenTafl rules string.",
        ),
    ] = None
    komi: Annotated[
        float | None, Option(metavar="POINTS", help="In Go. [default: by the rules]")
    ] = None
    handicap: Annotated[int | None, Option(metavar="N", help="In Go, stones for Black.")] = None


@dataclass(frozen=True)
class Team:
    """Which modules play."""

    game: GameName = None
    lineup: Annotated[
        str | None,
        Option(metavar="NAME|FILE", help="default, classic, random or a TOML file."),
    ] = None
    use: Annotated[
        list[str] | None, Option(metavar="TYPE=IMPL", help="Swap an implementation; none drops it.")
    ] = None
    settings: Annotated[
        list[str] | None, Option("--set", metavar="TYPE.OPTION=VALUE", help="Set an option.")
    ] = None
    plugin: Plugins = None
    net: Annotated[
        Path | None,
        Option(
            metavar="FILE", help="Evaluate with this network: KataGo's or ONNX in Go, .npz in tafl."
        ),
    ] = None
    level: Annotated[
        int | None, Option(metavar="1..10", help="Play at this strength; 10 is full strength.")
    ] = None

    @property
    def plugins(self) -> list[Path]:
        return [path.resolve() for path in self.plugin or ()]

    @property
    def uses(self) -> dict[str, str]:
        return self._changes()[0]

    @property
    def options(self) -> dict[str, Any]:
        return self._changes()[1]

    def settled(self, *files: Path | str | None, **signs: Any) -> "Team":
        """With its game named: if it was not, as these files and `which_game`'s signs imply."""
        from moyo.play.which_game import which_game

        game = which_game(self.game, files=files, lineup=self.lineup, plugins=self.plugins, **signs)
        return dataclasses.replace(self, game=game)

    def load(self, saved: Mapping[str, Any] | None = None) -> "Lineup":
        """The line-up, over the one in a game file's settings if there is one."""
        from moyo.play.game import resumed_lineup

        chosen = resumed_lineup(self.lineup, self.game, self.plugins, saved or {})
        return chosen.changed(self.uses, self.options)

    def _changes(self) -> tuple[dict[str, str], dict[str, Any]]:
        flags: list[tuple[str, Any]] = [("--net", self.net), ("--level", self.level)]
        flags += [("--use", text) for text in self.use or ()]
        flags += [("--set", text) for text in self.settings or ()]
        return changes_by((flag, value) for flag, value in flags if value is not None)


@dataclass(frozen=True)
class Pace:
    time: Annotated[float | None, Option(metavar="SECONDS", help="For each move. [default: 1]")] = (
        None
    )
    visits: Annotated[int | None, Option(metavar="N", help="For each move, in place of time.")] = (
        None
    )
    threads: Annotated[
        int | None,
        Option(metavar="N", help="[default: one for each core, up to 8; in the lab, 1]"),
    ] = None
    seed: Annotated[
        int | None, Option(metavar="N", help="With --visits, makes play repeatable.")
    ] = None


def open_game(terms: Terms, team: Team, pace: Pace, **more: Any) -> "Game":
    from moyo import Game

    chosen = {
        "lineup": team.lineup,
        "use": team.uses,
        "options": team.options,
        "plugins": team.plugins,
    }
    game = Game(team.game, **vars(terms), **vars(pace), **chosen, **more)  # type: ignore[arg-type]
    blackboard = game.engine.blackboard
    for name in {key.partition(".")[0] for key in team.options} & blackboard.graph.modules.keys():
        if blackboard.graph.modules[name].type.is_helper:
            blackboard.helpers.get(blackboard.graph, name)  # to refuse a bad network now
    return game


def spread(game: "Game", cluster: str | None) -> None:
    if cluster:
        from moyo.lab.spreading import Spread

        Spread(game.engine, cluster)


@contextmanager
def json_lines(wanted: bool) -> Iterator[Callable[[object], None]]:
    """A way to print JSON. If that is wanted, whatever a plugin prints goes to stderr."""
    results = sys.stdout
    with redirect_stdout(sys.stderr if wanted else results):
        yield lambda data: print(json.dumps(data, default=str), file=results, flush=True)


def _refuse_loop(path: Path) -> None:
    """Of links, for which `resolve` would raise a RuntimeError."""
    try:
        path.stat()
    except OSError as error:
        if error.errno == errno.ELOOP:
            raise


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """Let a command take dataclasses of options, like `Team`; typer sees them field by field.

    It also gets `--lang`.
    """
    groups = {}
    flat: list[inspect.Parameter] = []
    for parameter in inspect.signature(command).parameters.values():
        if dataclasses.is_dataclass(parameter.annotation):
            groups[parameter.name] = parameter.annotation
            flat += inspect.signature(parameter.annotation).parameters.values()  # type: ignore[arg-type]
        else:
            flat.append(parameter)

    flat.append(
        inspect.Parameter(
            "lang", inspect.Parameter.KEYWORD_ONLY, default=ENGLISH, annotation=Language
        )
    )

    @functools.wraps(command)
    def regroup(**given: Any) -> None:
        for value in given.values():
            for path in value if isinstance(value, list) else [value]:
                if isinstance(path, Path):
                    _refuse_loop(path)
        for name, group in groups.items():
            values = {field.name: given.pop(field.name) for field in dataclasses.fields(group)}
            given[name] = group(**values)  # type: ignore[operator]
        with speaking(given.pop("lang")):
            command(**given)

    signature = inspect.Signature([each.replace(kind=each.KEYWORD_ONLY) for each in flat])
    vars(regroup)["__signature__"] = signature
    regroup.__annotations__ = {each.name: each.annotation for each in flat}
    return regroup
