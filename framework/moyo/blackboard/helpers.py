"""The helpers of a line-up, each made when it is first needed and kept while it stays in it."""

import threading
from typing import Any

from moyo.blackboard.faults import fault
from moyo.blackboard.graph import Graph, Module
from moyo.errors import MoyoError
from moyo.kernels.stopwatch import compiling


class Helpers:
    def __init__(self) -> None:
        self._made: dict[str, Any] = {}
        self._lock = threading.RLock()

    def get(self, graph: Graph, name: str) -> Any:
        module = graph.modules[name]
        if module.key not in self._made:
            with self._lock, compiling():
                if module.key not in self._made:
                    self._made[module.key] = self._make(graph, module)
        return self._made[module.key]

    def forget(self) -> None:
        """Ask each helper that remembers positions, as a search tree does, to drop them."""
        with self._lock:
            for helper in self._made.values():
                getattr(helper, "forget", lambda: None)()

    def keep_only(self, keys: set[str]) -> None:
        with self._lock:
            for key in self._made.keys() - keys:
                getattr(self._made.pop(key), "close", lambda: None)()

    def _make(self, graph: Graph, module: Module) -> Any:
        wiring = module.implementation.main
        arguments = {name: module.options[name] for name in wiring.options}
        for parameter, source, _ in wiring.needs:
            present = source.name in module.helpers
            arguments[parameter] = self.get(graph, source.name) if present else None
        try:
            return wiring.function(**arguments)
        except MoyoError:
            raise
        except (Exception, SystemExit) as error:
            raise fault(module, error) from error
