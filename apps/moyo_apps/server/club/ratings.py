"""Elo ratings, one for each game that a member plays."""

from typing import Any, NamedTuple

from moyo.lab.statistics import expected_score

_PROVISIONAL_GAMES = 20
_FIRST_STEP, _SETTLED_STEP = 80.0, 20.0  # the most that one game moves a rating


class Rating(NamedTuple):
    elo: float = 1500.0
    games: int = 0

    def after(self, points: float, rival: "Rating") -> "Rating":
        """A newcomer's rating moves fast, and settles over the first games."""
        newness = max(1 - self.games / _PROVISIONAL_GAMES, 0.0)
        step = _SETTLED_STEP + newness * (_FIRST_STEP - _SETTLED_STEP)
        surprise = points - expected_score(self.elo - rival.elo)
        return Rating(self.elo + step * surprise, self.games + 1)

    def entry(self) -> dict[str, Any]:
        is_provisional = self.games < _PROVISIONAL_GAMES
        return {"elo": round(self.elo), "games": self.games, "provisional": is_provisional}
