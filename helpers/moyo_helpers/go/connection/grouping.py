"""From chains to groups."""

import itertools
from collections.abc import Iterator, Sequence

from moyo.games.go import EDGE, EMPTY, Board, Chains, Fight, Groups, Link, Outcome
from moyo.games.go.points import STEPS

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
    for around in _enclosures(board, chains, lost):
        pairs += [
            ends
            for ends in itertools.combinations(around, 2)
            if ends not in parted and falling.isdisjoint(ends)
        ]
    return Groups.joining(chains, (p for p in pairs if (p[0] in anchors) == (p[1] in anchors)))


def _enclosures(board: Board, chains: Chains, lost: Sequence[Fight]) -> Iterator[list[int]]:
    """The anchors of the chains around each lost chain, and around each small eye space."""
    stones = board.stones
    for fight in lost:
        beside = (chains.at(stone + step) for stone in fight.stones for step in STEPS)
        yield sorted({each.anchor for each in beside if each and each.colour != fight.colour})
    seen: set[int] = set()
    for start in (liberty for chain in chains for liberty in chain.liberties):
        if start in seen:
            continue
        seen.add(start)
        space: list[int] = [start]
        wall, is_open = set(), False
        for point in space:
            for step in STEPS:
                neighbour = point + step
                if stones[neighbour] == EMPTY:
                    if neighbour not in space:
                        is_open |= neighbour in seen
                        space.append(neighbour)
                        seen.add(neighbour)
                elif stones[neighbour] != EDGE:
                    wall.add(neighbour)
            if is_open or len(space) > _LARGEST_EYE or len({stones[each] for each in wall}) > 1:
                break
        else:
            yield sorted({chain.anchor for each in wall if (chain := chains.at(each))})
