"""How a game is shown to people: what is drawn on its board, and what is said of it."""

import dataclasses
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from moyo.blackboard.drawing import Drawing
from moyo.games.base import FIRST, NOBODY, SECOND, Point, Position, Result, Setup
from moyo.games.notation import Notation
from moyo.games.record import Node
from moyo.language import _, ngettext


class PieceKind(NamedTuple):
    side: int
    role: str = ""  # one word for programs, such as "king"; none for the side's ordinary piece
    title: str = ""  # untranslated; by default, the side's name
    is_unique: bool = False  # whether a position has exactly one, which set-up moves


class Offer(NamedTuple):
    """The terms that a form offers besides named rules. Those left empty do not apply."""

    sizes: tuple[int, ...] = ()  # the usual first
    handicaps: tuple[int, ...] = ()
    has_komi: bool = False
    takes_rules_text: bool = False  # whether rules may be spelled out, and not only named


class Presentation(Notation):
    title: str = ""  # untranslated; by default, the name
    offer = Offer()
    rule_names: Mapping[str, str] = {}  # each with its title, untranslated; the usual first
    on_squares = False  # whether pieces stand in squares, and not where lines cross
    lead_unit: str = ""  # untranslated, such as "discs"; none if a lead is no count of anything

    def landmarks(self, setup: Setup) -> Iterable[Point]:
        """The points that a diagram singles out, such as star points."""
        return ()

    def special_points(self, setup: Setup) -> Mapping[Point, str]:
        """The points with rules of their own, each with one word for programs, such as "throne"."""
        return {}

    def piece_kinds(self, setup: Setup) -> Mapping[int, PieceKind]:
        """What `Position.occupants` may hold under these terms."""
        return {side: PieceKind(side) for side in (FIRST, SECOND)}

    def placed(self, drawing: Drawing) -> Drawing:
        """With points in place of moves: a move's mark goes on both its ends, its label on one."""
        marks = {
            end: mark
            for move, mark in drawing.marks.items()
            for end in (self.origin(move), self.destination(move))
            if end is not None
        }
        # Where moves end on one point, the label is the first's, which is commonly the best.
        labels = {self.destination(move): text for move, text in [*drawing.labels.items()][::-1]}
        heat = {self.destination(move): heat for move, heat in drawing.heat.items()}
        return dataclasses.replace(drawing, marks=marks, labels=labels, heat=heat)

    def markup(self, setup: Setup, node: Node) -> Drawing:
        """The marks and labels that a record gives a node."""
        return Drawing()

    def mark_up(self, setup: Setup, node: Node, drawing: Drawing) -> None:
        """Add a drawing's marks and labels to a node, if records can hold them."""

    def rules_title(self, setup: Setup) -> str:
        """The name of the rules in play, translated, and short enough for a heading."""
        return _(self.rule_names.get(setup.rules, setup.rules))

    def terms_in_words(self, setup: Setup, assumed: Collection[str] = ()) -> str:
        """Those that this game has. `assumed` names the ones that a record did not give."""
        said = {}
        if len(self.rule_names) > 1:
            said["rules"] = _("{rules} rules").format(rules=self.rules_title(setup))
        if self.offer.has_komi:
            said["komi"] = _("komi {points}").format(points=f"{setup.komi:g}")
        words = [
            _("{term} (assumed)").format(term=text) if name in assumed else text
            for name, text in said.items()
        ]
        words += [_("handicap {stones}").format(stones=setup.handicap)] * bool(setup.handicap)
        return ", ".join([f"{setup.width}x{setup.height}", *words])

    def rules_in_words(self, setup: Setup) -> Mapping[str, Sequence[str]]:
        """These terms explained to a player: by heading, some sentences. All are translated."""
        return {}

    def caption(self, position: Position) -> str:
        """What a player would want said of a position, such as the name of its opening."""
        return ""

    def side_notes(self, position: Position, side: int) -> list[str]:
        """What is shown beside a player's name, such as prisoners."""
        return []

    def pieces_in_words(self, points: Sequence[int]) -> str:
        """As a reason names them."""
        words = ngettext("the piece at {point}", "the {count} pieces at {point}", len(points))
        return words.format(count=len(points), point=self.point_name(points[0]))

    def verdict(self, result: Result) -> str:
        """The result as a sentence."""
        if result.winner == NOBODY:
            return _("A draw.") if result.how == "count" else _("No winner.")
        endings = {
            "resignation": _("{winner} wins by resignation."),
            "time": _("{winner} wins on time."),
            "forfeit": _("{winner} wins by forfeit."),
        }
        words = _("{winner} wins by {margin} points.") if result.margin else endings.get(result.how)
        winner = _(self.side_name(result.winner))
        return (words or _("{winner} wins.")).format(
            winner=winner, margin=f"{result.margin or 0:g}"
        )
