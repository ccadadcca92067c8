"""OpenTafl's rules strings, read and written."""

import dataclasses
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from moyo.errors import MoyoError, unknown
from moyo.games.tafl.notation import (
    PIECE_OF,
    parse_position,
    parse_square,
    position_text,
    square_name,
)
from moyo.games.tafl.rules import (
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
from moyo.games.tafl.squares import (
    ATTACKERS,
    BORDER,
    KING,
    MAX_SIZE,
    MIN_SIZE,
    THE_KING,
)

LONGEST = 10_000  # characters; listing every square of the largest board four times takes 5,300
LONGEST_NAME = 100


class _Key(NamedTuple):
    field: str  # of Rules, or "zone.field"
    read: Callable[[str], Any]
    write: Callable[[Any], str]


def _choice(field: str, values: Mapping[str, Any]) -> _Key:
    def read(text: str) -> Any:
        if text.lower() not in values:
            raise unknown("value", text[:20], values)
        return values[text.lower()]

    return _Key(field, read, lambda chosen: next(k for k, v in values.items() if v == chosen))


def _piece_list(field: str) -> _Key:
    def read(text: str) -> frozenset[int]:
        if not set(text) <= set(PIECE_OF):
            raise MoyoError(f"{text[:20]!r} is not a list of pieces from {''.join(PIECE_OF)}")
        return pieces(text)

    return _Key(field, read, lambda listed: "".join(k for k, v in PIECE_OF.items() if v in listed))


def _piece_lists(suffix: str, field: str) -> dict[str, _Key]:
    return {prefix + suffix: _piece_list(f"{zone}.{field}") for prefix, zone in _ZONES.items()}


def _square_list(field: str) -> _Key:
    def read(text: str) -> frozenset[int] | None:
        if text == "default":
            return None if field.startswith(("corners", "throne")) else frozenset()
        return frozenset(parse_square(name) for name in text.split(",") if name)

    return _Key(field, read, lambda listed: "".join(f"{square_name(s)}," for s in sorted(listed)))


def _read_speeds(text: str) -> tuple[int, ...]:
    words = text.removesuffix(",").split(",")
    if not all(re.fullmatch(r"-1|[0-9]{1,3}", word) for word in words):
        raise MoyoError(f"a speed is a number of squares, or {UNLIMITED} for no limit")
    speeds, kinds = [int(word) for word in words], len(PIECE_OF) // 2
    if len(speeds) in (1, 2):
        return (speeds[0],) * kinds + (speeds[-1],) * kinds
    if len(speeds) not in (8, 10, 12):
        raise MoyoError(f"give 1, 2, 8, 10 or 12 speeds, not {len(speeds)}")
    half = len(speeds) // 2
    unnamed = (UNLIMITED,) * (kinds - half)
    return (*speeds[:half], *unnamed, *speeds[half:], *unnamed)


def _write_speeds(speeds: tuple[int, ...]) -> str:
    """One number or all twelve, which are the forms that OpenTafl reads correctly."""
    return str(speeds[0]) if len(set(speeds)) == 1 else "".join(f"{speed}," for speed in speeds)


def _read_name(text: str) -> str:
    if len(text) > LONGEST_NAME or not text.isprintable() or set(text) & set("[]"):
        raise MoyoError(f"a name has at most {LONGEST_NAME} printable characters, and no [ or ]")
    return text.replace("_", " ")


_YES_NO = {"y": True, "n": False}
_JUMPS = dict(zip("njcr", Jump, strict=True))
_STRENGTHS = dict(zip("swcm", Strength, strict=True)) | {"y": Strength.STRONG, "n": Strength.WEAK}
_ZONES = {
    "cor": "corners",
    "cen": "throne",
    "afor": "attackers_fortress",
    "dfor": "defenders_fortress",
}
_KEYS = {
    "name": _Key("name", _read_name, lambda name: name.replace(" ", "_")),
    "esc": _choice("escape", dict(zip("ce", Escape, strict=True))),
    "surf": _choice("encirclement", _YES_NO),
    "atkf": _choice("attackers_first", _YES_NO),
    "tfr": _choice("repetition", dict(zip("diwl", Repetition, strict=True))),
    # Moyo's own, for the published Copenhagen rule. OpenTafl passes over keys that it lacks.
    "perp": _choice("defenders_must_vary", {"d": True, "n": False}),
    "ka": _choice("king_arms", dict(zip("ynah", Arms, strict=True))),
    "ks": _choice("king_strength", _STRENGTHS),
    "kj": _choice("king_jump", _JUMPS),
    "nj": _choice("knight_jump", _JUMPS),
    "cj": _choice("commander_jump", _JUMPS),
    "mj": _choice("mercenary_jump", _JUMPS),
    "gj": _choice("guard_jump", _JUMPS),
    "spd": _Key("speeds", _read_speeds, _write_speeds),
    **{prefix: _square_list(f"{zone}.squares") for prefix, zone in _ZONES.items()},
    **_piece_lists("p", "may_pass"),
    **_piece_lists("s", "may_stop"),
    "corh": _piece_list("corners.hostile_to"),
    "cenh": _piece_list("occupied_throne_hostile_to"),
    "cenhe": _piece_list("throne.hostile_to"),
    "aforh": _piece_list("attackers_fortress.hostile_to"),
    "dforh": _piece_list("defenders_fortress.hostile_to"),
    **_piece_lists("re", "may_enter"),
    "sw": _choice("shieldwall", dict(zip("nws", Shieldwall, strict=True))),
    "swf": _choice("shieldwall_needs_flank", _YES_NO),
    "efe": _choice("edge_forts", _YES_NO),
    "linc": _choice("linnaean", _YES_NO),
    "ber": _choice("berserk", dict(zip("ncm", Berserk, strict=True))),
}
_REENTRY = [f"{prefix}re" for prefix in _ZONES]


def parse_rules(text: str, notify: Callable[[str], None] | None = None) -> Rules:
    """With `notify`, a key that is unknown is passed over, as OpenTafl passes over it."""
    entries = _entries(text)
    size = _size(entries.pop("dim", ""))
    if ("start" in entries) == ("starti" in entries):
        raise MoyoError("a rules string needs one start position: start:/.../ or starti:/.../")
    inverted = "starti" in entries
    start = parse_position(entries.pop("starti" if inverted else "start"), size, inverted)
    check_kings(start, needed=True)
    rules = Rules(size, start)
    for key, value in entries.items():
        if key not in _KEYS and notify:
            notify(f"the rules have an unknown key, {key[:20]!r}, which is passed over")
            continue
        if key not in _KEYS:
            raise unknown("key in a rules string", key[:20], ["dim", "start", "starti", *_KEYS])
        try:
            rules = _with(rules, _KEYS[key].field, _KEYS[key].read(value))
        except MoyoError as error:
            raise MoyoError(f"{key} in the rules string: {error}") from error
    for square in rules.special_squares:
        if start[square] == BORDER:
            raise MoyoError(f"the rules name {square_name(square)}, off the {size}x{size} board")
    return rules


def rules_string(rules: Rules) -> str:
    """The keys whose values are not the default, and those that OpenTafl needs spelt out."""
    plain = Rules(rules.size, rules.start)
    wanted = {key for key, (field, *_) in _KEYS.items() if _get(rules, field) != _get(plain, field)}
    wanted.add("atkf")
    if wanted.intersection(_REENTRY):  # OpenTafl reads these together or not at all
        wanted.update(_REENTRY)
    if rules.defenders_fortress.squares:  # its default is not the specification's
        wanted.add("dforp")
    entries = (
        f"{key}:{k.write(_get(rules, k.field))}" for key, k in _KEYS.items() if key in wanted
    )
    start = position_text(rules.start, rules.size)
    return " ".join((f"dim:{rules.size}", *entries, f"start:{start}"))


def check_kings(squares: bytes, needed: bool = False) -> None:
    if ATTACKERS | KING in squares:
        raise MoyoError("the attackers cannot have a king: write the defenders' as a capital K")
    if not needed <= squares.count(THE_KING) <= 1:
        raise MoyoError(f"the position has {squares.count(THE_KING)} kings, and needs one (K)")


def _entries(text: str) -> dict[str, str]:
    if len(text) > LONGEST:
        raise MoyoError(f"a rules string has at most {LONGEST:,} characters")
    entries: dict[str, str] = {}
    for entry in text.split():
        key, colon, value = entry.partition(":")
        if not colon:
            raise MoyoError(f"{entry[:20]!r} in the rules string is not of the form key:value")
        if entries.setdefault(key.lower(), value) != value:
            raise MoyoError(f"the rules string gives {key[:20]} twice")
    return entries


def _size(text: str) -> int:
    if not (re.fullmatch(r"[0-9]{1,2}", text) and MIN_SIZE <= int(text) <= MAX_SIZE):
        raise MoyoError(f"a rules string needs a board size, from dim:{MIN_SIZE} to dim:{MAX_SIZE}")
    return int(text)


def _get(rules: Rules, field: str) -> Any:
    name, _, part = field.partition(".")
    return getattr(getattr(rules, name), part) if part else getattr(rules, name)


def _with(rules: Rules, field: str, value: Any) -> Rules:
    name, _, part = field.partition(".")
    whole = getattr(rules, name)._replace(**{part: value}) if part else value
    return dataclasses.replace(rules, **{name: whole})
