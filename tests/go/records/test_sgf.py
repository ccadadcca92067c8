import pytest
from hypothesis import given
from hypothesis import strategies as st

from moyo.errors import BadRecord, IllegalMove
from moyo.games.base import NOBODY, Edit, Result, Turn
from moyo.games.go import BLACK, EMPTY, GO, PASS, WHITE, parse_point
from moyo.games.go.records import parse_sgf, write_sgf
from moyo.games.go.rules import RULES
from moyo.games.record import Record, steps_of
from moyo.games.sgf import reading, syntax

A19, D16 = parse_point("A19"), parse_point("D16")


def game(text):
    (record,) = parse_sgf(text)
    return record


def steps(text):
    return steps_of(game(text).line())


def board(text):
    return GO.replay(game(text).setup, steps(text))


def test_two_points_mean_the_rectangle_between_them():
    rectangle = set(map(parse_point, ["D16", "E16", "D15", "E15", "D14", "E14"]))
    assert board("(;AB[dd:ef])").pieces().keys() == rectangle
    assert board("(;AB[ef:dd])").pieces().keys() == rectangle


def test_an_empty_move_and_tt_are_passes():
    assert steps("(;SZ[9];B[];W[tt])") == [Turn(BLACK, PASS), Turn(WHITE, PASS)]


@pytest.mark.parametrize(
    ("written", "komi"),
    [("375", 7.5), ("50", 0.5), ("650", 6.5), ("325", 6.5), ("3.75", 7.5), ("7.5", 7.5), ("0", 0)],
)
def test_only_foxs_komi_is_converted(written, komi):
    assert game(f"(;AP[GNU Go:3.8]KM[{written}]AP[foxwq])").setup.komi == komi
    assert game(f"(;AP[CGoban:3]KM[{written}])").setup.komi == float(written)


def test_missing_terms_are_assumed_and_listed():
    record = game("(;KM[])")
    assert (record.setup, record.assumed) == (GO.setup(), ("rules", "komi"))
    assert game("(;RU[Japanese])").setup.komi == 6.5
    assert game("(;RU[AGA]KM[0])").assumed == ()


@pytest.mark.parametrize(
    ("written", "rules"),
    [
        ("Tromp/Taylor", "tromp-taylor"),
        ("NZ", "new-zealand"),
        ("Japanese rules", "japanese"),
        ("中国", "chinese"),
        ("koSIMPLEscoreTERRITORYtaxSEKIsui0", "japanese"),
        ("koPOSITIONALscoreAREAtaxNONEsui1", "tromp-taylor"),
        ("koSITUATIONALscoreAREAtaxNONEsui0whbN-1", "aga"),
    ],
)
def test_rules_are_known_by_their_usual_spellings(written, rules):
    record = game(f"(;RU[{written}]KM[6,5])")
    assert (record.setup.rules, record.setup.komi, record.assumed) == (rules, 6.5, ())


def test_unreadable_terms_are_noticed_once_for_a_file(caplog):
    records = list(parse_sgf("(;RU[Tibetan]KM[some])" * 3))
    assert records[2].assumed == ("rules", "komi")
    assert caplog.messages == [
        "game 1: the rules 'Tibetan' are unknown; assuming chinese rules",
        "game 1: the komi 'some' is not a number; assuming 7.5",
    ]


@pytest.mark.parametrize(
    ("text", "side"),
    [
        ("(;HA[2]AB[dd][pp])", WHITE),
        ("(;HA[2];AB[dd][pp];W[aa])", WHITE),
        ("(;HA[2]AB[dd][pp]PL[B])", BLACK),
        ("(;AB[dd][pp];B[aa])", BLACK),
        ("(;AB[dd]AW[pp])", BLACK),
        ("(;AB[dd]AW[pp](;W[aa])(;B[aa]))", WHITE),
        ("(;W[aa])", WHITE),
        ("(;PL[2])", WHITE),
    ],
)
def test_the_first_turn_goes_by_pl_the_first_move_or_the_handicap(text, side):
    record = game(text)
    assert GO.replay(record.setup, [node.step for node in record.line(0)]).to_move == side


def test_setup_and_a_move_become_two_nodes():
    *_, setup, move = game("(;;B[aa];W[dd]AE[aa]C[both])").line()
    assert setup.step == Edit(((A19, EMPTY),))
    assert (move.step, move.comment) == (Turn(WHITE, D16), "both")


def test_one_colour_may_move_twice():
    assert steps("(;B[aa];B[dd])") == [Turn(BLACK, A19), Turn(BLACK, D16)]


def test_an_illegal_move_is_named():
    with pytest.raises(IllegalMove, match=r"move 2 \(White\) is illegal: A19 is occupied"):
        board("(;B[aa];W[aa])")


def test_prose_around_the_games_and_a_soft_line_break_are_passed_over():
    text = "Hello (see below) (;-)\r\n(;C[one \\\r\nline\r\ntwo])\nand (;C[a\\]b\\\\]) bye :)"
    assert [record.root.comment for record in parse_sgf(text)] == ["one line\ntwo", "a]b\\"]


def test_games_are_parsed_only_when_asked_for():
    games = parse_sgf("(;PB[first])\n(;B[aa")
    assert next(games).players[0] == "first"
    with pytest.raises(BadRecord, match="game 2: line 2: the file is truncated"):
        next(games)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("just words", "no game found"),
        ("(;GM[2];B[aa])", r"game 1: GM\[2\] is not a game of Go"),
        ("(;SZ[21])", "unacceptable size '21'"),
        ("(;SZ[9];B[aa];W[jj])", r"move 2, 'W\[jj\]', is off the 9x9 board"),
        ("(;(;B[aa])(;B[zz]))", "move 1 of a variation"),
        ("(;SZ[9]AB[aa:jj])", "the setup before move 1"),
        ("(;B[aa])\n;W[bb])", "line 2: a move stands outside"),
        ("(;C[a [1k]: hi])", "expected a property, but found ': hi"),
        ("(;HA[many])", "not a number of handicap stones"),
        ("(;KM[99999])", "komi must be between"),
        ("(;PL[X])", "names no colour"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadRecord, match=cause):
        list(parse_sgf(text))


def test_a_game_cut_short_anywhere_is_refused():
    text = "(;GM[1]AB[aa][bb]C[a\\]b]\n;W[cc](;B[dd]BL[5])(;B[]))"
    for end in range(1, len(text)):
        with pytest.raises(BadRecord, match="truncated"):
            list(parse_sgf(text + text[:end]))


def test_a_lone_position_may_lack_its_last_bracket(caplog):
    assert steps("(;AB[aa]PL[W]\n") == [Edit(((A19, BLACK),), WHITE)]
    assert "no closing bracket" in caplog.text


@given(st.lists(st.sampled_from([*"();[]\\: ", "B", "AB", "SZ", "BL", "OB", "PL", "aa", "9", "C"])))
def test_any_text_is_a_record_or_a_refusal(pieces):
    try:
        records = list(parse_sgf("(;" + "".join(pieces) + ")"))
    except BadRecord:
        return
    assert all(game(write_sgf(record)).setup == record.setup for record in records)


def test_games_beyond_the_limits_are_refused(monkeypatch):
    monkeypatch.setattr(syntax, "MOST_NODES", 500)
    monkeypatch.setattr(reading, "MOST_NODES", 500)
    for body in (";B[]" * 500, "()" * 2000, ";AB[aa:ss]" * 2, "TR" + "[aa]" * 5001):
        with pytest.raises(BadRecord, match="more than"):
            game(f"(;{body})")


def test_depth_needs_no_recursion():
    depth = 100_000
    assert len(game("(;" + "(;B[]" * depth + ")" * (depth + 1)).line()) == depth + 1
    forks = write_sgf(game("(;" + "(;B[]" * 5000 + ")(;W[])" * 5000 + ")"))
    assert forks.count("(") == 10_001


@pytest.mark.parametrize("rules", RULES)
def test_a_record_is_the_same_after_writing(rules):
    record = Record(GO.setup("19x18", rules, -0.5, 2), players=("黑", "W]x"))
    record.root.extras["XX"] = ["private", ""]
    start = record.root.add(Edit(((D16, BLACK), (parse_point("A1"), BLACK)), WHITE))
    start.add(Turn(WHITE, PASS), "main").time_left = (12.5, 3)
    start.add(Turn(WHITE, parse_point("T18"))).add(None, "a note").add(Edit(((D16, EMPTY),)))
    text = write_sgf(record)
    assert "CA[UTF-8]" in text and ";W[]WL[12.5]OW[3]" in text
    again = game(text)
    assert (again.setup, again.players, again.assumed) == (record.setup, record.players, ())
    for old, new in zip(record.root.walk(), again.root.walk(), strict=True):
        for field in ("step", "comment", "time_left", "extras"):
            assert getattr(old, field) == getattr(new, field)


@pytest.mark.parametrize(
    "result",
    [
        Result(BLACK, 3.5),
        Result(WHITE),
        Result(NOBODY, 0.0),
        Result(NOBODY, how="repetition"),
        *(Result(WHITE, how=how) for how in ("resignation", "time", "forfeit")),
    ],
)
def test_a_result_is_the_same_after_writing(result):
    assert game(write_sgf(Record(GO.setup(), result=result))).result == result


def test_a_result_in_prose_is_kept_as_it_is():
    record = game("(;RE[adjourned])")
    assert record.result is None and "RE[adjourned]" in write_sgf(record)


@given(st.lists(st.sampled_from(["]", "\\", "\n", ";B[aa]", ")", "(;", "é", "CA[GBK]", ":"])))
def test_text_stays_text(pieces):
    record, text = Record(GO.setup()), "".join(pieces)
    record.root.comment, record.root.extras["GC"] = text, [text]
    root = game(write_sgf(record)).root
    assert (root.comment, root.extras, root.children) == (text, {"GC": [text]}, [])


@pytest.mark.parametrize("name", ["B", "X];B[aa"])
def test_an_extra_property_cannot_add_a_move(name):
    record = Record(GO.setup())
    record.root.extras[name] = ["aa"]
    with pytest.raises(BadRecord, match="cannot write"):
        write_sgf(record)
