from diagrams import diagram
from moyo import Lineup
from moyo.blackboard.blackboard import Blackboard
from moyo.games.go import PASS, Aim, KoFight

# Two white stones hang on the ko at k. White has ataris on four stones, on three and on two.
BOARD, AT = diagram("""
    . O O O O O . . . . .
    O X X X X a X X X . .
    . O O O b X X . . . .
    . O O O O . X . . . .
    O X X X c X X . . . .
    . O O d X X . . . . .
    . O O O . X . . . . .
    O X X e X X . . . . .
    . O f X X . . . . . .
    . O . . . . O O . . .
    . . . . . O O O . . .
    . . . . X X O X X X X
    . . . . X Os k Ot O . X
""")
TAKEN = BOARD.play(AT["k"])
TACTICS_ALONE = {"safety": "none", "life_and_death": "none"}


def fight(board, use=TACTICS_ALONE):
    with Blackboard(Lineup.load("classic", use=use), threads=1) as blackboard:
        return blackboard.get("ko", board)


def kinds(rated_moves):
    return [(rated.move, rated.reasons[0].kind) for rated in rated_moves]


def effects(board, move):
    return kinds(fight(board).effects(fight(board.play(move)), board, move))


def test_a_board_with_no_ko_has_an_empty_result():
    assert fight(BOARD.play(PASS).play(AT["k"])) == KoFight()


def test_a_ko_is_worth_the_stones_that_hang_on_it():
    found = fight(BOARD)
    assert (found.ko.point, found.ko.value) == (AT["k"], 5)
    assert AT["t"] in found.ko.stakes
    assert kinds(found.advice) == effects(BOARD, AT["k"]) == [(AT["k"], "takes")]


def test_threats_are_ranked_and_the_smallest_sufficient_one_is_advised():
    found = fight(TAKEN)
    assert [each.size for each in found.white_threats if each.aim is Aim.CAPTURE][:3] == [8, 6, 4]
    ((move, kind),) = kinds(found.advice)
    assert move in (AT["c"], AT["d"]) and kind == "threat_capture"


def test_a_large_threat_is_answered_and_a_small_one_is_not():
    large, small = TAKEN.play(AT["a"]), TAKEN.play(AT["e"])
    assert kinds(fight(large).advice) == effects(large, AT["b"]) == [(AT["b"], "answers")]
    ((move, kind),) = kinds(fight(small).advice)
    assert kind == "ends" and fight(small.play(move)).ko is None


def test_any_threat_is_explained_and_a_quiet_move_is_not():
    for name in "abef":
        assert effects(TAKEN, AT[name])[0][1].startswith("threat")
    assert not effects(TAKEN, TAKEN.points[-1])


def test_a_group_that_two_moves_would_kill_is_a_threat():
    board, at = diagram("""
        . . . . . . . . . . .
        O O O O O O O O . . .
        X X X X X X X O . . .
        X . . . . Xg X O . . .
        X X X X X X X O . . .
        O O O O O O O O . . .
        . . . . . O O O . . .
        . . . . X X O X X X X
        . . . . X O k O O . X
    """)
    threats = fight(board.play(at["k"]), use={}).white_threats
    assert any(each.aim is Aim.KILL and at["g"] in each.stones for each in threats)
