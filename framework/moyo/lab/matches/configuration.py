"""What makes two runs the same match, and the command that runs it again."""

import logging
import os
import shlex
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from moyo.errors import MoyoError
from moyo.lab.matches.entrants import Entrant, Shared
from moyo.lab.matches.folder import MatchFolder
from moyo.lab.matches.game import Conditions
from moyo.lab.provenance import describe, short_digest


def settle(
    folder: MatchFolder, entrants: Sequence[Entrant], conditions: Conditions, **more: object
) -> None:
    """Save the configuration, or refuse it if the folder has games played under another."""
    facts = conditions.setup._asdict() | more
    facts |= {"seed": conditions.seed, "clock": conditions.control and str(conditions.control)}
    roles = {f"player {number}": each for number, each in enumerate(entrants, 1)}
    roles |= {"referee": conditions.counter} if conditions.is_referee else {}
    for role, each in roles.items():
        own = {"command": each.command} if each.command else describe(each.lineup)
        own |= {"time": each.time, "visits": each.visits, "threads": each.threads}
        facts |= {f"{role}, {key}": value for key, value in (own | {"name": each.name}).items()}
    folder.refuse_changes(folder.settings.get("configuration", {}), facts)
    files = folder.settings.get("files", {})
    folder.refuse_changes(files, {name: _digest(name) for name in files})
    if not len(folder):
        names = (name for each in roles.values() for name in _files_named(each.command))
        files = {name: digest for name in names if (digest := _digest(name))}
    folder.remember(configuration=facts, files=files, seed=conditions.seed)


def excuse_outputs(folder: MatchFolder) -> None:
    """A file that an engine's command names, and that changes during play, is taken for its log."""
    files = folder.settings["files"]
    if changed := [name for name, digest in files.items() if _digest(name) != digest]:
        logging.getLogger("moyo").warning(
            "%s changed during play, so will not be checked on resuming", ", ".join(changed)
        )
        folder.remember(files={name: files[name] for name in files if name not in changed})


def command(
    entrants: Sequence[Entrant], shared: Shared, conditions: Conditions, more: Mapping[str, Any]
) -> list[str]:
    """The words of a `moyo match`. A flag is left out if its value is None or False."""
    words = ["moyo", "match", *(each.text for each in entrants)]
    plugins = [plugin for each in entrants for plugin in each.lineup.plugins]
    for plugin in dict.fromkeys(plugins):
        words += ["--plugin", str(plugin)] if isinstance(plugin, str | os.PathLike) else []
    for which, chosen in shared.use.items():
        name = entrants[0].lineup.registry.type(which).name
        words += ["--use", f"{name}={getattr(chosen, 'name', chosen) or 'none'}"]
    for key, value in shared.options.items():
        words += ["--set", f"{key}={value}"]
    game, width, height, rules, komi, handicap = conditions.setup
    flags = {
        "game": game,
        "size": width if width == height else f"{width}x{height}",
        "rules": rules,
        "komi": komi,
        "handicap": handicap or None,
        "time": shared.time,
        "visits": shared.visits,
        "clock": conditions.control,
        "threads": shared.threads,
        "seed": conditions.seed,
        "referee": conditions.is_referee and conditions.counter.text,
        "timeout": conditions.timeout,
    }
    for flag, value in (flags | dict(more)).items():
        if value is not None and value is not False:
            words += [f"--{flag.replace('_', '-')}", *([] if value is True else [str(value)])]
    return words


def _files_named(command: str) -> list[str]:
    """The program, and whichever of its arguments may be files, such as its network."""
    with suppress(ValueError):
        program, *arguments = shlex.split(command.partition(":")[2])
        return [shutil.which(program) or program, *(x.rpartition("=")[2] for x in arguments)]
    return []


def _digest(name: str) -> str | None:
    with suppress(OSError, ValueError, MoyoError):
        return short_digest(Path(name)) if Path(name).is_file() else None
    return None
