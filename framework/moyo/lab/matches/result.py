"""What `match` returns."""

import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from moyo.games.base import FIRST, SECOND, Setup
from moyo.games.game_type import GameType
from moyo.lab import report
from moyo.lab.matches import display
from moyo.lab.matches.folder import record_path
from moyo.lab.matches.game import Outcome
from moyo.lab.matches.tally import Tally
from moyo.lab.statistics import Interval, elo, ratings, score

_COUNTS = (
    *("games", "wins", "draws", "losses", "wins_by_forfeit", "losses_by_forfeit"),
    *("repeated", "void", "disagreements", "failed", "disputed", "pairs"),
)


class Standing(NamedTuple):
    """One player's whole match. A forfeit is among its losses, and the opponent's wins."""

    name: str
    rating: Interval  # against the average of the field
    wins: int
    draws: int
    losses: int
    forfeits: dict[str, int]  # by kind
    moves: int
    seconds_per_move: float | None


@dataclass(repr=False)
class MatchResult:
    game: GameType
    setup: Setup
    conditions: str  # in words
    names: list[str]
    pairings: list[Tally]
    folder: Path
    provenance: dict[str, Any]
    ablation: bool = False

    @property
    def games(self) -> int:
        return sum(tally.games for tally in self.pairings)

    @property
    def elo(self) -> Interval:
        """The first player's lead over the second."""
        return self.pairings[0].elo

    @property
    def players(self) -> list[Standing]:
        rated = ratings(len(self.names), {each.pairing: each.pair_scores for each in self.pairings})
        if len(self.names) == 2:  # the pairs give a better interval, and the two must agree
            value, low, high = (x / 2 for x in self.elo)
            rated = [Interval(value, low, high), Interval(0.0 - value, -high, -low)]
        return [self._standing(player, rating) for player, rating in enumerate(rated)]

    @property
    def incidents(self) -> list[Outcome]:
        """The failed and disputed games, up to a limit for each pairing."""
        found = (outcome for tally in self.pairings for outcome in tally.incidents)
        return sorted(found, key=lambda outcome: outcome.number)

    def record_of(self, outcome: Outcome) -> Path:
        return self.folder / record_path(outcome.number, self.game.record_suffix)

    def to_data(self) -> dict[str, Any]:
        """What `--json` prints."""
        pairings = [
            {"players": [self.names[player] for player in tally.pairing]}
            | {name: getattr(tally, name) for name in _COUNTS}
            | {
                "pair_scores": [tally.pair_scores[points / 4] for points in range(5)],
                "score": tally.score.to_data(),
                "elo": tally.elo.to_data(),
                "without_forfeits": {
                    "pairs": tally.played_out.total(),
                    "score": score(tally.played_out).to_data(),
                    "elo": elo(tally.played_out).to_data(),
                },
                "by_side": {
                    self.game.side_name(side).lower(): dict(
                        zip(("wins", "draws", "losses"), tally.record_as(side), strict=True)
                    )
                    for side in (FIRST, SECOND)
                },
                "sprt": tally.test_data(),
                "endings": dict(tally.endings),
            }
            for tally in self.pairings
        ]
        incidents = [
            {
                "game": outcome.number,
                "players": [self.names[player] for player in outcome.seating],
                "result": outcome.result,
                "kind": outcome.incident,
                "remark": outcome.remark,
                "record": str(self.record_of(outcome)),
            }
            for outcome in self.incidents
        ]
        return {
            "games": self.games,
            "summary": display.summary(self),
            "folder": str(self.folder),
            "setup": self.setup._asdict(),
            "players": [x._asdict() | {"rating": x.rating.to_data()} for x in self.players],
            "pairings": pairings,
            "incidents": incidents,
            "provenance": self.provenance,
        }

    def save_html(self, path: str | os.PathLike[str]) -> None:
        report.save(Path(path), display.html(self))

    def __repr__(self) -> str:
        return display.text(self)

    def _standing(self, player: int, rating: Interval) -> Standing:
        own = [tally for tally in self.pairings if player in tally.pairing]
        forfeits = sum((Counter(tally.forfeits(player)) for tally in own), Counter[str]())
        moves = sum(tally.moves[player] for tally in own)
        return Standing(
            self.names[player],
            rating,
            sum(tally.wins if tally.pairing[0] == player else tally.losses for tally in own),
            sum(tally.draws for tally in own),
            sum(tally.losses if tally.pairing[0] == player else tally.wins for tally in own),
            dict(forfeits),
            moves,
            sum(tally.seconds.get(player, 0.0) for tally in own) / moves if moves else None,
        )
