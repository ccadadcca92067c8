"""What a result was made with, so that it can be judged and repeated."""

import os
import platform
import shlex
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from typing import Any

import psutil

from moyo import __version__
from moyo.blackboard.lineup import Lineup
from moyo.blackboard.versions import file_digest, version_of
from moyo.lab.executor import usable_cores

DIGEST_LENGTH = 16
_LIBRARIES = ("numba", "numpy", "onnxruntime")


def provenance(
    command: str | Sequence[str],
    lineups: Mapping[str, Lineup | str],
    seed: int | None,
    workers: int = 1,
    cluster: str | None = None,
) -> dict[str, Any]:
    """Plain data for JSON and reports. A line-up that is text is an outside engine's command."""
    versions = {"moyo": __version__, "python": platform.python_version()}
    return {
        "command": command if isinstance(command, str) else shlex.join(command),
        "directory": str(Path.cwd()),
        "date": datetime.now(UTC).isoformat(timespec="seconds"),
        "seed": seed,
        "versions": versions | {name: metadata.version(name) for name in _LIBRARIES},
        "hardware": hardware() | {"workers": workers} | ({"cluster": cluster} if cluster else {}),
        "lineups": {
            name: {"command": lineup} if isinstance(lineup, str) else describe(lineup)
            for name, lineup in lineups.items()
        },
    }


def describe(lineup: Lineup) -> dict[str, Any]:
    """All that decides how a line-up plays, one fact to a key. Files stand as their digests."""
    facts: dict[str, Any] = dict(lineup.graph.uses)
    for name, module in lineup.graph.modules.items():
        for option, value in module.options.items():
            if option in lineup.options.get(name, {}) or isinstance(value, Path):
                facts[f"{name}.{option}"] = _plain(value)
    for plugin in lineup.plugins:
        if isinstance(plugin, str | os.PathLike):
            facts[f"plugin {Path(plugin).name}"] = short_digest(Path(plugin))
    versions = {version_of(module.implementation) for module in lineup.graph.modules.values()}
    code = sum(int(version, 16) for version in versions)
    return facts | {"source code": f"{code:x}"[-DIGEST_LENGTH:]}


def short_digest(path: Path) -> str:
    return f"sha256:{file_digest(path)[:DIGEST_LENGTH]}"


def hardware() -> dict[str, Any]:
    processor = platform.machine()
    with suppress(OSError, StopIteration), Path("/proc/cpuinfo").open(encoding="utf-8") as lines:
        processor = next(x.partition(":")[2].strip() for x in lines if x.startswith("model name"))
    return {
        "processor": processor,
        "cores": usable_cores(),
        "memory_gib": round(psutil.virtual_memory().total / 2**30, 1),
        "system": platform.platform(),
    }


def _plain(value: Any) -> Any:
    if isinstance(value, Path):
        return f"{value.name} {short_digest(value)}" if value.is_file() else str(value)
    return value if type(value) in (bool, int, float, str, type(None)) else repr(value)
