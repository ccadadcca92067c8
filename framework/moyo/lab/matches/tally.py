"""The count for one pairing.

Games are taken in the order of the schedule, not as they finish: short games finish first, and a
test that heard them first would be biased. A resumed match thus also reaches the same verdict.
"""

import itertools
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from moyo.games.base import FIRST, NOBODY, SECOND
from moyo.lab import statistics
from moyo.lab.matches.folder import MatchFolder
from moyo.lab.matches.game import Outcome
from moyo.lab.matches.pairing import Pairing
from moyo.lab.statistics import Interval, Sprt

MOST_INCIDENTS = 200  # failed or disputed games that one pairing keeps for the report
_MOST_BARREN = 25  # pairs in a row that are no evidence, after which an SPRT gives up
_CURVE_POINTS = 120  # at most


@dataclass
class Tally:
    """From the first player's side. Each game is a win, a draw, a loss, repeated, void, or a
    disagreement over the rules.

    A forfeit is a loss: leaving it out would reward a player that crashes when it is behind.
    """

    pairing: Pairing
    sprt: Sprt | None = None
    games: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    repeated: int = 0
    void: int = 0
    disagreements: int = 0
    failed: int = 0  # void or forfeited
    wins_by_forfeit: int = 0
    losses_by_forfeit: int = 0
    disputed: int = 0  # of those that were counted
    pair_scores: Counter[float] = field(default_factory=Counter)  # whole pairs of fresh games
    played_out: Counter[float] = field(default_factory=Counter)  # those with no forfeit
    verdict: str | None = None
    tested: Counter[float] = field(default_factory=Counter)  # the pairs that the SPRT has heard
    endings: Counter[str] = field(default_factory=Counter)
    by_side: Counter[tuple[int, float]] = field(default_factory=Counter)  # by its side and points
    mishaps: Counter[tuple[int, str]] = field(default_factory=Counter)  # by player and kind
    moves: Counter[int] = field(default_factory=Counter)  # by player
    seconds: dict[int, float] = field(default_factory=dict)
    incidents: list[Outcome] = field(default_factory=list, repr=False)
    history: list[Counter[float]] = field(default_factory=list, repr=False)  # of `pair_scores`
    _rounds: int = field(default=0, repr=False)  # taken in, with none missing
    _barren: int = field(default=0, repr=False)
    _stride: int = field(default=1, repr=False)  # pairs between entries of the history

    @property
    def pairs(self) -> int:
        return self.pair_scores.total()

    @property
    def is_finished(self) -> bool:
        """Whether its SPRT needs no more games."""
        return bool(self.verdict or (self.sprt and self._barren >= _MOST_BARREN))

    @property
    def score(self) -> Interval:
        return statistics.score(self.pair_scores)

    @property
    def elo(self) -> Interval:
        return statistics.elo(self.pair_scores)

    def record_as(self, side: int) -> tuple[int, int, int]:
        """The wins, draws and losses in the games where the first player had this side."""
        return self.by_side[side, 1.0], self.by_side[side, 0.5], self.by_side[side, 0.0]

    def forfeits(self, player: int) -> dict[str, int]:
        """By kind."""
        return {kind: count for (who, kind), count in self.mishaps.items() if who == player}

    def catch_up(self, folder: MatchFolder, final: bool = False) -> None:
        """Take in finished rounds, up to the first that is not. `final` takes in the rest too."""
        saved = folder.outcomes(self.pairing, self._rounds)
        for round_, group in itertools.groupby(saved, lambda outcome: outcome.round):
            outcomes = list(group)
            in_turn = round_ == self._rounds and len(outcomes) == 2
            if not (in_turn or final):
                return
            self._rounds += in_turn
            points = [self._add(outcome) for outcome in outcomes]
            self._barren += in_turn
            if len(fresh := [each for each in points if each is not None]) == 2:
                self._barren = 0
                self._add_pair(sum(fresh) / 2, in_turn)
                if not any(outcome.failed for outcome in outcomes):
                    self.played_out[sum(fresh) / 2] += 1

    def test_data(self) -> dict[str, Any] | None:
        return self.sprt and self.sprt._asdict() | {
            "llr": self.sprt.log_likelihood_ratio(self.tested),
            "bounds": self.sprt.bounds,
            "pairs": self.tested.total(),
            "verdict": self.verdict,
        }

    def _add(self, outcome: Outcome) -> float | None:
        """The first player's points, if the game is evidence."""
        self.games += 1
        self.endings[outcome.ending] += 1
        self.disputed += bool(outcome.disputed)
        for player, moves, seconds in zip(
            outcome.seating, outcome.moves, outcome.seconds, strict=True
        ):
            self.moves[player] += moves
            self.seconds[player] = self.seconds.get(player, 0.0) + seconds
        if outcome.incident and len(self.incidents) < MOST_INCIDENTS:
            self.incidents.append(outcome)
        if outcome.disagreed:
            self.disagreements += 1
            return None
        if outcome.failed:
            self.failed += 1
            if outcome.winner == NOBODY:
                self.void += 1
                return None
            self.mishaps[outcome.seating[SECOND - outcome.winner], outcome.ending] += 1
        if outcome.repeats:
            self.repeated += 1
            return None
        side = FIRST + outcome.seating.index(self.pairing[0])
        won = outcome.winner == side
        self.by_side[side, float(won) if outcome.winner != NOBODY else 0.5] += 1
        if outcome.winner == NOBODY:
            self.draws += 1
            return 0.5
        self.wins, self.losses = self.wins + won, self.losses + (not won)
        self.wins_by_forfeit += outcome.failed and won
        self.losses_by_forfeit += outcome.failed and not won
        return float(won)

    def _add_pair(self, score: float, in_turn: bool) -> None:
        self.pair_scores[score] += 1
        if self.sprt and in_turn and not self.verdict:
            self.tested[score] += 1
            self.verdict = self.sprt.verdict(self.tested)
        if self.pairs % self._stride == 0:
            self.history.append(self.pair_scores.copy())
        if len(self.history) == _CURVE_POINTS:
            self.history, self._stride = self.history[1::2], 2 * self._stride
