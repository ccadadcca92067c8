"""The lab: is this module better? `compare` answers on suites, and `match` by playing games.

Start with `comparison` or `matches`. Both stand on the same parts, and none knows any game:

executor, workers       jobs in supervised processes, on this machine or on a cluster
statistics              intervals, Elo and the SPRT
provenance              what a result was made with
progress, wording       what the terminal shows
report                  pages, with charts and diagrams

`spreading` uses the executor for another job: one search, shared with a cluster.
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
