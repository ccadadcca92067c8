"""Why a move, whoever chose it: the advice on it and its effects, each thing said once."""

import itertools
from dataclasses import dataclass, replace
from typing import Any

from moyo.blackboard.as_data import move_as_text
from moyo.blackboard.blackboard import Blackboard
from moyo.blackboard.choice import Candidate, Choice
from moyo.blackboard.claims import Claim, line_in_words
from moyo.blackboard.drawing import Drawing
from moyo.blackboard.effort import Effort
from moyo.blackboard.graph import Graph
from moyo.games.base import RESIGN, Position
from moyo.games.game_type import GameType
from moyo.language import _


@dataclass(frozen=True)
class Explanation:
    game: GameType
    side: int
    move: int
    claims: tuple[Claim, ...]  # the weightiest first
    candidate: Candidate | None = None  # the move as the search saw it, if there was one
    rank: int = 0  # among the search's candidates, from 1

    @property
    def title(self) -> str:
        move = _("resign") if self.move == RESIGN else self.game.move_name(self.move)
        return f"{_(self.game.side_name(self.side))} {move}"

    @property
    def words(self) -> list[str]:
        """Each claim; or a line to say that there is none."""
        return [claim.words for claim in self.claims] or [no_reason()]

    @property
    def reasons(self) -> list[str]:
        """`words`, each led by its module."""
        return [f"{claim.module}: {claim.words}" for claim in self.claims] or [no_reason()]

    @property
    def outlook(self) -> str:
        """The search's view of the move; empty if there was none, or it did not try the move."""
        if (seen := self.candidate) is None or not seen.visits:
            return ""
        words = (
            _("choice {rank} of the search: win rate {win_rate}, lead {lead}, expecting {line}")
            if len(seen.line) > 1
            else _("choice {rank} of the search: win rate {win_rate}, lead {lead}")
        )
        figures = {"win_rate": f"{seen.win_rate:.0%}", "lead": f"{seen.score:+.1f}"}
        return words.format(rank=self.rank, line=line_in_words(self.game, seen.line), **figures)

    @property
    def lines(self) -> list[str]:
        return [*self.reasons, *filter(None, [self.outlook])]

    @property
    def drawing(self) -> Drawing:
        """Every claim at once, for the board before the move."""
        drawings = [claim.drawing for claim in self.claims]
        return Drawing(
            marks={point: mark for each in drawings[::-1] for point, mark in each.marks.items()},
            lines=tuple(line for each in drawings for line in each.lines),
            text="; ".join(self.words),
        )

    def to_data(self) -> dict[str, Any]:
        return {
            "side": self.game.side_name(self.side).lower(),
            "move": move_as_text(self.game, self.move),
            "claims": [claim.to_data() for claim in self.claims],
            "lines": self.lines,
        }


def no_reason() -> str:
    return _("no module knows a particular reason for it")


def explain(
    blackboard: Blackboard,
    position: Position,
    move: int,
    effort: Effort,
    choice: Choice | None = None,
) -> Explanation:
    """Raises IllegalMove. No search is run: `choice` is its result here, if that is known."""
    graph = blackboard.graph
    claims = [] if move == RESIGN else _claims(blackboard, position, move, effort)
    explanation = Explanation(graph.registry.game, position.to_move, move, _distinct(graph, claims))
    for rank, candidate in enumerate(candidates_of(choice) if choice else (), 1):
        if candidate.move == move:
            return replace(explanation, candidate=candidate, rank=rank)
    return explanation


def candidates_of(choice: Choice) -> tuple[Candidate, ...]:
    """What was weighed, if the figures mean anything."""
    return () if choice.win_rate is None else choice.weighed


def _claims(blackboard: Blackboard, position: Position, move: int, effort: Effort) -> list[Claim]:
    following = position.play(move)
    types = [module.type for module in blackboard.graph.modules.values()]
    comparing = [each.name for each in types if each.has_effects]
    advising = [each.name for each in types if each.advises and each.name != "move"]
    before = blackboard.analyse(position, advising + comparing, effort)
    after = blackboard.analyse(following, comparing, effort)
    said = [(name, rated) for name in advising for rated in before[name].advice]
    said += [(name, rated) for name in comparing for rated in before.effects(name, after, move)]
    return [
        claim for name, rated in said if rated.move == move for claim in before.claims(name, rated)
    ]


def _distinct(graph: Graph, claims: list[Claim]) -> tuple[Claim, ...]:
    """Where one claim restates another, the one that says more is kept, with the greater value."""

    def describes(claim: Claim) -> bool:
        return getattr(graph.modules[claim.module].type.result, "describes", False)

    def decides(claim: Claim) -> bool:
        return claim.is_proved and hasattr(graph.modules[claim.module].type.result, "solved")

    claims = sorted(claims, key=lambda claim: (not claim.is_proved, -claim.weight))
    implies = [[_implies(graph, claim, other) for other in claims] for claim in claims]
    kept = []
    for at, claim in enumerate(claims):
        stronger = (n for n, row in enumerate(implies) if row[at] and n != at)
        if not any(n < at or not implies[at][n] for n in stronger):
            restated = itertools.compress(claims, implies[at])
            alike = (each for each in restated if each.is_warning == claim.is_warning)
            values = (_credited(claim, each) for each in alike if not describes(each))
            value = max(values, key=abs, default=0)
            kept.append(replace(claim, value=value or claim.value))
    if any(claim.value and not describes(claim) for claim in kept):
        kept = [claim for claim in kept if claim.value or describes(claim)]
    return tuple(sorted(kept, key=lambda each: (not decides(each), describes(each), -each.weight)))


def _credited(claim: Claim, restated: Claim) -> float:
    """A guess gains no weight by being restated with more confidence."""
    if restated.confidence >= claim.confidence:
        return restated.value
    return restated.value * restated.confidence / claim.confidence


def _implies(graph: Graph, claim: Claim, other: Claim) -> bool:
    if claim.words == other.words:
        return True
    implied = getattr(graph.modules[claim.module].type.result, "implies", {})
    is_named = f"{other.module}.{other.reason.kind}" in implied.get(claim.reason.kind, ())
    if (claim.module, claim.reason.kind) == (other.module, other.reason.kind):
        return is_named or set(other.reason.stones) <= set(claim.reason.stones)
    ours, theirs = ({*each.reason.stones, each.reason.point} - {None} for each in (claim, other))
    return is_named and not (ours and theirs and ours.isdisjoint(theirs))
