"""Words of 64 bits, for kernels and Python alike.

A word is a *signed* int, since that is what numba makes of a Python int, and it turns a mixture of
signed and unsigned into a float. So a word with bit 63 is negative. `&`, `|`, `^`, `~` and
`word >> n & 1` need no care. For the rest use the functions here: `>>` copies the sign, `1 << 63`
is too large in Python, and the compiler assumes that `+` and `-` never overflow.
"""

from collections.abc import Iterable
from typing import Any

from numpy.typing import NDArray

from moyo.kernels.primitives import portable, primitive

BITS = 64
_ALL = (1 << BITS) - 1
_SIGN = 1 << BITS - 1


def signed(number: int) -> int:
    """For Python: the word with the low 64 bits of this number. Write constants through it."""
    return (number + _SIGN & _ALL) - _SIGN


def unsigned(word: int) -> int:
    """For Python: the word as a number that is not negative."""
    return int(word) & _ALL


def word_of(places: Iterable[int]) -> int:
    """For Python: the word with these bits."""
    return signed(sum(1 << place for place in set(places)))


def members(word: int) -> list[int]:
    """For Python: the places of the bits, lowest first."""
    return [place for place in range(BITS) if word >> place & 1]


@primitive
def count(word: int) -> int:
    """How many bits are set. Of a vector, in each lane."""
    return unsigned(word).bit_count()


@primitive
def lowest(word: int) -> int:
    """The place of the lowest bit, or 64 if there is none."""
    return (word & -word).bit_length() - 1 if word else BITS


@primitive
def leading_zeros(word: int) -> int:
    """Of a vector, in each lane."""
    return BITS - unsigned(word).bit_length()


@portable
def highest(word: int) -> int:
    """The place of the highest bit, or -1 if there is none."""
    return BITS - 1 - leading_zeros(word)


@primitive
def bit(place: int) -> int:
    """The word with one bit, from 0 to 63."""
    return signed(1 << place)


@primitive
def without_lowest(word: int) -> int:
    """In a kernel, `while word:` visits the bits with `lowest` and this."""
    return signed(word & word - 1)


@primitive
def shift_left(word: int, by: int) -> int:
    return signed(word << by)


@primitive
def shift_right(word: int, by: int) -> int:
    """Bringing in zeros."""
    return signed(unsigned(word) >> by)


@primitive
def swap_bytes(word: int) -> int:
    return int.from_bytes(unsigned(word).to_bytes(8, "little"), "big", signed=True)


@primitive
def mix(one: int, other: int) -> int:
    """The two halves of the 128-bit product, xor-ed: the heart of a quick hash."""
    product = unsigned(one) * unsigned(other)
    return signed(product ^ product >> BITS)


@primitive
def prefetch(array: NDArray[Any], index: int) -> None:
    """Start to bring an element into the cache. The index counts through all dimensions."""
