"""The variants that have names.

They are those of OpenTafl, by Jay Slater (https://github.com/jslater89/OpenTafl), whose rule sets
are under the Stout Free-As-In-Beer License v0.6
(https://github.com/jslater89/OpenTafl/blob/master/LICENSE.txt). The Copenhagen rules are by
Aage Nielsen, Adam Bartley and Tim Millar (2012).
"""

import functools
import re
from typing import Any

from moyo.errors import unknown
from moyo.games.tafl import layouts
from moyo.games.tafl.notation import PIECE_OF, parse_position, parse_square
from moyo.games.tafl.rules import (
    CAMPS,
    CENTRE,
    CORNERS,
    KING_ALONE,
    NO_PIECES,
    UNLIMITED,
    Arms,
    Berserk,
    Escape,
    Jump,
    Repetition,
    Rules,
    Shieldwall,
    Strength,
    pieces,
)
from moyo.games.tafl.rules_strings import parse_rules, rules_string
from moyo.language import N_

_REMEMBERED = 64  # rule sets, with their tables


def picture(text: str) -> tuple[int, bytes]:
    """The size and the pieces of a board that is drawn with dots for its empty squares."""
    ranks = ["".join(line.split()) for line in text.strip().splitlines()]
    runs = re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(ranks))
    return len(ranks), parse_position(runs, len(ranks), top_first=True)


def _variant(name: str, layout: str, *common: dict[str, Any], **own: Any) -> Rules:
    shared = {field: value for group in common for field, value in group.items()}
    return Rules(*picture(layout), name, **shared | own)


def _squares(names: str) -> frozenset[int]:
    return frozenset(map(parse_square, names.split()))


# Some of these concern pieces that the variant lacks. They are kept so that each variant is the
# very rule set that OpenTafl writes, and is known again by its rules string.
_NO_JUMPS = {"knight_jump": Jump.NONE, "commander_jump": Jump.NONE}
_TO_THE_EDGE = {"escape": Escape.EDGE, "corners": CORNERS._replace(squares=frozenset())}
_NO_THRONE = {"throne": CENTRE._replace(squares=frozenset())}
_SOLDIERS = pieces("tcnkTCNK")
_CLOSED_THRONE = CENTRE._replace(hostile_to=_SOLDIERS, may_pass=_SOLDIERS, may_stop=NO_PIECES)
_NO_RETURN = {"throne": _CLOSED_THRONE, "occupied_throne_hostile_to": NO_PIECES}
_TABLUT = _TO_THE_EDGE | _NO_RETURN | {"knight_jump": Jump.NONE}
_COPENHAGEN = {
    "repetition": Repetition.MAKER_WINS,
    "shieldwall": Shieldwall.STRONG,
    "edge_forts": True,
}
_SEA_BATTLE = _NO_JUMPS | _TO_THE_EDGE | _NO_THRONE | {"king_arms": Arms.UNARMED}

VARIANTS = {
    "copenhagen": _variant("Copenhagen", layouts.DIAMOND, _COPENHAGEN, defenders_must_vary=True),
    "copenhagen-relaxed": _variant(
        "Copenhagen (relaxed shieldwall)",
        layouts.DIAMOND,
        _COPENHAGEN,
        shieldwall_needs_flank=False,
    ),
    "fetlar": _variant("Fetlar", layouts.DIAMOND, _NO_JUMPS),
    "computer-fetlar": _variant(
        "Computer Fetlar", layouts.DIAMOND, repetition=Repetition.MAKER_WINS
    ),
    "berserk": _variant(
        "Berserk",
        layouts.BERSERK,
        encirclement=False,
        attackers_first=False,
        repetition=Repetition.MAKER_LOSES,
        king_jump=Jump.RESTRICTED,
        berserk=Berserk.CAPTURES,
    ),
    "brandub": _variant(
        "Brandub",
        layouts.BRANDUB,
        encirclement=False,
        king_strength=Strength.WEAK,
        throne=CENTRE._replace(hostile_to=NO_PIECES),
        occupied_throne_hostile_to=NO_PIECES,
    ),
    "magpie": _variant(
        "Magpie",
        layouts.BRANDUB,
        encirclement=False,
        king_strength=Strength.MIDDLEWEIGHT,
        speeds=tuple(1 if letter == "K" else UNLIMITED for letter in PIECE_OF),
    ),
    "tablut": _variant(
        "Tablut", layouts.TABLUT, _TABLUT, king_strength=Strength.STRONG_AT_THRONE, linnaean=True
    ),
    "foteviken-tablut": _variant(
        "Foteviken Tablut",
        layouts.TABLUT,
        _TABLUT,
        throne=_CLOSED_THRONE._replace(hostile_to=KING_ALONE, may_enter=NO_PIECES),
        attackers_fortress=CAMPS._replace(
            squares=_squares("a4 a5 a6 b5  d1 e1 f1 e2  i4 i5 i6 h5  d9 e9 f9 e8"),
            hostile_to=KING_ALONE,
            may_pass=_SOLDIERS,
            may_enter=NO_PIECES,
        ),
    ),
    "tablut-15": _variant(
        "Tablut",
        layouts.LARGE_TABLUT,
        _TABLUT,
        king_strength=Strength.STRONG_AT_THRONE,
        throne=CENTRE._replace(may_stop=NO_PIECES),
    ),
    "tawlbwrdd": _variant(
        "Tawlbwrdd",
        layouts.TAWLBWRDD,
        _NO_JUMPS | _TO_THE_EDGE | _NO_THRONE,
        king_strength=Strength.WEAK,
    ),
    "sea-battle": _variant("Sea Battle", layouts.TABLUT, _SEA_BATTLE),
    "sea-battle-parlett": _variant("Sea Battle (Parlett)", layouts.PARLETT, _SEA_BATTLE),
    "alea-evangelii": _variant(
        "Alea Evangelii",
        layouts.ALEA_EVANGELII,
        _NO_RETURN,
        repetition=Repetition.MAKER_WINS,
        corners=CORNERS._replace(
            squares=_squares("a1 a2 b1 b2  a18 a19 b18 b19  r1 r2 s1 s2  r18 r19 s18 s19")
        ),
    ),
}
TITLES = {
    "copenhagen": N_("Copenhagen"),
    "copenhagen-relaxed": N_("Copenhagen (relaxed shieldwall)"),
    "fetlar": N_("Fetlar"),
    "computer-fetlar": N_("Computer Fetlar"),
    "berserk": N_("Berserk"),
    "brandub": N_("Brandub"),
    "magpie": N_("Magpie"),
    "tablut": N_("Tablut"),
    "foteviken-tablut": N_("Foteviken Tablut"),
    "tablut-15": N_("Tablut (15x15)"),
    "tawlbwrdd": N_("Tawlbwrdd"),
    "sea-battle": N_("Sea Battle"),
    "sea-battle-parlett": N_("Sea Battle (Parlett)"),
    "alea-evangelii": N_("Alea Evangelii"),
}


def _spelling(name: str) -> str:
    return re.sub(r"[\s_()-]", "", name.lower())


_SPELLINGS = {_spelling(name): key for key, title in TITLES.items() for name in (key, title)} | {
    "foteviken": "foteviken-tablut",
    "alea": "alea-evangelii",
}


@functools.lru_cache(_REMEMBERED)
def rules_from(text: str) -> Rules:
    """A variant by its name, in any letter case and with any separator, or a rules string."""
    if ":" in text:
        return parse_rules(text)
    if _spelling(text) not in _SPELLINGS:
        raise unknown("rules", text[:40], VARIANTS)
    return VARIANTS[_SPELLINGS[_spelling(text)]]


def rules_key(rules: Rules) -> str:
    """The one text that stands for these rules: a variant's name if they are one, or a string."""
    return next((key for key, known in VARIANTS.items() if known == rules), rules_string(rules))
