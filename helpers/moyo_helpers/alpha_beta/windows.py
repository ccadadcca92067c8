"""The methods: each finds the value of the root by its own series of windows."""

from collections.abc import Callable, Generator
from typing import NamedTuple

from moyo_helpers.alpha_beta.game import INFINITY

# Yields alpha and beta, is sent the value that the search gave, and ends when that is exact.
Windows = Generator[tuple[int, int], int, None]


def aspiring(guess: int | None, margin: int) -> Windows:
    """A narrow window about the last value, widened on whichever side it fails."""
    alpha, beta = (-INFINITY, INFINITY) if guess is None else (guess - margin, guess + margin)
    while not alpha < (value := (yield max(alpha, -INFINITY), min(beta, INFINITY))) < beta:
        margin *= 2
        alpha, beta = (value - margin, beta) if value <= alpha else (alpha, value + margin)


def closing_in(guess: int | None, margin: int) -> Windows:
    """MTD(f): only null windows, each at the last value, until the bounds meet."""
    lower, upper, value = -INFINITY, INFINITY, guess or 0
    while lower < upper:
        beta = max(value, lower + 1)
        value = yield beta - 1, beta
        lower, upper = (value, upper) if value >= beta else (lower, value)


class Method(NamedTuple):
    windows: Callable[[int | None, int], Windows]
    scouts: bool  # whether moves after the first are tried with a null window


METHODS = {
    "alphabeta": Method(aspiring, scouts=False),
    "negascout": Method(aspiring, scouts=True),
    "mtdf": Method(closing_in, scouts=True),
}
