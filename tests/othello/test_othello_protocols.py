import io
import shlex
import shutil
import sys
from contextlib import closing

import pytest
from othello_boards import WIPEOUT, WITH_PASS, drawn, played

from moyo import Budget, Candidate, Choice, Game, MoyoError, implements
from moyo.blackboard.hooks import Connection
from moyo.games.othello import OTHELLO, Board, parse_square
from moyo.play.referee import Referee
from moyo.protocols.gtp.engine import open_session
from moyo.protocols.gtp.player import GtpPlayer
from moyo.protocols.nboard.engine import serve
from moyo.protocols.nboard.player import NBoardPlayer

START = "(;GM[Othello]TI[{}]BO[8 " + "-" * 27 + "O*" + "-" * 6 + "*O" + "-" * 27 + " *]{};)"


@implements(Choice)
def telling(board: Board, budget: Budget, depth: int = 0) -> Choice:
    """Its score is the time that it was given. At depth 60 it thinks until it is stopped."""
    while depth == 60 and not budget.spent():
        budget.watcher.stop.wait(0.01)
    seconds = budget.effort.seconds or 0.0
    lines = tuple(Candidate(move, 1, 0.5, seconds) for move in board.legal_moves())
    return Choice(lines[0].move, lines, 0.5, seconds, depth=depth)


def new_game():
    return Game("othello", use={"move": telling, "evaluator": None, "endgame": None}, threads=1)


@pytest.fixture
def gtp():
    with new_game() as game:
        session = open_session(game)

        def send(*lines):
            return [session.answer(line.split()[0], line.split()[1:]) for line in lines][-1]

        send.game = game
        yield send


def commands_for(transcript):
    steps = played(transcript).steps()
    return [f"play {'bw'[side - 1]} {OTHELLO.move_name(move).upper()}" for side, move in steps]


def nboard(*lines):
    sink = io.BytesIO()
    with new_game() as game:
        serve(game, Connection(io.BytesIO("\r\n".join(lines).encode()), sink))
    return sink.getvalue().decode().splitlines()


def test_gtp_names_its_game(gtp):
    assert gtp("set_game Othello", "set_game Reversi", "boardsize 8", "list_games") == "Othello"
    for refused in ("set_game Go", "boardsize 9", "play w f5", "play b pass", "final_score"):
        with pytest.raises(MoyoError):
            gtp(refused)


def test_gtp_takes_back_an_unsent_pass_with_its_move_and_a_sent_one_alone(gtp):
    gtp(*commands_for(WITH_PASS), "play w e3")
    assert gtp.game.position == played(WITH_PASS + "e3")
    gtp("undo")
    assert gtp.game.position == played(WITH_PASS)
    assert gtp("genmove b") == "pass"
    assert gtp("genmove w", "undo", "undo", "genmove w") == "e3"
    gtp("undo", "undo")
    assert gtp.game.position == played(WITH_PASS[:-2])


def test_gtp_leaves_no_pass_behind_an_illegal_move(gtp):
    gtp(*commands_for(WITH_PASS))
    with pytest.raises(MoyoError, match="illegal move"):
        gtp("play w h8")
    assert gtp.game.position == played(WITH_PASS)


def test_gtp_passes_and_scores_once_the_game_is_over(gtp):
    assert gtp(*commands_for(WIPEOUT), "genmove w") == gtp("play w pass", "genmove b") == "pass"
    assert gtp("final_score") == "B+64"


def test_nboard_goes_without_moving_and_ignores_what_it_does_not_know():
    game = "set game " + START.format("0", "B[F5]")
    said = nboard("nboard 2", "set depth 4", "set contempt 0", "what", game, "go", "go", "learn")
    assert said[0] == "set myname Moyo"
    assert [line[:6] for line in said if line.startswith("===")] == ["=== F4"] * 2
    assert said[-1] == "learned"


def test_nboard_spends_by_the_clock_in_the_game_and_in_later_moves():
    def seconds(*lines):
        return float(nboard(*lines, "go")[-1].split("/")[1])

    game = "set game " + START.format("1:00", "B[F5//40]W[D6//1]")
    assert seconds(game, "move C3//19", "move D3") < 0.1 < seconds(game) < 2
    assert seconds(game, "move C3") > 2 * seconds(game)


def test_nboard_hints_as_many_moves_as_are_asked_for():
    said = nboard("set depth 5", "hint 3")
    assert [line for line in said if line.startswith("search")] == [
        f"search {move} 0.00 0 5" for move in ("D3", "C4", "F5")
    ]


def test_a_ping_stops_the_search_before_it():
    assert nboard("set depth 60", "hint 1", "ping 7")[-2:] == ["status", "pong 7"]


def test_nboard_analyses_every_position_and_takes_passes_sent_or_not():
    moves = [f"move {WITH_PASS[at : at + 2]}" for at in range(0, len(WITH_PASS), 2)]
    for passing in ([], ["move PA"]):
        said = nboard(*moves, *passing, "move E3/1.0/2", "analyze")
        assert [int(line.split()[1]) for line in said[1:-1]] == [*range(10, -1, -1)]
        assert said[-3:-1] == ["analysis 1 -1.00", "analysis 0 1.00"]  # as Black sees it


def test_nboard_reports_a_bad_command_and_keeps_its_game():
    said = nboard("move F5", "move A1", "set game (;GM[Othello]B[A1];)", "set depth x", "go")
    assert [" failed: " in line for line in said[:3]] == [True] * 3
    assert said[-1].startswith("=== F4")


# Unless its depth is 1, it never decides, and gives up when it is stopped.
STUBBORN = """
import sys
depth = None
for line in sys.stdin:
    words = line.split()
    if words[:2] == ["set", "depth"]:
        depth = words[2]
    if words[:2] == ["set", "game"]:
        open(sys.argv[1], "w").write(line)
    if words == ["go"]:
        print("=== f5 -1.00 0.0" if depth == "1" else "search C4d3 0.5 0 9", flush=True)
    if words == ["quit"]:
        break
    if words[0] == "ping":
        print("pong", words[1], flush=True)
"""


@pytest.mark.parametrize(("depth", "move"), [("", "c4"), ("depth=1 ", "f5")])
def test_an_outside_nboard_engine_is_held_to_a_time_or_a_depth(tmp_path, depth, move):
    command = shlex.join([sys.executable, "-c", STUBBORN, str(told := tmp_path / "told.ggf")])
    board = drawn("X O O . X O").play(parse_square("d1"))
    board = board.play(board.forced_move or board.legal_moves()[0])
    with closing(NBoardPlayer(OTHELLO, depth + command)) as player:
        player.set_pace(0.05, 10)
        assert player.choose(board, {}, False) == parse_square(move)
    (record,) = OTHELLO.read(told)
    assert OTHELLO.glance(record, None)[0].letters() == board.letters()


def test_grhino_follows_passes_takebacks_and_setups():
    if not (rhino := shutil.which("gtp-rhino") or shutil.which("gtp-rhino", path="/usr/games")):
        pytest.skip("GRhino is not installed")
    with new_game() as game, closing(GtpPlayer(OTHELLO, f"{rhino} -l 1")) as player:
        game.play(*(step.move for step in played(WITH_PASS).steps()))
        result = Referee(game.tree, {1: player, 2: player}).play_out()
        assert game.position.over
        assert player.final_score(game.position).winner == result.winner
        for board in (*game.position.previous.history(), drawn("X O O . O")):
            assert player.choose(board, {}, False) in board.legal_moves()
