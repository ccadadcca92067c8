"""A line-up resolved into modules, and the order in which they can run."""

import functools
import hashlib
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from moyo.blackboard.advice import Advice
from moyo.blackboard.effort import Budget, Effort, Seed
from moyo.blackboard.implementations import Implementation
from moyo.blackboard.memo import Memo
from moyo.blackboard.options import checked_options
from moyo.blackboard.registry import Registry
from moyo.blackboard.state import State
from moyo.blackboard.types import ModuleType
from moyo.blackboard.versions import file_digest, version_of
from moyo.errors import MoyoError

NONE = "none"


@dataclass(eq=False, slots=True)
class Module:
    """An implementation in its place in a line-up."""

    name: str  # its type's
    type: ModuleType
    implementation: Implementation
    options: dict[str, Any]
    needs: tuple[str, ...]  # the modules that it cannot do without
    helpers: tuple[str, ...]
    advisers: tuple[str, ...]  # the modules that it hears if they finish in time
    beneath: tuple["Module", ...] = ()  # all three kinds
    key: str = ""  # changes when it, or anything beneath it, changes
    takes_effort: bool = False  # it, or something beneath it, thinks for as long as it is told
    takes_seed: bool = False
    remembers: bool = False  # it takes a memo or state from earlier positions

    @property
    def label(self) -> str:
        return self.implementation.label

    def excuses(self, effort: Effort) -> frozenset[str]:
        """The advisers that are not worth the time which they would take from so short a search."""
        if effort.seconds is None or not self.takes_effort:
            return frozenset()
        slow = (m.name for m in self.beneath if m.options.get("advise_from", 0) > effort.seconds)
        return frozenset(slow).difference(self.needs)


class Plan(NamedTuple):
    modules: tuple[Module, ...]  # all that some goals need, by number
    essential: frozenset[str]  # the rest only advise


class Graph:
    def __init__(
        self, registry: Registry, uses: Mapping[str, str], options: Mapping[str, Mapping[str, Any]]
    ) -> None:
        import networkx

        self.registry = registry
        self.uses = {name: uses.get(name) or self._default(name) for name in registry.types}
        self.modules: dict[str, Module] = {}  # helpers, then modules by number
        for name, chosen in self.uses.items():
            if chosen != NONE:
                self.modules[name] = self._module(name, chosen, options.get(name, {}))
            elif name == "move" or registry.types[name].is_board:
                raise self._missing("every line-up", name)
            elif options.get(name):
                raise MoyoError(f"options are set for {name}, which is not in the line-up")
        self.dag = networkx.DiGraph()  # an edge runs from a module to one that uses it
        for name, module in self.modules.items():
            self.dag.add_node(name)
            self.dag.add_edges_from(((used, name) for used in module.advisers), advice=True)
            self.dag.add_edges_from(
                ((used, name) for used in module.needs + module.helpers), advice=False
            )
        if not networkx.is_directed_acyclic_graph(self.dag):
            circle = " -> ".join(used for used, _ in networkx.find_cycle(self.dag))
            raise MoyoError(f"helpers depend on each other in a circle: {circle}")
        for name in networkx.topological_sort(self.dag):
            self._inherit(self.modules[name])
        self.plan = functools.cache(self._plan)

    @property
    def numbered(self) -> list[Module]:
        """The modules without the helpers."""
        return [module for module in self.modules.values() if not module.type.is_helper]

    def module(self, which: object) -> Module:
        """The module that serves a type, given by name or class."""
        name = self.registry.type(which).name
        if name not in self.modules:
            raise self._missing("this request", name)
        return self.modules[name]

    def refuse_helpers(self, goals: Iterable[object]) -> None:
        """For goals that a user named."""
        for module in map(self.module, goals):
            if module.type.is_helper:
                raise MoyoError(f"{module.name} is a helper, which has no findings")

    def stages(self, goals: Iterable[str]) -> list[list[Module]]:
        """The modules for these goals, in groups that can run side by side."""
        import networkx

        needed = self.dag.subgraph(module.name for module in self.plan(tuple(goals)).modules)
        generations = networkx.topological_generations(needed)
        return [[m for m in self.modules.values() if m.name in names] for names in generations]

    def _plan(self, goals: tuple[str, ...], excused: frozenset[str] = frozenset()) -> Plan:
        import networkx

        def beneath(unheard: Container[str]) -> set[str]:
            def counts(used: str, user: str) -> bool:
                return not (used in unheard and self.dag.edges[used, user]["advice"])

            dag = networkx.subgraph_view(self.dag, filter_edge=counts)
            return set(goals).union(*(networkx.ancestors(dag, goal) for goal in goals))

        needed = beneath(excused)
        modules = [module for module in self.numbered if module.name in needed]
        return Plan(tuple(modules), frozenset(beneath(self.modules)))

    def _default(self, name: str) -> str:
        """For a type that the line-up does not mention, such as a plugin's new one."""
        rivals = list(self.registry.implementations[name].values())
        marked = [rival for rival in rivals if rival.default]
        return (marked or rivals)[0].name if rivals else NONE

    def _module(self, name: str, chosen: str, options: Mapping[str, Any]) -> Module:
        implementation = self.registry.implementation(name, chosen)
        used: dict[str, ModuleType] = {}
        for need in implementation.needs:
            if isinstance(need.source, ModuleType):
                if self.uses[need.source.name] != NONE:
                    used[need.source.name] = need.source
                elif not need.optional:
                    raise self._missing(implementation.label, need.source.name)
        advisers = [
            lower.name
            for lower in self.modules.values()
            if lower.options.get("advise") and lower.type.number < implementation.type.number
        ]
        return Module(
            name,
            implementation.type,
            implementation,
            checked_options(implementation, options),
            needs=tuple(name for name, declared in used.items() if not declared.is_helper),
            helpers=tuple(name for name, declared in used.items() if declared.is_helper),
            advisers=tuple(advisers) if implementation.takes(Advice) else (),
        )

    def _inherit(self, module: Module) -> None:
        implementation = module.implementation
        beneath = [self.modules[name] for name in sorted(self.dag.predecessors(module.name))]
        module.beneath = tuple(beneath)
        options = [
            (name, file_digest(value) if isinstance(value, Path) else value)
            for name, value in module.options.items()
            if name in implementation.options
        ]
        identity = (module.label, version_of(implementation), options, [m.key for m in beneath])
        heard_from = [self.modules[name].options["advise_from"] for name in module.advisers]
        module.key = hashlib.sha256(repr((identity, heard_from)).encode()).hexdigest()[:20]
        module.takes_effort = implementation.takes(Budget) or any(m.takes_effort for m in beneath)
        module.remembers = implementation.takes(Memo) or implementation.takes(State)
        module.takes_seed = implementation.takes(Seed) or any(m.takes_seed for m in beneath)

    def _missing(self, who: str, name: str) -> MoyoError:
        choices = ", ".join(self.registry.implementations[name])
        return MoyoError(
            f"missing implementation: {who} needs {name}; "
            + (f"choose from: {choices}" if choices else "no plugin implements it")
        )
