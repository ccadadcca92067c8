"""Who is compared, and which module of each line-up answers which question."""

import functools
import logging
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from moyo.blackboard.graph import NONE
from moyo.blackboard.implementations import Implementation
from moyo.blackboard.lineup import Lineup
from moyo.blackboard.options import framework_options
from moyo.blackboard.replies import is_spoken, parse_arguments
from moyo.blackboard.types import ModuleType
from moyo.errors import MoyoError
from moyo.lab.comparison.cases import BEST_MOVE, FINAL_SCORE, WHOLE_RESULT

MOVE_QUESTIONS = ("reg_genmove", "restricted_genmove")

_BEFORE_OPTION = re.compile(r",\s*(?=[\w.]+=)")

log = logging.getLogger("moyo")


class Entrant(NamedTuple):
    name: str
    lineup: Lineup


@dataclass(frozen=True)
class Judges:
    """The types whose answers count: the one compared, unless others must speak for it."""

    lineup: Lineup
    names: tuple[str, ...]

    @functools.cached_property
    def types(self) -> list[ModuleType]:
        return [self.lineup.registry.types[name] for name in self.names]

    def of(self, question: str) -> ModuleType | None:
        """The first that can answer a question of this name."""
        return next((declared for declared in self.types if _answers(declared, question)), None)

    def obstacle(self, question: str) -> str:
        name, *words = question.split()
        if (judge := self.of(name)) is None:
            asked = "choose a move" if name == BEST_MOVE else f"answer {name}"
            return f"{self.names[0]} does not {asked}"
        try:
            if name in judge.questions:
                parse_arguments(judge.questions[name], words, self.lineup.registry.game)
        except MoyoError as error:
            return str(error)
        return ""

    @property
    def question_for_games(self) -> str:
        if FINAL_SCORE in self.types[0].questions:
            return FINAL_SCORE
        return BEST_MOVE if plays(self.types[0]) else WHOLE_RESULT


def plays(declared: ModuleType) -> bool:
    """Whether it has a move for every position."""
    fields = getattr(declared.result, "__annotations__", ())
    return declared.name == "move" or "policy" in fields or "score_after" in fields


def _answers(declared: ModuleType, question: str) -> bool:
    if question in declared.questions:
        return is_spoken(declared.questions[question])
    if question == BEST_MOVE:
        return plays(declared) or declared.advises
    return question == WHOLE_RESULT or (question in MOVE_QUESTIONS and plays(declared))


def judges_for(lineup: Lineup, compared: ModuleType, through: object | None) -> Judges:
    """With the line-up that they need, since one that does not use a helper cannot judge it."""
    if through is not None:
        judge = lineup.graph.module(through)
        if judge.type.is_helper or judge.name not in reached_by(lineup, compared.name):
            raise MoyoError(
                f"{judge.label} does not use {compared.name}, so it cannot show a difference"
            )
        return Judges(lineup, (judge.name,))
    if not compared.is_helper:
        return Judges(lineup, (compared.name,))
    if not _users(lineup, compared):
        user = lineup.registry.first_user(compared)
        log.info("%s is compared through %s", compared.name, user.label)
        lineup = lineup.changed({user.type.name: user.name})
    return Judges(lineup, _users(lineup, compared))


def reached_by(lineup: Lineup, name: str) -> set[str]:
    """A type, and those whose results it can change."""
    import networkx

    dag = lineup.graph.dag
    return {name} | (networkx.descendants(dag, name) if name in dag else set())


def _users(lineup: Lineup, helper: ModuleType) -> tuple[str, ...]:
    """The modules that hold it, directly or by way of other helpers; the lowest first."""
    reached = reached_by(lineup, helper.name)
    return tuple(each.name for each in lineup.graph.numbered if reached & set(each.helpers))


def entrants_for(
    lineup: Lineup, compared: ModuleType, chosen: Iterable[str | Implementation]
) -> list[Entrant]:
    """By default every implementation, starting with the line-up's own."""
    entrants: dict[str, Entrant] = {}
    for each in chosen:
        entrant = _entrant(lineup, compared, each)
        twins = sum(name.partition(" #")[0] == entrant.name for name in entrants)
        name = f"{entrant.name} #{twins + 1}" if twins else entrant.name
        entrants[name] = entrant._replace(name=name)
    if not entrants:
        own, rivals = lineup.graph.uses[compared.name], lineup.registry.implementations
        for name in dict.fromkeys([own, *rivals[compared.name]]):
            try:
                if name != NONE:
                    entrants[name] = _entrant(lineup, compared, name)
            except MoyoError as error:
                log.warning("%s is left out: %s", name, error)
    if not entrants:
        raise MoyoError(f"{compared.name} has no implementation; give --plugin or --with")
    return list(entrants.values())


def _entrant(lineup: Lineup, compared: ModuleType, chosen: str | Implementation) -> Entrant:
    """`NAME,OPTION=VALUE,TYPE.OPTION=VALUE`. All of a stand-in's text is its command."""
    if isinstance(chosen, Implementation):
        if chosen.type is not compared:
            raise MoyoError(f"{chosen.label} is not an implementation of {compared.name}")
        label, use, settings = chosen.name, chosen, list[str]()
    elif chosen.partition(":")[0] in lineup.registry.protocols:
        label, use, settings = chosen, chosen, []  # type: ignore[assignment]
    else:
        label, (use, *settings) = chosen, _BEFORE_OPTION.split(chosen)  # type: ignore[assignment]
    swapped = lineup.changed({compared.name: use})
    options: dict[str, Any] = {}
    if module := swapped.graph.modules.get(compared.name):
        known = module.implementation.options | framework_options(module.implementation)
        shared = lineup.options.get(compared.name, {}).items()
        options = {f"{compared.name}.{key}": value for key, value in shared if key in known}
    for setting in settings:
        key, _, value = setting.partition("=")
        options[key if "." in key else f"{compared.name}.{key}"] = value
    return Entrant(label, swapped.changed(options=options))
