"""One side of a capturing race, with its liberties sorted by kind."""

from moyo.kernels import kernel
from moyo_helpers.go.board_patches.graph import Graph, count, flood, lowest, spread

UNCOUNTABLE = -1
PLENTY = 99  # the liberties of a chain that cannot be captured
EYE_LIBERTIES = (0, 1, 2, 3, 5, 8, 12)  # by the size of an eye that can be killed
_SMALL_EYE = 3  # up to this size, one eye is as good as another
_SQUARE_FOUR, _RABBITY_SIX = 4, 6


class Side:
    # Given.
    stones: int
    safe: int  # those that cannot be captured
    chain: int  # the one in the race
    liberties: int
    # Found.
    inside: int  # what its stones enclose
    outside: int  # liberties that the opponent can fill at once and safely, in any order
    settled: int  # an eye that is sure to stay one eye
    eye_rank: int  # 0 for none; the side with the higher rank owns the shared liberties
    own_liberties: int  # the moves that filling the outside and the eye takes; or UNCOUNTABLE


@kernel
def sort_liberties(graph: Graph, side: Side, rival: Side, shared: int) -> None:
    """Fill in what is found. `shared` is the liberties of both that must be filled last."""
    space = graph.everything & ~side.stones
    side.inside = space & ~flood(graph, space & ~graph.playable, space)
    side.outside = side.settled = side.eye_rank = 0
    side.own_liberties = PLENTY
    if side.chain & side.safe:
        return
    fillable = side.liberties & spread(graph, rival.safe) & ~shared
    plain = side.chain | rival.safe
    side.outside = fillable & ~spread(graph, graph.everything & ~(plain | fillable))
    side.own_liberties = count(side.outside)
    border = spread(graph, side.chain) & space
    eye = flood(graph, border & side.inside, side.inside)
    is_one_eye = eye != 0 and eye == flood(graph, eye & -eye, eye)
    if is_one_eye and _is_settled(graph, eye, eye & rival.stones, side.chain):
        side.settled, side.eye_rank = eye, max(count(eye), _SMALL_EYE)
        side.own_liberties += EYE_LIBERTIES[count(eye)] - count(eye & rival.stones)
    if border & ~(side.outside | shared | side.settled | rival.chain | rival.safe):
        side.own_liberties = UNCOUNTABLE


@kernel
def _is_settled(graph: Graph, eye: int, filled: int, chain: int) -> bool:
    """Whether the opponent, with stones on `filled`, can take the eye away in the textbook time.

    The shapes that die are a vital point and its neighbours, with at most one more point that
    completes a square.
    """
    size, inner = count(eye), eye & ~spread(graph, chain)
    if size > _RABBITY_SIX or spread(graph, eye) & ~(eye | chain):
        return False
    if size < _SMALL_EYE:
        return inner == 0
    if not filled:
        arms = graph.near[lowest(eye)] & eye
        opposite = graph.near[lowest(eye & ~arms & (eye - 1))] & eye
        return size == _SQUARE_FOUR and count(arms) == 2 and opposite == arms and not inner
    left = filled
    while left:
        vital = left & -left
        left ^= vital
        arms = graph.near[lowest(vital)] & eye
        far = eye & ~(arms | vital)
        in_corner = inner & ~vital != 0 or (inner != 0 and count(arms) < _SMALL_EYE)
        if in_corner or count(far) > 1 or (far and count(spread(graph, far) & arms) < 2):
            continue
        tail = arms & ~spread(graph, far)
        # A stone on the far point must be able to join the others and leave a liberty.
        can_join = count(tail) == 1 and not tail & filled if tail else arms & filled != 0
        if not far & filled or can_join:
            return True
    return False


@kernel
def margin(hunter: Side, prey: Side, shared: int) -> int:
    """How many moves the hunter has to spare if it moves first, by the theory of counting.

    With no eyes the hunter must fill all the shared liberties but one while it still has another
    of its own, and with equal eyes all of them. Otherwise they count for the better eye alone.
    """
    burden = count(shared)
    if hunter.eye_rank > prey.eye_rank:
        burden = -burden
    elif burden and not prey.eye_rank:
        burden -= 1
    return hunter.own_liberties - prey.own_liberties - burden


@kernel
def has_two_eyes(graph: Graph, side: Side, empty: int) -> bool:
    """Benson's test on a patch: whether the chain lives even if its side always passes."""
    eyes = side.inside
    while True:
        alive = side.safe
        left = side.stones & ~alive & spread(graph, eyes)
        while left:
            stone = lowest(left)
            left &= ~graph.chain[stone]
            liberties = graph.liberties[stone]
            vital = liberties & eyes & ~flood(graph, eyes & empty & ~liberties, eyes)
            if vital & ~flood(graph, vital & -vital, eyes):
                alive |= graph.chain[stone]
        spoilt = flood(graph, spread(graph, side.stones & ~alive) & eyes, eyes)
        if not alive & side.chain or not spoilt:
            return alive & side.chain != 0
        eyes ^= spoilt
