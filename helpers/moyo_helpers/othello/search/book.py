"""When `move` follows the opening book."""

from moyo.blackboard.choice import Choice
from moyo.blackboard.effort import Effort
from moyo.games.othello import Opening
from moyo.games.othello.discs import DISC
from moyo_helpers.alpha_beta.levels import FULL_STRENGTH
from moyo_helpers.alpha_beta.player import Settings, choice_of
from moyo_helpers.alpha_beta.searcher import Found, Line
from moyo_helpers.othello.search.adapter import STYLE


def book_move(opening: Opening | None, effort: Effort, settings: Settings) -> Choice | None:
    """Only in play at full strength. Whoever analyses wants to know what the search finds."""
    if opening is None or opening.choice is None or opening.choice in effort.avoid:
        return None
    if effort.analyses or effort.is_open_ended or settings.level < FULL_STRENGTH:
        return None
    line = Line((opening.choice,), round(DISC * (opening.score or 0.0)), depth=0, nodes=0)
    return choice_of(Found((line,), depth=0, nodes=0), STYLE)
