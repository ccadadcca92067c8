"""From chains to groups."""

import itertools
from collections.abc import Iterator, Sequence

from moyo.games.go import Board, Chains, Fight, Groups, Link, Outcome
from moyo_helpers.go.board_patches.stones import Stones
from moyo_helpers.go.point_sets.sets import flood, lowest, near, parts, set_of

_LARGEST_EYE = 10  # points; chains around a larger space may yet be cut apart inside it


def find_groups(
    board: Board, chains: Chains, fights: Sequence[Fight], links: Sequence[Link]
) -> Groups:
    """A chain that is lost joins only others that are lost too."""
    lost = [fight for fight in fights if fight.is_lost and fight.attack.outcome == Outcome.WORKS]
    anchors = {fight.stones[0] for fight in lost}
    pairs: list[tuple[int, int]] = [link.ends for link in links if link.join is None]
    # Where a link was read, it knows better: the eye may be false, or the captors themselves weak.
    parted = {link.ends for link in links if link.join is not None}
    falling = {fight.stones[0] for fight in fights}
    for around in _enclosures(Stones.of(board), lost):
        pairs += [
            ends
            for ends in itertools.combinations(around, 2)
            if ends not in parted and falling.isdisjoint(ends)
        ]
    return Groups.joining(chains, (p for p in pairs if (p[0] in anchors) == (p[1] in anchors)))


def _enclosures(stones: Stones, lost: Sequence[Fight]) -> Iterator[list[int]]:
    """The anchors of the chains around each lost chain, and around each small eye space."""
    enclosed = [set_of(fight.stones) for fight in lost]
    for foe in (stones.black, stones.white):
        spaces = parts(stones.empty & ~flood(near(foe), stones.empty))
        enclosed += (space for space in spaces if space.bit_count() <= _LARGEST_EYE)
    for inside in enclosed:
        yield [lowest(chain) for chain in stones.chains_in(near(inside) & ~inside)]
