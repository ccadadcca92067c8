"""Where a group's status changed and stayed changed. Each threat and answer flips it for a move."""

from collections import Counter
from collections.abc import Iterator, Sequence

from moyo.blackboard.claims import Claim

_LASTS = 12  # positions, in most of which the new status must hold
_MOSTLY = 0.75
_FEWEST_PIECES = 4


def lasting_changes(statuses: Sequence[Sequence[Claim]]) -> Iterator[list[Claim]]:
    """For each position, those of its statuses that are notable and new."""
    by_piece = [
        {(claim.module, piece): claim.reason.kind for claim in now for piece in claim.reason.stones}
        for now in statuses
    ]
    accepted: dict[tuple[str, int], str] = {}
    for at, now in enumerate(statuses):
        accepted = {piece: kind for piece, kind in accepted.items() if piece in by_piece[at]}
        changes = []
        for claim in now:
            kind, pieces = claim.reason.kind, [(claim.module, p) for p in claim.reason.stones]
            former = Counter(accepted[piece] for piece in pieces if piece in accepted)
            if former.keys() - {kind} and not _lasts(kind, pieces, by_piece[at : at + _LASTS]):
                continue
            # A group that takes in a few stones of another status has not itself changed.
            has_changed = former.total() > 2 * former[kind]
            if claim.section and has_changed and len(pieces) >= _FEWEST_PIECES:
                changes.append(claim)
            accepted.update(dict.fromkeys(pieces, kind))
        yield changes


def _lasts(
    kind: str, pieces: list[tuple[str, int]], later: list[dict[tuple[str, int], str]]
) -> bool:
    kinds = [each[piece] for each in later for piece in pieces if piece in each]
    return kinds.count(kind) >= _MOSTLY * len(kinds)
