"""Go. Start with `board`, which authors use, then `grid`, which kernels use.

points, bearings             the numbers of points, and how a move stands to edges and stones
rules, handicap, in_words    the rule sets, as data and for a player
scoring, benson              the count, and the chains that can never be captured
game_type                    all that, as the core sees it
types, arguments, shapes     the module types, the checks on their questions, and named shapes
leaf, footprint              what an evaluator is given, and what a reader has looked at
records, skimming            the file formats, and a quick way through them
random_play, solving         random moves, and problems
"""

from moyo.games.base import RESIGN, Point
from moyo.games.go.board import Board
from moyo.games.go.game_type import GO
from moyo.games.go.leaf import Leaf, Leaves
from moyo.games.go.points import BLACK, EDGE, EMPTY, PASS, WHITE, parse_point, point_name
from moyo.games.go.readings import Certainty, Outcome, Reading
from moyo.games.go.types.attack import Attack
from moyo.games.go.types.chains import Chain, Chains
from moyo.games.go.types.connection import Bond, Connection, Link
from moyo.games.go.types.endgame import Boundary, Endgame, Initiative, Play
from moyo.games.go.types.evaluator import Evaluator
from moyo.games.go.types.eyes import Eyes, EyeSpace, EyeValue
from moyo.games.go.types.fuseki import Fuseki
from moyo.games.go.types.groups import Group, Groups
from moyo.games.go.types.influence import Influence
from moyo.games.go.types.joseki import Joseki
from moyo.games.go.types.ko import Aim, KoFight, Threat
from moyo.games.go.types.ladders import Ladder, Ladders
from moyo.games.go.types.life_and_death import Fate, LifeAndDeath, Status
from moyo.games.go.types.safety import Safety
from moyo.games.go.types.semeai import Race, RaceReading, Semeai
from moyo.games.go.types.shape import Shape
from moyo.games.go.types.tactics import Fight, Tactics
from moyo.games.go.types.territory import Territory

__all__ = [
    "BLACK",
    "EDGE",
    "EMPTY",
    "GO",
    "PASS",
    "RESIGN",
    "WHITE",
    "Aim",
    "Attack",
    "Board",
    "Bond",
    "Boundary",
    "Certainty",
    "Chain",
    "Chains",
    "Connection",
    "Endgame",
    "Evaluator",
    "EyeSpace",
    "EyeValue",
    "Eyes",
    "Fate",
    "Fight",
    "Fuseki",
    "Group",
    "Groups",
    "Influence",
    "Initiative",
    "Joseki",
    "KoFight",
    "Ladder",
    "Ladders",
    "Leaf",
    "Leaves",
    "LifeAndDeath",
    "Link",
    "Outcome",
    "Play",
    "Point",
    "Race",
    "RaceReading",
    "Reading",
    "Safety",
    "Semeai",
    "Shape",
    "Status",
    "Tactics",
    "Territory",
    "Threat",
    "parse_point",
    "point_name",
]
