import pytest
from tafl_diagrams import drawn, played, taken

from moyo.games.tafl import ATTACKERS, DEFENDERS, TAFL


def test_a_piece_is_taken_between_two_enemies_but_may_move_between_them():
    picture = """
        . . . . . . .
        . t . . . K .
        . T . . . . .
        . . t . . . .
        . T . . . . .
        . t . t . . .
        . . T . . . .
    """
    assert taken(drawn(picture), "c4-b4") == ["b3", "b5"]
    assert "c2" in map(TAFL.point_name, played(drawn(picture, "", DEFENDERS), "c1-c2").pieces())


@pytest.mark.parametrize(
    ("options", "by_corner", "by_throne"),
    [("", ["b1"], ["d5"]), ("corh: cenhe:tK", [], []), ("cor: cen:", [], [])],
)
def test_hostile_squares_stand_in_for_an_enemy(options, by_corner, by_throne):
    board = drawn(
        """
        . . . t . . .
        . . . . . K .
        . . . T . . .
        . . . . . . .
        . . . . . . .
        . . t . . . .
        . T . . . . .
        """,
        options,
    )
    assert (taken(board, "c2-c1"), taken(board, "d7-d6")) == (by_corner, by_throne)


@pytest.mark.parametrize(
    ("arms", "as_hammer", "as_anvil"),
    [("y", ["c3"], ["b5"]), ("n", [], []), ("h", ["c3"], []), ("a", [], ["b5"])],
)
def test_the_kings_arms(arms, as_hammer, as_anvil):
    board = drawn(
        """
        . . . . . . .
        . . . . . . .
        . t K . . . .
        T . . . . . .
        . . t . . . .
        . . T . . . .
        . . . . . . .
        """,
        f"ka:{arms}",
        DEFENDERS,
    )
    assert (taken(board, "c5-c4"), taken(board, "a4-a5")) == (as_hammer, as_anvil)


IN_THE_OPEN = """
    . . . . .
    . . . . .
    . . . . .
    t K . . t
    . . . . .
"""
BESIDE_THE_THRONE = """
    . . . . .
    . . . . .
    . . . . .
    . t K . t
    . . . . .
"""
AGAINST_THE_THRONE = """
    . . . . .
    . . . . .
    . . . . .
    . t K . t
    . . t . .
"""
ON_THE_EDGE = """
    . . . . .
    . . . . .
    . . . . .
    . . . . t
    . t K t .
"""


@pytest.mark.parametrize(
    ("picture", "move", "strengths"),
    [
        (IN_THE_OPEN, "e2-c2", "wc"),
        (BESIDE_THE_THRONE, "e2-d2", "w"),
        (AGAINST_THE_THRONE, "e2-d2", "swcm"),
        (ON_THE_EDGE, "e2-c2", "m"),
    ],
)
def test_what_it_takes_to_capture_each_kind_of_king(picture, move, strengths):
    ends = {each: played(drawn(picture, f"ks:{each}"), move).result() for each in "swcm"}
    assert "".join(each for each, end in ends.items() if end.how == "capture") == strengths


@pytest.mark.parametrize(
    ("pair", "falls"), [("cc", True), ("cn", True), ("ct", False), ("tc", False)]
)
def test_two_officers_take_a_strong_king(pair, falls):
    picture = IN_THE_OPEN.replace("t K . . t", f"{pair[0]} K . . {pair[1]}")
    assert played(drawn(picture), "e2-c2").over == falls


def test_the_linnaean_capture_needs_attackers_on_three_sides_of_the_throne():
    picture = """
        . . . . . . .
        . . . . . . .
        . . . t . . .
        . . t K t . .
        . . . T . . .
        t . . . . . .
        . . . . . . .
    """
    assert taken(drawn(picture, "linc:y"), "a2-d2") == ["d3"]
    assert taken(drawn(picture), "a2-d2") == []
    assert taken(drawn(picture.replace("t K t", "t K ."), "linc:y"), "a2-d2") == []


@pytest.mark.parametrize(
    ("options", "move", "victims"),
    [
        ("sw:s", "e3-e1", ["b1", "d1"]),
        ("sw:w", "e3-e1", []),
        ("sw:n", "e3-e1", []),
        ("sw:w", "g6-e6", []),
        ("sw:w swf:n", "g6-e6", ["d7", "e7"]),
        ("sw:w swf:n", "e3-e4", []),
    ],
)
def test_a_shieldwall_falls_but_the_king_in_it_does_not(options, move, victims):
    picture = """
        . . t T T t .
        . . . t . . t
        . . . . . . .
        . . . . . . .
        . . . . t . .
        . t t t . . .
        . T K T . . .
    """
    assert taken(drawn(picture, options), move) == victims


def test_a_mercenary_changes_sides_and_a_guard_is_outside_all_captures():
    board = drawn("""
        . . . . . . .
        . t . . . K .
        . M . . . . .
        . . t . . T g
        . G . . . . .
        . t . . . . .
        . . . . t . .
    """)
    after = played(board, "c4-b4")
    assert [after.pieces()[TAFL.parse_point(at)] for at in ("b5", "b3")] == [ATTACKERS, DEFENDERS]
    assert taken(board, "e1-e4") == []
