import random

import numpy as np

from moyo.kernels import atomics, bits, kernel
from moyo.kernels.vectors import flags, greatest, load, resize, store, total, union, where

WORDS = [0, 1, -1, -(2**63), 2**63 - 1, bits.signed(random.Random(0).getrandbits(64))]


def of_a_word(word):
    counts = bits.count(word), bits.lowest(word), bits.highest(word)
    moved = bits.shift_left(word, 9), bits.shift_right(word, 9), bits.swap_bytes(word)
    return counts, moved, bits.without_lowest(word), bits.mix(word, bits.bit(63) | 5)


@kernel
def of_a_vector(given, made):
    small = load(given, 1, 4)
    wide = resize(small, 64)
    store(made, 0, where(wide > 100, -wide, 7) + (1 << (wide & 3)))
    atomics.write(made, 4, atomics.read(given, 1))
    return total(small), total(wide), union(wide), greatest(small), flags(wide > 100), small[0]


def test_words_give_the_same_in_kernels_as_in_python():
    compiled = kernel(of_a_word)
    assert [compiled(word) for word in WORDS] == [of_a_word(word) for word in WORDS]


def test_vectors_work_lane_by_lane_and_keep_their_width_and_sign():
    given, made = np.array([9, 200, 3, 129, 2], np.uint8), np.zeros(5, np.int16)
    assert of_a_vector(given, made) == (334 % 256, 334, 200 | 3 | 129, 200, 0b0101, 200)
    assert made.tolist() == [-199, 15, -127, 11, 200]
