"""The blackboard at one position, as its users read it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar, overload

from moyo.blackboard.advice import Advice, RatedMove, Reason
from moyo.blackboard.choice import Choice
from moyo.blackboard.claims import Claim
from moyo.blackboard.drawing import Drawing
from moyo.blackboard.faults import fault, is_advice, misfit
from moyo.blackboard.findings import Finding
from moyo.blackboard.graph import Graph, Module
from moyo.errors import MoyoError
from moyo.games.base import Position

T = TypeVar("T")
How = Literal["computed", "kept", "restored"]  # just now; from memory; from the game file


@dataclass(slots=True)
class Analysis:
    position: Position
    graph: Graph
    findings: dict[str, Finding]  # by type
    how: dict[str, How]  # by type
    guard: Callable[[Module, Position, Callable[[Any], Any]], Any]  # applies the time limit
    missing: tuple[str, ...] = ()  # the modules that there was no time for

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
        return self._guarded(module, lambda: module.type.draw(result))

    def effects(self, which: object, after: "Analysis", move: int) -> tuple[RatedMove, ...]:
        """What a move did, as one type sees it in its results here and after the move."""
        module = self.graph.module(which)
        ours, theirs = self[module.name], after[module.name]

        def compare() -> tuple[RatedMove, ...]:
            found = tuple(ours.effects(theirs, self.position, move))
            if not is_advice(found):
                raise TypeError("effects must give RatedMoves, with numbers and Reasons")
            return found

        return self._guarded(module, compare)

    def solved(self, which: object) -> Choice | None:
        """The best move and its result, if this type has proved them."""
        module = self.graph.module(which)
        proved: Choice | None = self._guarded(module, self[module.name].solved)
        return proved

    def statuses(self, which: object, move: int) -> list[Claim]:
        """How a type's groups of pieces stand after this move. Each claim's side is the owner."""
        module, pieces = self.graph.module(which), self.position.pieces()
        result = self[module.name]

        def owned() -> list[tuple[int, Reason]]:
            return [(pieces[reason.stones[0]], reason) for reason in result.statuses()]

        return [
            replace(claim, side=owner)
            for owner, reason in self._guarded(module, owned)
            for claim in self.claims(which, RatedMove(move, 0.0, 0.0, (reason,)))
        ]

    @property
    def advice(self) -> Advice:
        advisers = (
            m for m in self.graph.modules.values() if m.type.advises and m.name in self.findings
        )
        return Advice({m.name: m.type.advice(self[m.name]) for m in advisers}, self.missing)

    def claims(self, which: object, rated: RatedMove) -> list[Claim]:
        """One for each reason that a type gives for a move."""
        module, game = self.graph.module(which), self.graph.registry.game
        words, notable = (getattr(module.type.result, name, {}) for name in ("reasons", "notable"))
        claims = []
        try:
            for reason in rated.reasons:
                template = words.get(reason.kind, reason.kind.replace("_", " "))
                about = (module.name, self.position.to_move, int(rated.move), reason, template)
                worth = (float(rated.value), float(rated.confidence))
                claims.append(Claim(game, *about, *worth, notable.get(reason.kind, "")))
                claims[-1].to_data()  # so that junk is found while its author is known
        except (TypeError, AttributeError, ValueError, LookupError) as error:
            raise misfit(module, "a Reason", error) from error
        return claims

    def _guarded(self, module: Module, work: Callable[[], T]) -> T:
        def blamed(_task: object) -> T:
            try:
                return work()
            except (Exception, SystemExit) as error:
                raise fault(module, error) from error

        done: T = self.guard(module, self.position, blamed)
        return done
