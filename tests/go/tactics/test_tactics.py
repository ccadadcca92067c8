import pytest
from reading_rig import ask, effects, result

from diagrams import diagram
from moyo import Game, Lineup, MoyoError, Stone, implements
from moyo.blackboard.blackboard import Blackboard
from moyo.blackboard.replies import from_text, to_text
from moyo.games.go import BLACK, EMPTY, GO, PASS, WHITE, Board, Certainty, Outcome, Reading, Tactics
from moyo.games.go.points import parse_point
from moyo.games.go.types.tactics import Technique
from moyo_helpers.go.tactics.techniques import technique_of

NET = """
    . . .  . . . .
    . . .  . . O .
    . . .  . . . .
    . X .  a . . .
    . X Ot . . . .
    . . X  X . . .
    . . .  . . . .
"""
KO = """
    . . .  . . . .
    . X X  O O . .
    . X Ot a O . .
    . X X  O O . .
    . . .  . . . .
"""
APPROACH_KO = """
    . .  . . . . . . . . .
    . .  . . . . . . . . .
    X X  X X O O O O O O .
    X X  X X O a b c d O .
    O Ot O O X X X X X O .
    . O  O . O X X X X O .
"""
TWO_DOUBLE_ATARIS = """
    . . . . . . . . . . . . .
    . O O O . . . O O O O . .
    . . . . . . . . . . . . .
    . . . . . . . X O X . . .
    . . X . . . . X O X . . .
    . a O . O . . b O X . . .
    X O X . O . X O X . . . .
    . . . . . . X O X . . . .
    O O O . . . . . . . . . .
    . . . . . . O O O . . . .
"""
SNAPBACK = """
    . . .  . . . . .
    . X X  X X O . .
    . X Ot O X O . .
    . X b  a O O . .
"""
CONNECT_AND_DIE = """
    . . .  . . . . .
    X X X  X X . . .
    X O O  X X O O .
    . O .  Ot a . O .
"""
DOUBLE_ATARI = """
    . . . . .  .  . . .
    . . . . .  .  . . .
    . . . . .  X  . O .
    . . . . a  Ou b . .
    . . . X Ot X  . O .
    . . . . .  .  . . .
    . . . O .  O  . . .
    . . . . .  .  . . .
"""
COUNTER_CAPTURE = """
    . . .  . . . .
    . . .  . . . .
    X X X  O O . .
    X b Ot X a . .
"""


def test_a_net_catches_what_a_ladder_cannot():
    board, marks = diagram(NET)
    assert result("ladders", board).working == ()
    reading = ask(Tactics.attack, board, marks["t"])
    assert reading[:2] == (Outcome.WORKS, marks["a"])
    assert reading.certainty >= Certainty.ESTIMATED
    assert ask(Tactics.attack, board, marks["t"], tactics="simple").outcome == Outcome.FAILS
    for move in reading.line:
        board = board.play(move)
    assert board[marks["t"]] == EMPTY


@pytest.mark.parametrize("breaker", [None, "Q16"])
def test_a_ladder_is_read_right_across_the_board(breaker):
    board, stone = GO.start(GO.setup(19)), parse_point("D4")
    for name in ("C4", "D3", "E3", "D5"):
        board = board.play(parse_point(name), BLACK)
    for name in filter(None, ("D4", breaker)):
        board = board.play(parse_point(name), WHITE)
    assert result("tactics", board).at(stone).is_lost == (not breaker)
    assert bool(ask(Tactics.defend, board, stone).outcome) == bool(breaker)


def test_a_throw_in_captures_by_snapback_and_cannot_itself_be_captured():
    board, marks = diagram(SNAPBACK)
    assert ask(Tactics.attack, board, marks["t"])[:2] == (Outcome.WORKS, marks["a"])
    board = board.play(marks["a"])
    assert ask(Tactics.defend, board, marks["t"])[:2] == (Outcome.FAILS, None)
    assert ask(Tactics.attack, board, marks["a"])[:2] == (Outcome.FAILS, None)
    assert ask(Tactics.defend, board, marks["a"])[:2] == (Outcome.WORKS, PASS)


def test_a_ko_is_good_for_whoever_takes_it_first():
    board, marks = diagram(KO)
    assert ask(Tactics.attack, board, marks["t"])[:2] == (Outcome.GOOD_KO, marks["a"])
    assert ask(Tactics.defend, board, marks["t"])[:2] == (Outcome.WORKS, marks["a"])
    assert [rated.reasons[0].kind for rated in result("tactics", board).advice] == [
        "captures_in_ko"
    ]
    taken = board.play(marks["a"])
    assert ask(Tactics.attack, taken, marks["a"])[:2] == (Outcome.BAD_KO, marks["t"])
    assert result("tactics", taken).advice == ()  # White may not retake yet


def test_a_ko_counts_however_many_approach_moves_it_needs():
    board, marks = diagram(APPROACH_KO)
    defence = ask(Tactics.defend, board, marks["t"])
    assert defence.outcome == Outcome.BAD_KO
    assert defence.move in [marks[name] for name in "abcd"]


def test_a_ko_that_its_master_can_never_end_does_not_count():
    board, marks = diagram(APPROACH_KO.replace("X O a", "X X a"))
    assert ask(Tactics.attack, board, marks["t"]).outcome == Outcome.WORKS
    assert ask(Tactics.defend, board, marks["t"]).outcome == Outcome.FAILS


@pytest.mark.parametrize("tactics", ["search", "simple"])
def test_a_chain_is_saved_by_capturing_its_besieger(tactics):
    board, marks = diagram(COUNTER_CAPTURE, WHITE)
    assert ask(Tactics.defend, board, marks["t"], tactics=tactics)[:2] == (
        Outcome.WORKS,
        marks["a"],
    )
    (rated,) = result("tactics", board, tactics=tactics, ladders="none").advice
    assert rated.move == marks["a"]
    assert rated.reasons[0][:2] == ("saves", (marks["t"],))


@pytest.mark.parametrize("side", [BLACK, WHITE])
def test_stones_that_are_lost_anyway_get_no_advice(side):
    board, marks = diagram(SNAPBACK)
    tactics = result("tactics", board.play(marks["a"]).with_turn(side))
    assert tactics.at(marks["t"]).stake == 0
    assert tactics.draw().marks[marks["t"]] == "cross"
    assert tactics.advice == ()


def test_a_reading_that_runs_out_of_nodes_says_so():
    board, marks = diagram(NET)
    hurried = Lineup.load("classic", options={"tactics.question_nodes": 3})
    with Blackboard(hurried) as blackboard:
        reading = blackboard.ask(Tactics.attack, board, marks["t"])
    assert reading.certainty == Certainty.UNKNOWN
    with pytest.raises(MoyoError, match="nodes"):
        Lineup.load("classic", options={"tactics.nodes": 0})


@pytest.mark.parametrize("text", ["0", "1 D4", "2 T19", "3 A1", "1 PASS"])
def test_replies_have_gnu_gos_form(text):
    assert to_text(from_text(text, Reading, GO), Reading, GO) == text


def test_two_answers_make_a_whole_implementation():
    @implements(Tactics.attack)
    def greedy(stone: Stone, board: Board) -> Reading:
        (move, *others) = board.liberties(stone)
        return Reading(Outcome.FAILS) if others else Reading(Outcome.WORKS, move)

    @greedy.answers(Tactics.defend)
    def hopeful(stone: Stone, board: Board) -> Reading:
        return Reading(Outcome.WORKS, min(board.liberties(stone)))

    with Game(size=5, lineup="random", plugins=[greedy], use={"tactics": "greedy"}) as game:
        game.play("B1", "A1")
        assert [(GO.move_name(rated.move), rated.value) for rated in game["tactics"].advice] == [
            ("A2", 2.0)
        ]


def test_a_technique_is_named_by_what_the_move_does():
    board, marks = diagram(CONNECT_AND_DIE)
    assert technique_of(board, marks["t"], marks["a"]) is Technique.CONNECT_AND_DIE
    board, marks = diagram(SNAPBACK.replace("X Ot", ". Ot"))
    assert technique_of(board, marks["t"], marks["a"]) is Technique.THROW_IN


@pytest.mark.parametrize(("picture", "kind"), [(NET, "net"), (SNAPBACK, "snapback")])
def test_the_advice_names_the_technique(picture, kind):
    board, marks = diagram(picture)
    (rated,) = (each for each in result("tactics", board).advice if each.move == marks["a"])
    assert kind in [reason.kind for reason in rated.reasons if marks["t"] in reason.stones]


def test_a_double_atari_takes_one_of_two_chains_that_are_each_safe():
    board, marks = diagram(DOUBLE_ATARI)
    stones = marks["t"], marks["u"]
    assert not any(ask(Tactics.attack, board, stone).outcome for stone in stones)
    assert ask(Tactics.attack_either, board, *stones)[:2] == (Outcome.WORKS, marks["a"])
    assert ask(Tactics.combination_attack, board, BLACK).line
    assert ask(Tactics.defend_both, board, *stones).outcome == Outcome.WORKS
    assert ask(Tactics.defend_both, board.play(marks["a"]), *stones).outcome == Outcome.FAILS
    advice = {rated.move: rated.reasons for rated in result("tactics", board).advice}
    assert "double_atari" in [reason.kind for reason in advice[marks["a"]]]
    assert "guards" in effects("tactics", board.with_turn(WHITE), marks["a"])


def test_of_two_combinations_the_one_that_takes_more_is_chosen():
    board, marks = diagram(TWO_DOUBLE_ATARIS)
    assert ask(Tactics.combination_attack, board, BLACK).move == marks["b"]
    assert ask(Tactics.combination_attack, board.play(marks["b"], WHITE), BLACK).move == marks["a"]


def test_there_is_no_combination_against_strong_chains():
    board, marks = diagram(DOUBLE_ATARI)
    assert ask(Tactics.combination_attack, board.play(marks["a"], WHITE), BLACK).move == PASS


def test_a_played_move_is_explained_by_what_it_did():
    board, marks = diagram(NET)
    assert effects("tactics", board, marks["a"]) == {"captures"}
    assert effects("tactics", board.with_turn(WHITE), marks["a"]) == {"saves"}
    assert effects("tactics", board, PASS) == set()
    board, marks = diagram(COUNTER_CAPTURE)
    assert "takes" in effects("tactics", board, marks["b"])
    board, marks = diagram(DOUBLE_ATARI)
    assert "atari" in effects("tactics", board, marks["b"])
