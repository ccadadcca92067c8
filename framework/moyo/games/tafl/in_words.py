"""A rule set explained to a player. Rules about pieces or squares that it lacks are left out."""

from collections.abc import Iterator, Sequence

from moyo.games.tafl.notation import square_name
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
)
from moyo.games.tafl.squares import (
    ATTACKERS,
    ATTACKERS_FORTRESS,
    COMMANDER,
    CORNER,
    DEFENDERS,
    DEFENDERS_FORTRESS,
    GUARD,
    KIND,
    KNIGHT,
    MERCENARY,
    SIDE,
    THE_KING,
    THRONE,
)
from moyo.language import ENGLISH, N_, _, ngettext, spoken

_GROUPS = {
    ATTACKERS: N_("ordinary attackers"),
    ATTACKERS | COMMANDER: N_("the attackers' commanders"),
    ATTACKERS | KNIGHT: N_("the attackers' knights"),
    ATTACKERS | MERCENARY: N_("the attackers' mercenaries"),
    ATTACKERS | GUARD: N_("the attackers' guards"),
    DEFENDERS: N_("ordinary defenders"),
    DEFENDERS | COMMANDER: N_("the defenders' commanders"),
    DEFENDERS | KNIGHT: N_("the defenders' knights"),
    DEFENDERS | MERCENARY: N_("the defenders' mercenaries"),
    DEFENDERS | GUARD: N_("the defenders' guards"),
    THE_KING: N_("the king"),
}
_WHOLE_SIDES = {ATTACKERS: N_("the attackers"), DEFENDERS: N_("the defenders")}
_ZONES = {
    CORNER: (N_("The corners"), N_("The corners are {squares}.")),
    THRONE: (N_("The throne"), N_("The throne is at {squares}.")),
    ATTACKERS_FORTRESS: (N_("The attackers' fortress"), N_("The fortress covers {squares}.")),
    DEFENDERS_FORTRESS: (N_("The defenders' fortress"), N_("The fortress covers {squares}.")),
}
# What to say if a rule is for every piece, for some, and for none.
_STOPPING = (
    N_("Any piece may stop there."),
    N_("Only {pieces} may stop there."),
    N_("No piece may stop there."),
)
_PASSING = (
    N_("Any piece may pass through."),
    N_("Only {pieces} may pass through."),
    N_("No piece may pass through."),
)
_ENTERING = (
    "",
    N_("Only {pieces} may enter or cross from outside."),
    N_("No piece may enter or cross from outside, so one that leaves cannot return."),
)
_HOSTILE = (
    N_("Any piece can be captured against such a square, as if an enemy stood there."),
    N_("Only {pieces} can be captured against such a square, as if an enemy stood there."),
    N_("Such a square takes no part in captures."),
)
_HOSTILE_EMPTY = (
    N_("While it is empty, any piece can be captured against it."),
    N_("While it is empty, only {pieces} can be captured against it."),
    N_("While it is empty, it takes no part in captures."),
)
_HOSTILE_OCCUPIED = (
    N_("While it is occupied, any piece can be captured against it."),
    N_("While it is occupied, {pieces} can be captured against it."),
    N_("While it is occupied, only the piece on it counts in captures."),
)
_JUMPS = {
    Jump.PLAIN: N_("Jumps that spare the piece jumped over are open to {pieces}."),
    Jump.CAPTURING: N_("Jumps that capture the piece jumped over are open to {pieces}."),
    Jump.RESTRICTED: N_(
        "Jumps from or to the throne, a corner or a friendly fortress are open to {pieces}."
    ),
}
_ARMS = {
    Arms.ARMED: N_("The king takes part in captures like any other piece."),
    Arms.UNARMED: N_("The king is unarmed: he takes no part in captures."),
    Arms.ANVIL: N_("Pieces can be captured against the king, but his own moves capture nothing."),
    Arms.HAMMER: N_("The king's own moves capture, but nothing can be captured against him."),
}
_STRENGTHS = {
    Strength.STRONG: N_(
        "The king is captured when attackers, or squares hostile to him, are on all four sides "
        "of him. So he cannot be captured on the edge."
    ),
    Strength.WEAK: N_("The king is captured like any other piece, between two enemies."),
    Strength.STRONG_AT_THRONE: N_(
        "On or beside the throne, the king is captured only when attackers, or squares hostile "
        "to him, are on all four sides of him. Elsewhere he is captured between two."
    ),
    Strength.MIDDLEWEIGHT: N_(
        "The king is captured when every square beside him holds an attacker or is hostile to "
        "him. So he can be captured against the edge."
    ),
}
_REPETITIONS = {
    Repetition.DRAW: N_("The game is drawn when a position occurs for the third time."),
    Repetition.IGNORED: N_("Positions may be repeated freely."),
    Repetition.MAKER_WINS: N_("Whoever brings about a position for the third time wins."),
    Repetition.MAKER_LOSES: N_("Whoever brings about a position for the third time loses."),
}


def rules_in_words(rules: Rules) -> dict[str, list[str]]:
    topics = {
        _("The game"): _game(rules),
        _("Making a move"): _moves(rules),
        _("Captures"): _captures(rules),
        _("The king"): _king(rules),
        **{_(heading): _zone(rules, zone) for zone, (heading, _words) in _ZONES.items()},
        _("The end"): _endings(rules),
    }
    said = {heading: list(filter(None, sentences)) for heading, sentences in topics.items()}
    return {heading: sentences for heading, sentences in said.items() if sentences}


def _game(rules: Rules) -> Iterator[str]:
    sides = [piece & SIDE for piece in rules.start]
    yield _(
        "The board is {size} by {size}. The attackers have {attackers} pieces, and the defenders "
        "have {defenders}, the king among them."
    ).format(size=rules.size, attackers=sides.count(ATTACKERS), defenders=sides.count(DEFENDERS))
    yield (
        _("The attackers move first.") if rules.attackers_first else _("The defenders move first.")
    )


def _moves(rules: Rules) -> Iterator[str]:
    yield _("A piece moves along its rank or file, over empty squares, like a rook in chess.")
    for speed in sorted({rules.speed_of(piece) for piece in rules.cast} - {UNLIMITED}):
        slow = {piece for piece in rules.cast if rules.speed_of(piece) == speed}
        words = ngettext(
            "For {pieces}, a move is one square at most.",
            "For {pieces}, a move is {count} squares at most.",
            speed,
        )
        yield words.format(pieces=_named(rules, slow), count=speed)
    jumps = {jump: {p for p in rules.cast if rules.jump_of(p) == jump} for jump in _JUMPS}
    if any(jumps.values()):
        yield _(
            "A jump crosses one adjacent enemy, to the empty square behind it. "
            "A king, a knight or a commander cannot be jumped."
        )
    for jump, jumpers in jumps.items():
        yield _(_JUMPS[jump]).format(pieces=_named(rules, jumpers)) if jumpers else ""
    if rules.berserk == Berserk.CAPTURES:
        yield _(
            "Berserk: a piece that has captured must move again if it can capture again. "
            "That move must be a capture, or the king's escape."
        )
    elif rules.berserk == Berserk.MOVES:
        yield _("Berserk: a piece that has captured must move again, if it has any move.")


def _captures(rules: Rules) -> Iterator[str]:
    yield _(
        "A piece is captured when an enemy moves beside it and another enemy stands on its "
        "opposite side. Moving in between two enemies is safe."
    )
    kinds = {piece & KIND for piece in rules.cast}
    if MERCENARY in kinds:
        yield _("A captured mercenary stays on the board and changes sides.")
    if GUARD in kinds:
        yield _("A guard neither captures nor can be captured.")
    if rules.shieldwall:
        yield _(
            "Shieldwall: two or more pieces in a row along the edge are captured together when "
            "an enemy faces each of them and both ends are closed. A king in the row survives."
        )
        if rules.shieldwall == Shieldwall.STRONG and CORNER in rules.special_squares.values():
            yield _("A corner may close one end of a shieldwall.")
        if rules.shieldwall_needs_flank:
            yield _("Only a move that closes an end captures a shieldwall.")
        else:
            yield _("Any move that completes a shieldwall captures it.")
    if rules.linnaean and THRONE in rules.special_squares.values():
        yield _(
            "When the king is on the throne with attackers on three sides, the defender on the "
            "fourth can be captured against the throne."
        )


def _king(rules: Rules) -> Iterator[str]:
    yield _(_ARMS[rules.king_arms])
    yield _(_STRENGTHS[rules.king_strength])
    officers = rules.cast & {ATTACKERS | COMMANDER, ATTACKERS | KNIGHT}
    if officers and rules.king_strength != Strength.WEAK:
        yield _(
            "Off the throne, he is also captured between two commanders or knights, or between "
            "one of them and a corner."
        )


def _zone(rules: Rules, number: int) -> Iterator[str]:
    squares = sorted(square for square, its in rules.special_squares.items() if its == number)
    if not squares:
        return
    zone = rules.zones[number]
    yield _(_ZONES[number][1]).format(squares=_listed([square_name(s) for s in squares]))
    yield _for_whom(rules, zone.may_enter, _ENTERING)
    for listed, phrases in ((zone.may_stop, _STOPPING), (zone.may_pass, _PASSING)):
        limits_those_inside = len(squares) > 1 and not rules.cast <= listed
        if zone.may_enter & rules.cast or limits_those_inside:
            yield _for_whom(rules, listed, phrases)
    yield _for_whom(rules, zone.hostile_to, _HOSTILE_EMPTY if number == THRONE else _HOSTILE)
    if number == THRONE:
        yield _for_whom(rules, rules.occupied_throne_hostile_to, _HOSTILE_OCCUPIED)


def _endings(rules: Rules) -> Iterator[str]:
    if rules.escape == Escape.EDGE:
        yield _("The defenders win when the king reaches any square on the edge.")
    elif CORNER in rules.special_squares.values():
        yield _("The defenders win when the king reaches a corner.")
    if rules.edge_forts and rules.escape != Escape.EDGE:
        yield _(
            "The defenders also win with an edge fort: the king is on the edge and able to move, "
            "behind a wall of defenders that the attackers can never break."
        )
    yield _("The attackers win when they capture the king.")
    if rules.encirclement:
        yield _("The attackers also win when they cut all the defenders off from the edge.")
    yield _("A side that has no move loses.")
    if rules.defenders_must_vary:
        yield _("The defenders lose when a position occurs for the third time.")
    else:
        yield _(_REPETITIONS[rules.repetition])


def _for_whom(rules: Rules, listed: frozenset[int], phrases: tuple[str, str, str]) -> str:
    concerned = listed & rules.cast
    words = phrases[0 if concerned == rules.cast else 1 if concerned else 2]
    return words and _(words).format(pieces=_named(rules, concerned))


def _named(rules: Rules, pieces: frozenset[int] | set[int]) -> str:
    names = []
    for side, whole in _WHOLE_SIDES.items():
        army = {piece for piece in rules.cast if piece & SIDE == side}
        groups = [_GROUPS[piece] for piece in _GROUPS if piece in army & pieces]
        names += [whole] if groups and army <= pieces else groups
    return _listed([_(name) for name in names])


def _listed(words: Sequence[str]) -> str:
    from babel.lists import format_list

    return format_list(words, locale="en_GB" if spoken() == ENGLISH else spoken())
