import pytest
from gtp_client import Client

from moyo import Game, Stone, implements, module_type
from moyo.errors import ModuleFault, MoyoError
from moyo.games.go import Board, Connection, Semeai, parse_point

SETUP = "gogui-setup b A2 b B1 b E5 w C3 w G7"


@pytest.mark.parametrize(
    ("question", "refusal"),
    [
        ("owl_attack D4", "vertex must not be empty"),
        ("connect E5 C3", "vertices must have same color"),
        ("disconnect E5 C3", "vertices must have same color"),
        ("attack_either E5 C3", "vertices must have same color"),
        ("defend_both E5 C3", "vertices must have same color"),
        ("analyze_semeai E5 A2", "a capturing race is between a black stone and a white one"),
        ("owl_does_attack C3 E5", "move vertex must be empty"),
        ("owl_does_attack A1 A2", "illegal move: A1 is suicide"),
        ("owl_does_defend A1 C3", "illegal move: A1 is suicide"),
    ],
)
def test_bad_arguments_are_refused_and_are_no_fault(question, refusal, home):
    gtp = Client()
    gtp(SETUP)
    assert gtp.reply(question).startswith(f"? {refusal}")
    assert not home.exists()


def test_a_result_refuses_them_too():
    with Game(size=9, lineup="random") as game:
        game.play("E5", "C3")
        for other in (parse_point("E5"), parse_point("D4"), 9999):
            with pytest.raises(MoyoError) as refusal:
                game[Semeai].analyze_semeai(parse_point("E5"), other)
            assert not isinstance(refusal.value, ModuleFault)


def test_a_module_that_asks_badly_is_the_one_at_fault():
    @module_type(2000)
    class Careless:
        is_joined: bool

    @implements(Careless)
    def asker(board: Board, connection: Connection) -> Careless:
        return Careless(bool(connection.connect(*map(Stone, board.pieces())).outcome))

    with Game(size=9, lineup="random", plugins=[Careless, asker]) as game:
        game.play("E5", "C3")
        with pytest.raises(ModuleFault, match="careless=asker failed: vertices must have same"):
            game[Careless]


def test_a_point_in_no_eye_space_is_a_single_minus_one():
    assert Client()(f"{SETUP}; eval_eye E5") == "-1"


def test_the_other_commands_of_regression_files_are_known():
    gtp = Client()
    gtp(f"{SETUP}; increase_depths; trymove w D4; popgo; decrease_depths")
    assert gtp("gg_genmove black 1") == gtp("reg_genmove black")
