"""SGF's marks and labels, as a drawing."""

from moyo.blackboard.drawing import Drawing, Mark
from moyo.games.base import Setup
from moyo.games.go.records.coordinates import names_by_point, points_in
from moyo.games.record import Node

_MARKS: dict[str, Mark] = {"CR": "circle", "SQ": "square", "TR": "triangle", "MA": "cross"}


def markup_of(setup: Setup, node: Node) -> Drawing:
    size = (setup.width, setup.height)
    labels = (value.partition(":") for value in node.extras.get("LB", ()))
    return Drawing(
        marks={
            point: mark
            for name, mark in _MARKS.items()
            for value in set(node.extras.get(name, ()))
            for point in points_in(value, *size)
        },
        labels={point: text for name, _, text in labels for point in points_in(name, *size)},
    )


def add_markup(setup: Setup, node: Node, drawing: Drawing) -> None:
    """SGF allows one mark and one label on a point, so those already there stay."""
    names, old = names_by_point(setup.width, setup.height), markup_of(setup, node)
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
