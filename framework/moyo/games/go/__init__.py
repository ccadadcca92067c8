"""Go. Start with `board`, which authors use, then `grid`, which kernels use.

`rules` and `scoring` hold the rule sets, `records` the file formats, and `types` the module types.
"""

from moyo.games.base import RESIGN, Point
from moyo.games.go.board import Board
from moyo.games.go.game_type import GO
from moyo.games.go.leaf import Leaf, Leaves
from moyo.games.go.points import BLACK, EDGE, EMPTY, PASS, WHITE, parse_point, point_name
from moyo.games.go.types.chains import Chain, Chains
from moyo.games.go.types.connection import Bond, Connection, Link
from moyo.games.go.types.evaluator import Evaluator
from moyo.games.go.types.groups import Group, Groups
from moyo.games.go.types.influence import Influence
from moyo.games.go.types.ladders import Ladder, Ladders
from moyo.games.go.types.safety import Safety
from moyo.games.go.types.shape import Shape
from moyo.games.go.types.tactics import Certainty, Fight, Outcome, Reading, Tactics
from moyo.games.go.types.territory import Territory

__all__ = [
    "BLACK",
    "EDGE",
    "EMPTY",
    "GO",
    "PASS",
    "RESIGN",
    "WHITE",
    "Board",
    "Bond",
    "Certainty",
    "Chain",
    "Chains",
    "Connection",
    "Evaluator",
    "Fight",
    "Group",
    "Groups",
    "Influence",
    "Ladder",
    "Ladders",
    "Leaf",
    "Leaves",
    "Link",
    "Outcome",
    "Point",
    "Reading",
    "Safety",
    "Shape",
    "Tactics",
    "Territory",
    "parse_point",
    "point_name",
]
