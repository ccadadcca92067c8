"""Start positions: t is an attacker, T a defender, K the king, c a commander and N a knight."""

BRANDUB = """
    . . . t . . .
    . . . t . . .
    . . . T . . .
    t t T K T t t
    . . . T . . .
    . . . t . . .
    . . . t . . .
"""

TABLUT = """
    . . . t t t . . .
    . . . . t . . . .
    . . . . T . . . .
    t . . . T . . . t
    t t T T K T T t t
    t . . . T . . . t
    . . . . T . . . .
    . . . . t . . . .
    . . . t t t . . .
"""

DIAMOND = """
    . . . t t t t t . . .
    . . . . . t . . . . .
    . . . . . . . . . . .
    t . . . . T . . . . t
    t . . . T T T . . . t
    t t . T T K T T . t t
    t . . . T T T . . . t
    t . . . . T . . . . t
    . . . . . . . . . . .
    . . . . . t . . . . .
    . . . t t t t t . . .
"""

BERSERK = """
    . . . t t t t t . . .
    . . . . . c . . . . .
    . . . . . . . . . . .
    t . . . . T . . . . t
    t . . . T T T . . . t
    t c . T T K T T . c t
    t . . . N T T . . . t
    t . . . . T . . . . t
    . . . . . . . . . . .
    . . . . . c . . . . .
    . . . t t t t t . . .
"""

TAWLBWRDD = """
    . . . . t t t . . . .
    . . . . t . t . . . .
    . . . . . t . . . . .
    . . . . . T . . . . .
    t t . . T T T . . t t
    t . t T T K T T t . t
    t t . . T T T . . t t
    . . . . . T . . . . .
    . . . . . t . . . . .
    . . . . t . t . . . .
    . . . . t t t . . . .
"""

PARLETT = """
    . . . . t t t t t . . . .
    . . . . . t . t . . . . .
    . . . . . . t . . . . . .
    . . . . . . T . . . . . .
    t . . . T . . . T . . . t
    t t . . . T T T . . . t t
    t . t T . T K T . T t . t
    t t . . . T T T . . . t t
    t . . . T . . . T . . . t
    . . . . . . T . . . . . .
    . . . . . . t . . . . . .
    . . . . . t . t . . . . .
    . . . . t t t t t . . . .
"""

LARGE_TABLUT = """
    . . . . . t t t t t . . . . .
    . . . . . . t t t . . . . . .
    . . . . . . . t . . . . . . .
    . . . . . . . t . . . . . . .
    . . . . . . . T . . . . . . .
    t . . . . . T T T . . . . . t
    t t . . . T . T . T . . . t t
    t t t t T T T K T T T t t t t
    t t . . . T . T . T . . . t t
    t . . . . . T T T . . . . . t
    . . . . . . . T . . . . . . .
    . . . . . . . t . . . . . . .
    . . . . . . . t . . . . . . .
    . . . . . . t t t . . . . . .
    . . . . . t t t t t . . . . .
"""

ALEA_EVANGELII = """
    . . t . . t . . . . . . . t . . t . .
    . . . . . . . . . . . . . . . . . . .
    t . . . . t . . . . . . . t . . . . t
    . . . . . . . t . t . t . . . . . . .
    . . . . . . t . T . T . t . . . . . .
    t . t . . t . . . . . . . t . . t . t
    . . . . t . . . . T . . . . t . . . .
    . . . t . . . . T . T . . . . t . . .
    . . . . T . . T . T . T . . T . . . .
    . . . t . . T . T K T . T . . t . . .
    . . . . T . . T . T . T . . T . . . .
    . . . t . . . . T . T . . . . t . . .
    . . . . t . . . . T . . . . t . . . .
    t . t . . t . . . . . . . t . . t . t
    . . . . . . t . T . T . t . . . . . .
    . . . . . . . t . t . t . . . . . . .
    t . . . . t . . . . . . . t . . . . t
    . . . . . . . . . . . . . . . . . . .
    . . t . . t . . . . . . . t . . t . .
"""
