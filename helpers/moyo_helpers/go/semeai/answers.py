"""The answer to `analyze_semeai`, and the races on a whole board."""

from collections.abc import Iterator

from moyo import Memo
from moyo.games.go import BLACK, PASS, WHITE, Board, Certainty, Chains, Race, RaceReading, Semeai
from moyo.games.go.benson import pass_alive
from moyo_helpers.go.board_patches.stones import Stones
from moyo_helpers.go.point_sets.sets import members, near, set_of
from moyo_helpers.go.semeai.extent import course_of, sealed_course, with_kin
from moyo_helpers.go.semeai.reader import UNREAD, read_both, read_race, rehearse

_FEWEST_STONES, _MOST_LIBERTIES = 3, 12  # in the whole-board result
_MOST_WAYS_OUT = 5  # empty points next to its liberties
_RINGS_IN_PLAY = 2


def analyse(board: Board, stone: int, other: int, memo: Memo, nodes: int) -> RaceReading:
    """An estimate, and then a proof if the race is sealed off and there are nodes to spare."""
    stones, ko = Stones.of(board), board.ko or PASS
    one, two = (set_of(board.chain(point)) for point in (stone, other))
    course = course_of(stones, one, two, ko)
    if course is None:
        return UNREAD
    reading = memo.read(read_race, board, course, nodes)
    if reading.nodes < nodes // 2 and not (board.rules.suicide or course.is_nakade):
        alive = set_of(point for point, owner in pass_alive(board).items() if board[point] == owner)
        if sealed := sealed_course(stones, one, two, ko, alive):
            proof = memo.read(read_race, board, sealed, nodes // 2, True)
            best = proof if proof.certainty is Certainty.PROVED else reading
            return best._replace(nodes=reading.nodes + proof.nodes)
    return reading


def survey(board: Board, chains: Chains, memo: Memo, nodes: int) -> Semeai:
    rehearse()
    stones = Stones.of(board)

    def race(rivals: tuple[int, int]) -> Race | None:
        black, white = rivals
        course = course_of(stones, black, white, board.ko or PASS, _RINGS_IN_PLAY)
        if not course or course.is_nakade:
            return None
        found = memo.read(read_both, board, course, nodes)
        return found and Race(members(black), members(white), *found)

    return Semeai.of([found for found in memo.each(race, _rivals(stones, chains)) if found], board)


def _rivals(stones: Stones, chains: Chains) -> Iterator[tuple[int, int]]:
    """Touching chains that both seem shut in: the largest pair between any two groups."""
    shut_in: dict[int, list[int]] = {BLACK: [], WHITE: []}
    for colour, points, liberties in chains:
        if len(points) >= _FEWEST_STONES and 0 < len(liberties) <= _MOST_LIBERTIES:
            room = set_of(liberties)
            if (near(room) & stones.empty & ~room).bit_count() <= _MOST_WAYS_OUT:
                shut_in[colour].append(set_of(points))
    pairs = [
        (black, white)
        for black in shut_in[BLACK]
        for white in shut_in[WHITE]
        if near(black) & white
    ]
    groups = {
        chain: with_kin(stones, chain) for chain in {chain for pair in pairs for chain in pair}
    }
    pairs.sort(key=lambda pair: pair[0].bit_count() * pair[1].bit_count())
    largest = {(groups[black], groups[white]): (black, white) for black, white in pairs}
    for rivals, pair in largest.items():
        if all(stones.liberties(group).bit_count() <= _MOST_LIBERTIES for group in rivals):
            yield pair
