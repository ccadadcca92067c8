"""Damaged copies of good input. MOYO_FUZZ=100 makes a hundred times as many."""

import os
import random
import re

SCALE = int(os.environ.get("MOYO_FUZZ", "1"))
ODD = (
    *("", " ", "\n", "\r", "\t", "\0", "\ufeff", "\u00b2", "\u0663", "\u212a", "\u0130", "\u017f"),
    *("0", "-1", "99", "9" * 30, "9" * 5000, "1e999", "nan", "inf", ".", "\\", "[", "]", "(", ")"),
)


def mutants(samples, count):
    """Each has one to three changes, made with odd text or with pieces of the samples."""
    chance = random.Random(0)
    cut = [re.findall(r"[a-z][0-9]+|[0-9]+|[A-Za-z]{1,7}|.", text, re.DOTALL) for text in samples]
    for _ in range(count * SCALE):
        parts = list(chance.choice(cut))
        for _ in range(chance.randint(1, 3)):
            start, donor = chance.randint(0, len(parts)), chance.choice(cut)
            end = start + chance.choice((0, 1, 1, 1, 1, 2, 6, len(parts)))
            at, old = chance.randrange(len(donor)), "".join(parts[start:end])
            alike = [part for part in donor if part.isalnum() and len(part) == len(old)]
            parts[start:end] = chance.choice(
                (
                    [chance.choice(ODD)],
                    donor[at : at + chance.choice((1, 1, 2, 12))],
                    parts[start:end] * 2,
                    [chance.choice(alike or ODD)],
                )
            )
        yield "".join(parts)


def damaged(content, count, places=None):
    """Copies with one bit flipped, at one of the places or in any byte but a zero; or cut there."""
    chance = random.Random(0)
    places = places or [at for at, byte in enumerate(content) if byte]
    for _ in range(count * SCALE):
        at, bit = chance.choice(places), chance.randrange(9)
        rest = bytes([content[at] ^ 1 << bit]) + content[at + 1 :] if bit < 8 else b""
        yield content[:at] + rest
