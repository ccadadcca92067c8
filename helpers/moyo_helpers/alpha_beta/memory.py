"""What a player keeps from one move to the next."""

import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from annotated_types import Interval

from moyo.blackboard.effort import Effort
from moyo.blackboard.pool import DaemonPool
from moyo.blackboard.types import helper_type
from moyo.games.evaluation import Evaluation
from moyo_helpers.alpha_beta.game import Root
from moyo_helpers.alpha_beta.searcher import MEGABYTE, Searcher
from moyo_helpers.alpha_beta.table import KeptTable

Megabytes = Annotated[int, Interval(ge=1, le=32_000)]


@helper_type(name="memory")
class Memory:
    """Keeps the alpha-beta search's table, and its threads, from one move to the next."""

    def __init__(self, megabytes: int) -> None:
        self.pool = DaemonPool()
        self._table = KeptTable(megabytes * MEGABYTE)
        self._kept: dict[Hashable, Searcher] = {}  # the one whose values are in the table
        self._lock = threading.Lock()

    @contextmanager
    def lend(
        self, root: Root, evaluation: Evaluation, selective: bool, method: str, effort: Effort
    ) -> Iterator[Searcher]:
        """A searcher that has begun on this root, for one caller at a time."""
        evaluator = evaluation.evaluate, evaluation.name, id(evaluation.probcut)
        terms = root.game, _contents(root.rules), evaluator, selective, method
        with self._lock:
            if terms not in self._kept:
                self._table.clear()
                self._kept = {terms: Searcher(root.game, evaluation, 0, selective, method)}
            searcher = self._kept[terms]
            searcher.crew.evaluation, searcher.crew.table = evaluation, self._table.under(effort)
            searcher.begin(root, effort.visits, effort.threads, self.pool)
            yield searcher

    def forget(self) -> None:
        self._table.clear()

    def close(self) -> None:
        self.pool.shutdown()


def _contents(rules: Any) -> Hashable:
    if isinstance(rules, tuple):
        return tuple(map(_contents, rules))
    contents: Hashable = rules.tobytes() if hasattr(rules, "tobytes") else rules
    return contents
