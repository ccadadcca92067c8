"""Finished positions whose life and death is known. A doubtful chain is marked b or w."""

SEKI_WITHOUT_EYES = """
    . O Xb . Ow X .
    O O X  . O  X X
    . O X  X O  X .
    O O X  X O  X X
    . O X  X O  X .
"""

SEKI_WITH_EYES = """
    . O Xb . X . O . Ow X .
    O O X  X X O O O O  X X
    . O X  X X O O O O  X .
"""

SEKI_IN_AN_EYE = """
    . Xb X X . Ow X .
    O O  O O O O  X X
    X X  X X X X  X .
"""

BENT_FOUR = """
    X  X X X  X X .
    O  O X .  X X X
    .  O O X  X . X
    X  O O O  X X X
    Xb X . Ow X . X
"""

STRAIGHT_BENT_FOUR = """
    X  X X X X  X .
    O  O O X X  X X
    .  O O O O  X .
    Xb X X . Ow X X
"""

BULKY_FIVE = """
    . Xb . O  X .
    . X  O Ow X X
    O O  O X  X .
    X X  X X  . X
"""
