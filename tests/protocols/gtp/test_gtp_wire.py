import pytest
from gtp_client import PLUGIN, Client
from hypothesis import given
from hypothesis import strategies as st

from moyo.protocols.gtp.wire import reply
from moyo.protocols.streams import LONGEST_LINE


def test_ids_are_echoed_and_comments_blank_lines_and_carriage_returns_ignored():
    requests = (
        b"\xef\xbb\xbf7 name\r\n\r\n# nothing\n \t\n8\tplay\tBLACK d4 # here\r\n9 nonsense\n10"
    )
    assert (
        Client().raw(requests) == "=7 Moyo\n\n=8 \n\n?9 unknown command\n\n?10 unknown command\n\n"
    )


def test_a_reply_never_holds_an_empty_line():
    assert reply("3", "a\n\n \r\nb\n\n") == "=3 a\nb\n\n"


def test_nothing_is_answered_after_quit():
    assert Client().raw(b"quit\nname\n") == "= \n\n"


def test_a_line_beyond_the_limit_is_refused_once_and_a_long_comment_is_not():
    long = b"x" * 3 * LONGEST_LINE
    replies = Client().raw(b"1 play " + long + b"\n2 name #" + long + b"\n").split("\n\n")
    assert replies == ["?1 the line is longer than 65,536 bytes", "=2 Moyo", ""]


@given(st.binary(max_size=40))
def test_any_bytes_leave_the_engine_answering(junk):
    assert Client().raw(junk + b"\nplay b " + junk + b"\n5 name\n").endswith("=5 Moyo\n\n")


@pytest.mark.parametrize("words", ["", "b", "x y", "-1", "nan", "1e999 1 1", "b z99", "b a1 a1 a1"])
def test_no_command_breaks_on_odd_arguments(words, tmp_path):
    gtp = Client()
    gtp.session.folder = tmp_path
    names = [name for name in gtp("list_commands").split() if name != "quit"]
    for name in names:
        answer = gtp.reply(f"{name} {words}")
        assert "internal error" not in answer
        assert "unknown command" not in answer


@pytest.mark.parametrize(
    ("request_", "error"),
    [
        ("play w D4", "illegal move"),
        ("play w T19", "illegal move"),
        ("gogui-play_sequence w E5 b E5", "illegal move"),
        ("boardsize 25", "unacceptable size"),
        ("rectangular_boardsize 9 1", "unacceptable size"),
        ("gg-undo 2", "cannot undo"),
        ("fixed_handicap 2", "board not empty"),
        ("popgo", "there is no move of trymove to take back"),
        ("komi nan", "komi must be between -1000 and 1000, not nan"),
        ("play w", "syntax error: play takes COLOUR VERTEX"),
    ],
)
def test_a_refusal_has_its_exact_text_and_changes_nothing(request_, error):
    gtp = Client()
    gtp("play b D4")
    before = gtp.game.position
    assert gtp.reply(request_) == f"? {error}"
    assert gtp.game.position == before
    assert gtp.game.variations() == []


def test_a_strangers_question_is_a_command_if_it_is_answered():
    gtp = Client(plugins=[PLUGIN])
    assert gtp("play b A1; liberty_count a1") == "2"
    assert gtp("trymove w A2; liberty_count a1") == "1"
    assert gtp.reply("liberty_count E5").startswith("? vertex must not be empty")
    assert gtp("known_command never_answered") == "false"
    assert gtp("moyo-use corner none; known_command liberty_count") == "false"


def test_a_controller_cannot_start_a_program(tmp_path):
    assert (
        Client().reply(f"moyo-use move gtp:touch {tmp_path}/started").startswith("? unknown impl")
    )


def test_gogui_is_offered_each_drawing_and_question():
    gtp = Client(plugins=[PLUGIN])
    offered = gtp("gogui-analyze_commands").splitlines()
    assert "gfx/Corner/moyo-draw corner" in offered
    assert "string/Liberty count/liberty_count %p" in offered
    assert gtp("moyo-draw corner").splitlines() == [
        "INFLUENCE A1 0.50",
        "LABEL A1 x",
        "MARK A1",
        "VAR b A1 w pass",
        "TEXT a b",
    ]


def test_gomill_gets_the_settings_and_the_reasons_for_a_move():
    gtp = Client(plugins=[PLUGIN], seed=42)
    assert (
        gtp("moyo-use move thinker; moyo-set move.patient false; gomill-genmove_ex b claim") == "A1"
    )
    assert gtp("gomill-explain_last_move").splitlines()[-2:] == [
        "corner: takes the corner",
        "choice 1 of the search: win rate 100%, lead +2.5, expecting A1 pass",
    ]
    assert {"move=thinker", "move.patient=false", "42"} <= set(
        gtp("gomill-describe_engine").split()
    )
    assert "choose from" in gtp.reply("moyo-use move nobody")


def test_a_module_fault_is_a_failure_reply_and_the_engine_lives_on():
    gtp = Client(plugins=[PLUGIN], use={"move": "broken"})
    answer = gtp.reply("genmove b")
    assert answer.startswith("? module move=broken raised ZeroDivisionError")
    assert "\n" not in answer
    assert gtp.game.position.move_number == 0
    assert gtp("moyo-use move random; genmove b; list_stones b")


def test_gogui_is_offered_the_reasons_for_a_move_in_words_and_on_the_board():
    gtp = Client()
    assert "gfx/Show why this move/moyo-draw_why %p" in gtp("gogui-analyze_commands").splitlines()
    gtp("play b D5; play w E5; play b F5; play w A1; play b E6; play w J9")
    assert "the stone at E5" in (words := gtp("moyo-why E4"))
    assert {"CIRCLE E4", "TRIANGLE"} <= {
        *(gfx := gtp("moyo-draw_why E4")).splitlines(),
        *gfx.split(),
    }
    assert gtp("play b E4; moyo-why") == words
