"""What a player keeps from one move to the next."""

import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Any

from moyo.blackboard.pool import DaemonPool
from moyo.blackboard.types import helper_type
from moyo.games.evaluation import Evaluation
from moyo_helpers.alpha_beta.game import Root
from moyo_helpers.alpha_beta.searcher import Searcher


@helper_type(name="memory")
class Memory:
    """Keeps the alpha-beta search's table, and its threads, from one move to the next."""

    def __init__(self, megabytes: int = 64) -> None:
        self.megabytes = megabytes
        self.pool = DaemonPool()
        self._kept: dict[Hashable, Searcher] = {}  # at most one, and none while it is lent
        self._is_stale = False
        self._lock = threading.Lock()

    @contextmanager
    def lend(
        self, root: Root, evaluation: Evaluation, selective: bool, method: str, fixed: int | None
    ) -> Iterator[Searcher]:
        """A searcher for one caller. For a `fixed` number of nodes it starts with an empty table,
        so that what it finds does not depend on what was searched before."""
        kernels = evaluation.evaluate, evaluation.name
        terms = root.game, _contents(root.rules), kernels, selective, method
        with self._lock:
            searcher, self._kept = self._kept.get(terms), {}
            is_stale, self._is_stale = self._is_stale, bool(fixed)
        if searcher is None:
            searcher = Searcher(root.game, evaluation, self.megabytes, selective, method)
            is_stale = False
        if fixed or is_stale:
            searcher.clear(fixed)
        searcher.crew.evaluation = evaluation
        yield searcher
        self._kept = {terms: searcher}

    def forget(self) -> None:
        self._is_stale = True

    def close(self) -> None:
        self._kept = {}
        self.pool.shutdown()


def _contents(rules: Any) -> Hashable:
    if isinstance(rules, tuple):
        return tuple(map(_contents, rules))
    contents: Hashable = rules.tobytes() if hasattr(rules, "tobytes") else rules
    return contents
