"""`moyo rules`: the game in play, in plain words."""

import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from moyo_apps.cli.options import GameName, Json, Plugins, Terms
from moyo_apps.cli.records import record_or_start

if TYPE_CHECKING:
    from rich.console import Console

    from moyo.games.base import Setup
    from moyo.games.game_type import GameType

_WIDTH = 100


def rules(
    terms: Terms,
    source: Annotated[
        str | None,
        Argument(metavar="[RECORD|RULES]", help="A record, a .moyo file, or as for --rules."),
    ] = None,
    game: GameName = None,
    plugin: Plugins = None,
    as_json: Json = False,
) -> None:
    """Explain the rules of a game in plain words."""
    from moyo.blackboard.hooks import game_types
    from moyo.language import _
    from moyo.play.which_game import which_game_type
    from moyo_apps.cli.terminal.diagram import console, diagram

    plugins = tuple(plugin or ())
    record = Path(source) if source and _is_file_name(source) else None
    named = terms.rules or (None if record else source)
    if named and named.lower() in (each.name for each in game_types(plugins)):
        game, named = game or named, None
    kind = which_game_type(game, record, plugins, named)
    setup = record_or_start(kind, record, replace(terms, rules=named)).setup
    start = kind.replay(setup, kind.opening(setup))
    if as_json:
        data = {
            "title": kind.rules_title(setup),
            "text": kind.rules_text(setup),
            "start": kind.position_text(start),
            "topics": kind.rules_in_words(setup),
            "choices": list(kind.rule_names),
        }
        print(json.dumps(setup._asdict() | data))
        return
    screen = console()
    screen.print(f"{_(kind.title or kind.name)}: {kind.terms_in_words(setup)}", style="bold")
    if start.pieces():
        screen.print("", diagram(kind, start), sep="\n")
    print_rules(kind, setup)
    if (text := kind.rules_text(setup)) not in kind.rule_names:
        screen.print("", text, sep="\n")
    if len(kind.rule_names) > 1:
        others = _("Rules with names: {names}").format(names=", ".join(kind.rule_names))
        screen.print("", *_wrapped(screen, others), sep="\n")


def print_rules(game: "GameType", setup: "Setup") -> None:
    from moyo_apps.cli.terminal.diagram import console

    screen = console()
    for heading, sentences in game.rules_in_words(setup).items():
        screen.print("", heading, sep="\n", style="bold")
        for sentence in sentences:
            screen.print("- " + "\n  ".join(_wrapped(screen, sentence, indent=2)))


def _wrapped(screen: "Console", words: str, indent: int = 0) -> list[str]:
    """By rich, which knows that a Chinese character is two columns wide."""
    from rich.text import Text

    lines = Text(words).wrap(screen, min(screen.width, _WIDTH) - indent)
    return [line.plain.rstrip() for line in lines]


def _is_file_name(text: str) -> bool:
    """No name of rules has a dot or a slash, and a rules string gives its size."""
    return bool({".", "/"} & set(text)) and "dim:" not in text.lower()
