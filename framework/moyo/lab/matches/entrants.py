"""The players of a match, and the text that names one.

[NAME=]LINEUP [OPTION VALUE]...
[NAME=][OPTION VALUE ]...PROTOCOL:COMMAND
"""

import os
import re
import shlex
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from moyo.blackboard.effort import Effort
from moyo.blackboard.graph import NONE
from moyo.blackboard.lineup import Lineup
from moyo.errors import MoyoError, unknown
from moyo.play.engine import check_effort
from moyo.play.lineup_flags import FLAGS, changes_by

_NAMED = re.compile(r"\s*(\w[\w .+'-]{0,63})(?<! )=(.*)", re.DOTALL)
_PACE = {"--time": float, "--visits": int, "--threads": int}


@dataclass(frozen=True)
class Entrant:
    name: str
    lineup: Lineup  # for an outside engine, only the way to the game and its protocols
    command: str = ""  # PROTOCOL:COMMAND, for an outside engine
    time: float | None = None
    visits: int | None = None
    threads: int = 1
    text: str = ""  # as the command line would give it
    key: str = field(default_factory=lambda: os.urandom(8).hex())  # its engine's, in a worker


class Shared(NamedTuple):
    """What applies to every player, unless it says otherwise."""

    game: str
    plugins: tuple[object, ...]
    use: Mapping[Any, Any]
    options: Mapping[str, Any]
    time: float | None
    visits: int | None
    threads: int


def entrant(given: str | Path | Lineup, shared: Shared, name: str = "") -> Entrant:
    """An outside engine that is given no name has none until it has started and said its own."""
    if isinstance(given, Lineup):
        lineup = replace(given, plugins=tuple(dict.fromkeys(given.plugins + shared.plugins)))
        changes = _changes(given)
        label = name or " ".join([given.name, *changes[1::2]])
        known = given.name in given.registry.lineups
        text = shlex.join([given.name if known else "default", *changes])
        made = Entrant(label, lineup.changed(shared.use, shared.options), text=text)
        made = _paced(made, {}, shared)
    elif isinstance(given, str | Path):
        made = _parsed(str(given), shared)
    else:
        raise MoyoError(f"a player is text, a path or a Lineup, not {given!r}")
    return replace(made, name=name, text=f"{name}={made.text}") if name else made


def ablations(full: Entrant) -> list[Entrant]:
    """The line-up without each adviser in turn. One that other modules need is only silenced."""
    if full.command:
        raise MoyoError("only a line-up can be ablated, not an outside engine")
    variants = []
    for module in full.lineup.graph.plan(("move",)).modules:
        if module.options.get("advise"):
            name, lineup = f"without {module.name}'s advice", None
            with suppress(MoyoError):
                name, lineup = f"without {module.name}", full.lineup.changed({module.name: NONE})
            lineup = lineup or full.lineup.changed(options={f"{module.name}.advise": False})
            variants.append(replace(full, name=name, lineup=lineup, key=full.key + name))
    if not variants:
        raise MoyoError(f"{full.name} hears no advisers, so there is nothing to ablate")
    return variants


def untested_advisers(player: Entrant, rivals: Sequence[Entrant]) -> list[str]:
    """Those that set it apart from a rival who chooses moves as it does, but get no time."""
    if player.command:
        return []
    ours = player.lineup.graph.modules["move"]
    excused = ours.excuses(Effort(seconds=player.time))
    theirs = (rival.lineup.graph.modules["move"] for rival in rivals if not rival.command)
    known = [{each.key for each in move.beneath} for move in theirs if move.label == ours.label]
    return [
        adviser.label
        for adviser in ours.beneath
        if adviser.name in excused and not all(adviser.key in keys for keys in known)
    ]


def distinctly_named(entrants: Sequence[Entrant]) -> list[Entrant]:
    taken: Counter[str] = Counter()
    named = []
    for each in entrants:
        name = each.name
        while taken[name]:
            taken[each.name] += 1
            name = f"{each.name} ({taken[each.name]})"
        taken[name] += 1
        named.append(replace(each, name=name))
    return named


def _parsed(text: str, shared: Shared) -> Entrant:
    name, rest = "", text
    if _is_file(text):
        rest = shlex.quote(text)
    elif (named := _NAMED.fullmatch(text)) and " -" not in named[1]:
        name, rest = named[1], named[2]
    bare = Lineup("", shared.game, shared.plugins)
    source, flags, command = _split(rest, bare)
    pace = {flag: _number(flag, value) for flag, value in flags if flag in _PACE}
    if command:
        if source or any(flag not in ("--time", "--threads") for flag, _ in flags):
            raise MoyoError(f"in {text!r}, only --time and --threads may come before the engine")
        return _paced(Entrant(name, bare, command, text=text), pace, shared)
    use, options = changes_by(flags)
    lineup = Lineup.load(
        source or "default", shared.game, shared.plugins, shared.use, shared.options
    )
    words = [value if "=" in value else f"{flag[2:]}={Path(value).name}" for flag, value in flags]
    made = Entrant(name or " ".join([lineup.name, *words]), lineup.changed(use, options), text=text)
    return _paced(made, pace, shared)


def _split(text: str, bare: Lineup) -> tuple[str, list[tuple[str, str]], str]:
    """The line-up, the options, and an outside engine's command, which is left as it was typed."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters = True, ""
    source, flags = "", list[tuple[str, str]]()
    try:
        while rest := text[words.instream.tell() :].strip():  # type: ignore[attr-defined]
            protocol, colon, _ = rest.partition(":")
            if colon and protocol in bare.registry.protocols:
                return source, flags, rest
            word = words.get_token() or ""
            flag, equals, value = word.partition("=")
            if flag in (*_PACE, *FLAGS):
                if not (value := value if equals else words.get_token() or ""):
                    raise ValueError(f"{flag} needs a value")
                flags.append((flag, value))
            elif colon and protocol.isalpha() and not _is_file(word):
                raise unknown("protocol", protocol, bare.registry.protocols)
            elif source or word.startswith("-"):
                raise unknown("option of a player", word, (*_PACE, *FLAGS))
            else:
                source = word
    except ValueError as error:
        raise MoyoError(f"cannot read the player {text!r}: {str(error).lower()}") from error
    if not source and not flags:
        raise MoyoError("a player is empty; give a line-up or gtp:COMMAND")
    return source, flags, ""


def _paced(made: Entrant, own: Mapping[str, Any], shared: Shared) -> Entrant:
    """A player's own time or visits replace both of the shared ones."""
    time, visits = own.get("--time"), own.get("--visits")
    if time is None and visits is None:
        time, visits = shared.time, shared.visits
    threads = own.get("--threads", shared.threads)
    check_effort(time, visits, threads, None)
    return replace(made, time=time, visits=visits, threads=threads)


def _number(flag: str, value: str) -> float:
    try:
        return _PACE[flag](value)  # type: ignore[no-any-return]
    except ValueError:
        kind = "a number" if _PACE[flag] is float else "a whole number"
        raise MoyoError(f"{flag} takes {kind}, not {value!r}") from None


def _is_file(text: str) -> bool:
    with suppress(OSError, ValueError):
        return Path(text).is_file()
    return False


def _changes(lineup: Lineup) -> list[str]:
    """The options that make this line-up of the built-in one that it came from."""
    source = lineup.name if lineup.name in lineup.registry.lineups else "default"
    base, data = Lineup.load(source, lineup.game, lineup.plugins).to_data(), lineup.to_data()
    return [
        word
        for flag, part in (("--use", "use"), ("--set", "options"))
        for key, value in data[part].items()
        if base[part].get(key) != value
        for word in (flag, f"{key}={value}")
    ]
