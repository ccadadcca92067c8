"""Go's rule sets explained to a player."""

from moyo.games.base import Setup
from moyo.games.go.rules import RULES, Ko
from moyo.language import N_, _

_KOS = {
    Ko.SIMPLE: N_("A ko may not be retaken at once."),
    Ko.POSITIONAL: N_("A move may not repeat an earlier board."),
    Ko.SITUATIONAL: N_("A move may not repeat an earlier board with the same player to move."),
}


def rules_in_words(setup: Setup) -> dict[str, list[str]]:
    rules = RULES[setup.rules]
    bonus = setup.komi + rules.handicap_points(setup.handicap)
    moves = [
        _("A move puts a stone on an empty point, or is a pass."),
        _("A chain of stones is captured when its last liberty is filled."),
        _("A move may leave its own chain of two or more stones without a liberty, and lose it.")
        if rules.suicide
        else _("A move may not leave its own chain without a liberty, unless it captures."),
        _(_KOS[rules.ko]),
    ]
    end = [
        _("Two passes in a row end the game."),
        _("The players agree on which stones are dead, and those come off.")
        if rules.removes_dead
        else _("Every stone on the board counts as alive, so dead stones must be captured."),
        _("A player scores the empty points that they surround, and their prisoners.")
        if rules.territory
        else _("A player scores their stones, and the empty points that they surround."),
        _("White's score is adjusted by {points} points.").format(points=f"{bonus:+g}"),
    ]
    return {_("Making a move"): moves, _("The end"): end}
