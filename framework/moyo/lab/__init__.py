"""The lab: is this module better? `compare` answers on suites, and `match` by playing games.

Both stand on the same parts, and none of them knows any game:

- `executor`: `with Workers(count, cluster) as workers`, then `workers.run(function, jobs,
  time_limit)` yields each job with its result or a `Failure`. A `Lineup` anywhere in a job arrives
  with its plugins and files. Inside a job, `kept(key, make)` holds an engine for later jobs,
  `discard(key)` drops it, and `allow(seconds)` renews the time limit. `workers.call` runs one job
  alone: warm up that way, so that kernels compile once.
- `statistics`: `wilson`, `paired_p_value`, `elo`, `ratings` and `Sprt`.
- `progress`: `with Progress(total, "cases") as progress`, then `progress.advance()`.
- `provenance`: `provenance(command, lineups, seed)`, for the JSON and the report.
- `report`: `page(template, title, provenance, ...)` and `save`, with `table`, `chart`, `diagram`.
- `wording`: tables, counts and times as text.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from moyo.lab.comparison.results import Comparison as Comparison
    from moyo.lab.comparison.run import compare as compare
    from moyo.lab.matches.result import MatchResult as MatchResult
    from moyo.lab.matches.run import match as match

# Names load on first use, so that a worker or `moyo --help` imports only what it needs.
_HOMES = {
    "compare": "comparison.run",
    "Comparison": "comparison.results",
    "match": "matches.run",
    "MatchResult": "matches.result",
}

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'moyo.lab' has no attribute {name!r}")
        return getattr(importlib.import_module(f"moyo.lab.{_HOMES[name]}"), name)
