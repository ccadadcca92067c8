"""Intervals and tests. All intervals are at 95%.

Two games from one opening are not independent, so Elo and the SPRT count *pairs*: `Pairs` says how
many gave the first player each mean score. Both rest on `_misfit`, which assumes nothing about
draws or about how the two games are related.
"""

import math
from collections.abc import Callable, Mapping
from statistics import NormalDist
from typing import Literal, NamedTuple, Self

import numpy as np

from moyo.errors import MoyoError

Pairs = Mapping[float, float]  # by mean score, from 0 to 1: how many pairs

Z = NormalDist().inv_cdf(0.975)
_ELO_PER_LOGIT = 400 / math.log(10)
_UNSEEN_PAIRS = 0.25  # added against each bound, or few or one-sided results would claim too much
_VIRTUAL_GAMES = 1.0  # drawn in each pairing, so that a perfect score has a finite rating
_HALVINGS = 30
_PRECISION = 1e-8
_NEWTON_STEPS = 100
_LARGEST_ELO = 2000


class Interval(NamedTuple):
    value: float
    low: float
    high: float

    def to_data(self) -> dict[str, float | None]:
        """For JSON, which has no infinity: None is unbounded."""
        return {name: x if math.isfinite(x) else None for name, x in self._asdict().items()}


def wilson(successes: float, trials: float) -> Interval:
    """A proportion."""
    if not trials:
        return Interval(math.nan, 0.0, 1.0)
    share, pull = successes / trials, Z**2 / trials
    centre = (share + pull / 2) / (1 + pull)
    reach = Z * math.sqrt(share * (1 - share) / trials + pull / (4 * trials)) / (1 + pull)
    return Interval(share, centre - reach if share else 0.0, centre + reach if share < 1 else 1.0)


def paired_p_value(only_first: int, only_second: int) -> float:
    """McNemar's exact test, two-sided, from the cases that just one of two rivals got right."""
    cases = only_first + only_second
    scale = math.lgamma(cases + 1) - cases * math.log(2)
    tail = sum(
        math.exp(scale - math.lgamma(k + 1) - math.lgamma(cases - k + 1))
        for k in range(min(only_first, only_second) + 1)
    )
    return min(2 * tail, 1.0)


def expected_score(elo: float) -> float:
    return 1 / (1 + math.exp(-elo / _ELO_PER_LOGIT))


def elo_of(score: float) -> float:
    if score <= 0 or score >= 1:
        return math.copysign(math.inf, score - 0.5)
    return _ELO_PER_LOGIT * math.log(score / (1 - score))


def score(pairs: Pairs) -> Interval:
    """The first player's mean score, with a likelihood-ratio interval."""
    if not sum(pairs.values()):
        return Interval(math.nan, 0.0, 1.0)
    mean = _mean(pairs)

    def bound(end: float) -> float:
        padded = {**pairs, end: pairs.get(end, 0) + _UNSEEN_PAIRS}
        return _crossing(lambda x: 2 * _misfit(padded, x) < Z**2, _mean(padded), end)

    return Interval(mean, bound(0.0) if mean > 0 else 0.0, bound(1.0) if mean < 1 else 1.0)


def elo(pairs: Pairs) -> Interval:
    """The first player's lead. After a perfect score it is infinite, with a finite lower bound."""
    return Interval(*map(elo_of, score(pairs)))


class Sprt(NamedTuple):
    """A sequential test of "the first player leads by `elo0`" (H0) against "by `elo1`" (H1)."""

    elo0: float
    elo1: float
    alpha: float = 0.05  # the chance of accepting H1 when H0 is true
    beta: float = 0.05  # and the reverse

    @classmethod
    def parse(cls, given: str | tuple[float, ...]) -> Self:
        """From `ELO0,ELO1` or `ELO0,ELO1,ALPHA,BETA`, or a tuple of the same."""
        try:
            test = cls(*map(float, given.split(",") if isinstance(given, str) else given))
            ordered = -_LARGEST_ELO <= test.elo0 < test.elo1 <= _LARGEST_ELO
            if ordered and 0 < test.alpha < 0.5 and 0 < test.beta < 0.5:
                return test
        except (TypeError, ValueError):
            pass
        raise MoyoError(
            f"{given!r} is not an SPRT; write ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, as in 0,20, "
            f"with ELO0 below ELO1, both within {_LARGEST_ELO} of 0, and error rates below 0.5"
        )

    def __str__(self) -> str:
        return ",".join(f"{number:g}" for number in self)

    @property
    def bounds(self) -> tuple[float, float]:
        return math.log(self.beta / (1 - self.alpha)), math.log((1 - self.beta) / self.alpha)

    def log_likelihood_ratio(self, pairs: Pairs) -> float:
        return _misfit(pairs, expected_score(self.elo0)) - _misfit(pairs, expected_score(self.elo1))

    def verdict(self, pairs: Pairs) -> Literal["H0", "H1"] | None:
        """The hypothesis to accept, or None to play on."""
        ratio, (lower, upper) = self.log_likelihood_ratio(pairs), self.bounds
        return "H0" if ratio <= lower else "H1" if ratio >= upper else None


def ratings(players: int, results: Mapping[tuple[int, int], Pairs]) -> list[Interval]:
    """Bradley-Terry ratings that average 0, from pairings that connect all the players."""
    games, points = np.zeros((players, players)), np.zeros((players, players))
    for (first, second), pairs in results.items():
        played = 2 * sum(pairs.values())
        won = played and played * _mean(pairs)
        games[first, second] = games[second, first] = played + _VIRTUAL_GAMES
        points[first, second] = won + _VIRTUAL_GAMES / 2
        points[second, first] = played - won + _VIRTUAL_GAMES / 2
    logits = np.zeros(players)
    for _ in range(_NEWTON_STEPS):
        expected = 1 / (1 + np.exp(logits[None, :] - logits[:, None]))
        weights = games * expected * (1 - expected)
        # Adding a constant makes the singular information matrix invertible, and leaves the mean 0.
        information = np.diag(weights.sum(1)) - weights + 1 / players
        covariance = np.linalg.inv(information) - 1 / players
        step = np.clip(covariance @ (points - games * expected).sum(1), -1, 1)
        logits += step - step.mean()
        if abs(step).max() < _PRECISION:
            break
    reach = Z * np.sqrt(covariance.diagonal())
    scored = np.where(games > 0, points - _VIRTUAL_GAMES / 2, 0)
    low = np.where(scored.sum(1) > 0, logits - reach, -np.inf)
    high = np.where(scored.sum(0) > 0, logits + reach, np.inf)
    return [Interval(*row) for row in (_ELO_PER_LOGIT * np.stack([logits, low, high], 1)).tolist()]


def _mean(pairs: Pairs) -> float:
    return sum(value * count for value, count in pairs.items()) / sum(pairs.values())


def _misfit(pairs: Pairs, mean: float) -> float:
    """The log-likelihood lost by insisting that the true score is `mean`.

    Of the distributions on [0, 1] with that mean, the likeliest divides each observed frequency by
    1 + tilt * (value - mean), and puts any weight left over on 0 or 1.
    """
    gaps = [(value - mean, count) for value, count in pairs.items() if count]

    tilt, least, most = 0.0, -1 / (1 - mean), 1 / mean
    for _ in range(_NEWTON_STEPS):  # halving where a step would leave the bracket
        pulls = [(gap / (1 + tilt * gap), count) for gap, count in gaps]
        slope = sum(count * pull for pull, count in pulls)
        if not slope:
            break
        least, most = (tilt, most) if slope > 0 else (least, tilt)
        step = slope / sum(count * pull**2 for pull, count in pulls)
        if min(abs(step), most - least) < _PRECISION * (1 + abs(tilt)):
            break
        tilt = tilt + step if least < tilt + step < most else (least + most) / 2
    return sum(count * math.log1p(tilt * gap) for gap, count in gaps)


def _crossing(holds: Callable[[float], bool], inside: float, outside: float) -> float:
    """Where a condition stops holding, on the way from `inside` to `outside`."""
    for _ in range(_HALVINGS):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return (inside + outside) / 2
