import pytest
from othello_boards import WIPEOUT, WITH_PASS, drawn, played

from commands import moyo
from moyo import Game, MoyoError
from moyo.errors import IllegalMove
from moyo.games.base import Result
from moyo.games.game_type import GameType
from moyo.games.othello import BLACK, OTHELLO, PASS, WHITE, parse_square


def test_a_move_flips_every_enclosed_line_and_no_other():
    board = drawn("""
        X . X . .
        . O O . .
        X O . O .
        . . O . .
        . . O . .
    """)
    assert board.flips(parse_square("c3")) == tuple(map(parse_square, ("b2", "c2", "b3")))


@pytest.mark.parametrize(
    ("move", "why"), [("d4", "is occupied"), ("a1", "flips no disc"), ("pass", "only when")]
)
def test_an_illegal_move_is_refused_with_its_reason(move, why):
    with pytest.raises(IllegalMove, match=why):
        played("").play(parse_square(move))


def test_a_side_with_no_move_must_pass():
    board = played(WITH_PASS)
    assert (board.to_move, board.legal_moves(), board.over) == (BLACK, [PASS], False)
    assert board.play(PASS).to_move == WHITE


def test_a_script_may_leave_a_forced_pass_out():
    with Game("othello", lineup="random") as game:
        game.play(*(step.move for step in played(WITH_PASS).steps()), "e3")
        assert game.position == played(WITH_PASS + "e3")


def test_the_winner_gets_the_empty_squares():
    board = played(WIPEOUT)
    assert (board.legal_moves(), board.result()) == ([], Result(BLACK, 64))
    assert OTHELLO.verdict(board.result()) == "Black wins by 64 discs, 64-0."


def test_perft_gives_the_published_count_on_its_last_line():
    assert moyo("perft", 9, "--game", "othello").out.split()[-1] == "3005288"


def test_the_perft_of_any_game_agrees_with_the_kernel_over_passes_and_endings():
    for board in (played(WITH_PASS[:-2]), played(WIPEOUT[:-4])):
        assert GameType.perft(OTHELLO, board, 4) == OTHELLO.perft(board, 4)


@pytest.mark.parametrize("terms", [{"size": 10}, {"komi": 6.5}, {"handicap": 2}, {"rules": "aga"}])
def test_the_terms_of_other_games_are_refused(terms):
    with pytest.raises(MoyoError):
        Game("othello", **terms)


def test_the_terminal_passes_for_a_person_and_takes_the_pass_back(tmp_path):
    record, file = tmp_path / "game.txt", tmp_path / "game.moyo"
    record.write_text(WITH_PASS[:-2])
    people = ("--black", "person", "--white", "person", "--lineup", "random")
    ran = moyo("play", record, "--file", file, *people, typed=f"play\n{WITH_PASS[-2:]}\nundo\n")
    assert "Black has no move, and passes." in ran.out
    with Game(file=file) as game:
        assert game.position == played(WITH_PASS[:-2])


def test_a_beginner_gets_a_hint_at_full_strength(tmp_path):
    def hint(level):
        options = (
            "--level",
            level,
            "--visits",
            3000,
            "--seed",
            1,
            "--file",
            tmp_path / f"{level}.moyo",
        )
        said = moyo("play", "--game", "othello", *options, typed="hint\n").out
        return said.partition("Best:")[2].partition("Saved")[0]

    assert hint(1) == hint(10) != ""


def test_a_finished_game_is_analysed_without_a_move():
    with Game("othello", lineup="random", use={"evaluator": None, "endgame": None}) as game:
        game.play(*(step.move for step in played(WIPEOUT).steps()))
        assert {"mobility", "move"} & game.analyse().findings.keys() == {"mobility"}
        with pytest.raises(MoyoError, match="game is over"):
            game.hint()
