"""The named shapes, drawn as they are just before the move. Each may be turned or mirrored.

*  the move       X  the player's stone      A  the one of them that the words name
.  empty          O  the opponent's stone    B  the one of them that the words name
?  anything       x  anything but X          o  anything but O          -  empty, or off the board
"""

from collections.abc import Container
from typing import NamedTuple

from moyo.language import N_


class Named(NamedTuple):
    words: str
    pictures: str  # side by side
    lines: Container[int] = ()  # if any: the move is on one, and the nearest edge is below it
    apart: bool = False  # the two stones with the same letter, A or B, are in different chains


# No other name fits a move that captures.
CAPTURES = {
    "ponnuki": Named(
        N_("takes the stone at {point} with a ponnuki"),
        """
        x X x
        X B X
        . * x
        """,
    ),
}

# How the move stands to its neighbours. Only the first that fits is its name.
MOVES = {
    "crosscut": Named(
        N_("crosscuts"),
        """
        ? . . ?
        . B X .
        . * B .
        ? . . ?
        """,
        apart=True,
    ),
    "cut": Named(
        N_("cuts between two diagonal stones"),
        """
        B X
        * B
        """,
        apart=True,
    ),
    "solid_connection": Named(
        N_("connects solidly"),
        """
        A O   ? ? ?
        * A   A * A
        """,
        apart=True,
    ),
    "push_through": Named(
        N_("pushes into the gap beside {point}"),
        """
        B * B
        ? X ?
        """,
        apart=True,
    ),
    "wedge": Named(
        N_("wedges into the gap beside {point}"),
        """
        ? . ?
        B * B
        ? - ?
        """,
        apart=True,
    ),
    "hane_at_head_of_two": Named(
        N_("a hane at the head of two stones"),
        """
        ? - ?
        . * -
        X O -
        X O -
        ? o ?
        """,
    ),
    "hane_at_head_of_three": Named(
        N_("a hane at the head of three stones"),
        """
        ? - ?
        . * -
        X O -
        X O -
        X O -
        ? o ?
        """,
    ),
    "hane": Named(
        N_("a hane round the stone at {point}"),
        """
        ? x ?
        . * x
        X B ?
        """,
    ),
    "turn": Named(
        N_("turns at the head of the stone at {point}"),
        """
        X * x
        X B ?
        ? O ?
        """,
    ),
    "crawl": Named(
        N_("crawls along the second line"),
        """
        O O ?
        X * .
        """,
        lines=(2,),
    ),
    "push": Named(
        N_("pushes along the stone at {point}"),
        """
        . ?
        * B
        X O
        """,
    ),
    "block": Named(
        N_("blocks the stone at {point}"),
        """
        X * ?
        o B ?
        ? O ?
        """,
    ),
    "block_towards_edge": Named(
        N_("blocks the stone at {point} along the side"),
        """
        X o
        * B
        - ?
        """,
        lines=(1, 2, 3),
    ),
    "bump": Named(
        N_("bumps against the stone at {point}"),
        """
        ? B ?
        - * -
        ? X ?
        """,
    ),
    "clamp": Named(
        N_("clamps the stone at {point}"),
        """
        x - x ?
        - * B X
        x - . ?
        """,
    ),
    "peep": Named(
        N_("peeps at the cutting point beside {point}"),
        """
        . B ?   X B .
        * . x   B . *
        . B ?   ? x ?
        """,
        apart=True,
    ),
    "diagonal_attachment": Named(
        N_("a diagonal attachment to the stone at {point}"),
        """
        X . ?
        . * -
        . B x
        """,
    ),
    "attachment": Named(
        N_("attaches to the stone at {point}"),
        """
        x - x
        - * -
        x B x
        """,
    ),
    "descent": Named(
        N_("descends towards the edge from {point}"),
        """
        ? A ?
        . * .
        ? - ?
        """,
        lines=(1, 2),
    ),
    "extension": Named(
        N_("extends solidly from {point}"),
        """
        ? - ?
        - * -
        ? A ?
        """,
    ),
    "shoulder_hit": Named(
        N_("a shoulder hit on the stone at {point}"),
        """
        ? . . .
        ? . * .
        . B . .
        ? . ? ?
        """,
        lines=(4, 5),
    ),
    "diagonal": Named(
        N_("a diagonal move from {point}"),
        """
        ? - ?
        . * -
        A . ?
        """,
    ),
    "cap": Named(
        N_("caps the stone at {point}"),
        """
        . . .
        . * .
        . . .
        . B .
        """,
        lines=(5, 6, 7),
    ),
    "one_space_jump": Named(
        N_("a one-space jump from {point}"),
        """
        x - x
        - * -
        - . -
        ? A ?
        """,
    ),
    "knights_move": Named(
        N_("a knight's move from {point}"),
        """
        x - x
        . * -
        . . x
        A . ?
        """,
    ),
    "two_space_extension": Named(
        N_("a two-space extension from {point}"),
        """
        ? . . . x
        A . . * .
        ? . . . x
        """,
        lines=(2, 3, 4),
    ),
    "two_space_jump": Named(
        N_("a two-space jump from {point}"),
        """
        ? . . . x
        A . . * -
        ? . . . x
        """,
    ),
    "monkey_jump": Named(
        N_("a monkey jump from {point}"),
        """
        ? O ? ? ?
        A . . . x
        . . . * -
        """,
        lines=(1,),
    ),
    "large_knights_move": Named(
        N_("a large knight's move from {point}"),
        """
        A . . . x
        . . . * -
        ? ? x - x
        """,
    ),
    "three_space_extension": Named(
        N_("a three-space extension from {point}"),
        """
        ? . . . . x
        A . . . * .
        ? . . . . x
        """,
        lines=(3, 4),
    ),
}

# What the stones form with it. Again only the first that fits counts.
FORMS = {
    "bamboo_joint": Named(
        N_("makes a bamboo joint"),
        """
        X *
        . .
        X X
        """,
    ),
    "tigers_mouth": Named(
        N_("makes a tiger's mouth"),
        """
        x X ?   x * x
        * . X   X . X
        x . ?   ? . ?
        """,
    ),
    "table": Named(
        N_("makes a table shape"),
        """
        X . *   * . X   X . X
        . . .   . . .   . . .
        X X .   X X .   X * .
        """,
    ),
    "empty_triangle": Named(
        N_("makes an empty triangle"),
        """
        ? X .   ? o ?
        o * X   o * .
        ? o ?   ? X X
        """,
    ),
}
