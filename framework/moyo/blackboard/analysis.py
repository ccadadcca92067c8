"""The blackboard at one position, as its users read it."""

from collections.abc import Callable
from dataclasses import dataclass
from gettext import dgettext
from typing import Any, Literal, NamedTuple, TypeVar, overload

from moyo.blackboard.advice import Advice, RatedMove, Reason
from moyo.blackboard.drawing import Drawing
from moyo.blackboard.faults import fault, misfit
from moyo.blackboard.findings import Finding
from moyo.blackboard.graph import Graph, Module
from moyo.errors import MoyoError
from moyo.games.base import Position

T = TypeVar("T")
How = Literal["computed", "kept", "restored"]  # just now; from memory; from the game file

_STONES_NAMED = 4


class Explanation(NamedTuple):
    adviser: str
    rated: RatedMove
    words: str


@dataclass(slots=True)
class Analysis:
    position: Position
    graph: Graph
    findings: dict[str, Finding]  # by type
    how: dict[str, How]  # by type
    guard: Callable[[Module, Position, Callable[[Any], Any]], Any]  # applies the time limit
    missing: tuple[str, ...] = ()  # the modules that the deadline left out

    @overload
    def __getitem__(self, which: type[T]) -> T: ...
    @overload
    def __getitem__(self, which: str) -> Any: ...
    def __getitem__(self, which: Any) -> Any:
        name = self.graph.registry.type(which).name
        if name not in self.findings:
            raise MoyoError(
                f"{name} is not in this analysis, which has: {', '.join(self.findings)}"
            )
        return self.findings[name].result

    def drawing(self, which: object) -> Drawing:
        module = self.graph.module(which)
        result = self[module.name]

        def draw(_task: object) -> Drawing:
            try:
                return module.type.draw(result)
            except (Exception, SystemExit) as error:
                raise fault(module, error) from error

        drawing: Drawing = self.guard(module, self.position, draw)
        return drawing

    @property
    def advice(self) -> Advice:
        advisers = (
            m for m in self.graph.modules.values() if m.type.advises and m.name in self.findings
        )
        return Advice({m.name: m.type.advice(self[m.name]) for m in advisers}, self.missing)

    def explain(self, move: int | None = None) -> list[Explanation]:
        """The advice on one move, or on all, in words; the weightiest first."""
        found = [
            self._explained(adviser, rated)
            for adviser, moves in self.advice.by_type.items()
            for rated in moves
            if move in (None, rated.move)
        ]
        return sorted(found, key=lambda each: -abs(each.rated.value * each.rated.confidence))

    def _explained(self, adviser: str, rated: RatedMove) -> Explanation:
        try:
            words = "; ".join(self._words(adviser, why) for why in rated.reasons)
        except (TypeError, AttributeError) as error:
            raise misfit(self.graph.modules[adviser], "a Reason", error) from error
        return Explanation(adviser, rated, words)

    def _words(self, adviser: str, reason: Reason) -> str:
        game = self.graph.registry.game
        templates = getattr(self.graph.registry.types[adviser].result, "reasons", {})
        names = [game.point_name(point) for point in reason.stones[:_STONES_NAMED]]
        if len(reason.stones) > _STONES_NAMED:
            names = [
                dgettext("moyo", "{count} stones at {point}").format(
                    count=len(reason.stones), point=names[0]
                )
            ]
        words = dgettext("moyo", templates.get(reason.kind, reason.kind.replace("_", " ")))
        line = " ".join(game.move_name(move) for move in reason.line)
        return words.replace("{stones}", " ".join(names)).replace("{line}", line)
