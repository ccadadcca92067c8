"""Everything that is declared for one game, checked as it registers."""

import functools
import inspect
from collections.abc import Iterable
from pathlib import Path

from moyo.blackboard.choice import Choice
from moyo.blackboard.hooks import (
    NamedLineup,
    Starter,
    declarations,
    game_named,
    imported,
    plugin_manager,
    protocols,
)
from moyo.blackboard.implementations import Implementation
from moyo.blackboard.types import ModuleType, type_of
from moyo.errors import BadPlugin, MoyoError, unknown

USUAL_GAME = "go"  # when nothing says which


class Registry:
    def __init__(self, game: str, plugins: tuple[object, ...]) -> None:
        self.types: dict[str, ModuleType] = {}  # helpers, then modules by number
        self.implementations: dict[str, dict[str, Implementation]] = {}  # by type and name
        self.lineups: dict[str, Path] = {}
        self.starters: dict[str, Path] = {}
        self.protocols = {
            name: each for name, each in protocols(plugins).items() if each.game in (None, game)
        }
        hooks = plugin_manager(plugins).hook
        self.game = game_named(hooks, game)
        self._scopes = (None, game, self.game.family)
        self._register(Choice)
        for scope in filter(None, self._scopes):  # a game's own come before its family's
            for declaration in declarations(hooks, scope):
                self._register(declaration)
        self.types = dict(sorted(self.types.items(), key=lambda item: (item[1].number, item[0])))
        for implementations in self.implementations.values():
            for implementation in implementations.values():
                self._check_order(implementation)

    def type(self, which: object) -> ModuleType:
        """A module type or helper type, by name or by class."""
        declared = which if isinstance(which, ModuleType) else type_of(which)
        name = declared.name if declared else which
        if not isinstance(name, str) or name not in self.types:
            raise unknown("module type", name, self.types)
        return self.types[name]

    def implementation(self, type_name: str, name: str) -> Implementation:
        """A registered implementation, or a stand-in such as `gtp:COMMAND`."""
        declared = self.type(type_name)
        protocol, colon, command = name.partition(":")
        if colon and protocol in self.protocols:
            return self.protocols[protocol].stand_in(self.game, declared, command)
        if name not in self.implementations[type_name]:
            raise unknown(f"implementation of {type_name}", name, self.implementations[type_name])
        return self.implementations[type_name][name]

    def first_user(self, helper: ModuleType) -> Implementation:
        """A module's implementation that takes this helper, which can only be tried through one."""
        for rivals in self.implementations.values():
            for rival in rivals.values():
                if rival.takes(helper) and not rival.type.is_helper:
                    return rival
        raise MoyoError(f"no module uses the helper {helper.name}, so nothing can be asked of it")

    def _register(self, declaration: object) -> None:
        match declaration:
            case NamedLineup() if declaration.game in self._scopes:
                self._add_file(self.lineups, declaration)
            case Starter() if declaration.game in self._scopes:
                self._add_file(self.starters, declaration)
            case Implementation():
                self._add_implementation(declaration)
            case _ if declared := type_of(declaration):
                self._add_type(declared)

    def _add_file(self, files: dict[str, Path], declared: NamedLineup | Starter) -> None:
        if declared.game == self.game.name or declared.path.stem not in files:
            files[declared.path.stem] = declared.path

    def _add_type(self, declared: ModuleType) -> None:
        if declared.game not in self._scopes:
            return
        holder = self.types.setdefault(declared.name, declared)
        if holder is not declared:
            raise BadPlugin(
                f"duplicate name: the module type {declared.name!r} is declared in "
                f"{holder.result.__module__} and in {declared.result.__module__}; "
                f"taken: {', '.join(self.types)}"
            )
        for question in declared.questions.values():
            try:
                _ = question.arguments, question.reply
            except (KeyError, NameError) as error:
                raise BadPlugin(
                    f"the question {question.name} of {declared.name} lacks an annotation: {error}"
                ) from error
        self.implementations.setdefault(declared.name, {})

    def _add_implementation(self, implementation: Implementation) -> None:
        types = [implementation.type, *_types_needed(implementation)]
        if any(declared.game not in self._scopes for declared in types):
            return
        for declared in types:
            self._add_type(declared)
        rivals = self.implementations[implementation.type.name]
        holder = rivals.setdefault(implementation.name, implementation)
        if holder is not implementation:
            raise BadPlugin(
                f"duplicate name: {implementation.label} is declared in "
                f"{inspect.getfile(holder.written)} and in "
                f"{inspect.getfile(implementation.written)}; taken: {', '.join(rivals)}"
            )

    def _check_order(self, implementation: Implementation) -> None:
        own = implementation.type
        usable = [
            declared
            for declared in self.types.values()
            if declared is not own and (declared.is_helper or declared.number < own.number)
        ]
        if own.is_helper and len(_types_needed(implementation)) < len(implementation.needs):
            raise BadPlugin(
                f"{implementation.label} is a helper: it takes only options and helpers"
            )
        for needed in _types_needed(implementation):
            if needed not in usable:
                number = "a helper" if own.is_helper else f"number {own.number}"
                raise BadPlugin(
                    f"{implementation.label} ({number}) depends on {needed.name} (number "
                    f"{needed.number}), but may use only lower numbers and helpers: "
                    + ", ".join(declared.name for declared in usable)
                )


def _types_needed(implementation: Implementation) -> list[ModuleType]:
    return [need.source for need in implementation.needs if isinstance(need.source, ModuleType)]


def load_registry(game: str = USUAL_GAME, plugins: Iterable[object] = ()) -> Registry:
    """With the installed plugins and these: files, Python modules or single declarations."""
    return _registry(game.lower(), imported(plugins))


_registry = functools.lru_cache(maxsize=16)(Registry)
