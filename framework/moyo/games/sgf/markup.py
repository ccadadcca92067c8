"""What games that are saved as SGF share, chiefly its marks and labels as a drawing."""

from moyo.blackboard.drawing import Drawing, Mark
from moyo.games.base import Setup
from moyo.games.game_type import GameType
from moyo.games.record import Node
from moyo.games.sgf.letters import letters_of
from moyo.language import N_

_MARKS: dict[str, Mark] = {"CR": "circle", "SQ": "square", "TR": "triangle", "MA": "cross"}


class SgfGame(GameType):
    """A game of Black and White, whose records are SGF."""

    side_names = (N_("Black"), N_("White"))
    record_suffix = ".sgf"
    record_suffixes: tuple[str, ...] = (".sgf", ".sgf.xz", ".sgf.gz")

    def markup(self, setup: Setup, node: Node) -> Drawing:
        letters = letters_of(self, setup)
        labels = (value.partition(":") for value in node.extras.get("LB", ()))
        return Drawing(
            marks={
                point: mark
                for name, mark in _MARKS.items()
                for value in set(node.extras.get(name, ()))
                for point in letters.points_in(value)
            },
            labels={point: text for name, _, text in labels for point in letters.points_in(name)},
        )

    def mark_up(self, setup: Setup, node: Node, drawing: Drawing) -> None:
        """SGF allows one mark and one label on a point, so those already there stay."""
        names, old = letters_of(self, setup).names, self.markup(setup, node)
        properties = {mark: name for name, mark in _MARKS.items()}
        added = [
            (properties[mark], names[p])
            for p, mark in drawing.marks.items()
            if p in names.keys() - old.marks
        ]
        added += [
            ("LB", f"{names[p]}:{text}")
            for p, text in drawing.labels.items()
            if p in names.keys() - old.labels
        ]
        for name, value in added:
            node.extras[name] = [*node.extras.get(name, ()), value]
