from itertools import chain

import pytest

from moyo import MoyoError
from moyo.games.base import Turn
from moyo.games.go import BLACK, GO, WHITE, parse_point
from moyo.lab.comparison import records
from moyo.lab.comparison.cases import BEST_MOVE, FINAL_SCORE, WHOLE_RESULT, Case
from moyo.lab.comparison.records import Use
from moyo.lab.comparison.suites import read_suites, select

GAME = "(;SZ[9]KM[6.5]RE[W+2];B[aa];W[bb];B[cc];W[dd])"


@pytest.fixture
def read(tmp_path):
    def read(name, text, question=BEST_MOVE, per_game=None):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return list(chain(*read_suites(GO, [tmp_path / name], Use(question, per_game, 0))))

    return read


def chosen(cases, limit=None, sample=None, seed=0):
    return select(([case] for case in cases), lambda case: "", limit, sample, seed)


@pytest.mark.parametrize(
    ("line", "right", "wrong"),
    [
        ("#? [1 (A1|B2)]*", ["1 A1", "1 b2"], ["1 A19", "0"]),
        ("#? [1 T15|O13]", ["1 T15", "1 O13"], ["1 O1", "0"]),
        ("#? [A1|B2]", ["A1", "B2"], ["A19"]),
        ("#? [!A19|C19]", ["B19"], ["A19", "C19"]),
        ("#? [undecided", ["undecided"], ["alive"]),
        (r"  #?[W\+4.5 .*]* # a remark", ["W+4.5 more"], ["B+4.5 more"]),
    ],
)
def test_an_answer_is_a_pattern_as_gnu_go_reads_it(read, line, right, wrong):
    [case] = read("a.tst", f"1 attack A1\n{line}\n")
    assert [case.expected.accepts(answer) for answer in right] == [True] * len(right)
    assert not any(map(case.expected.accepts, wrong))


def test_unnumbered_lines_set_the_position(read, tmp_path):
    (tmp_path / "g.sgf").write_text("(;SZ[9];B[aa];W[bb];B[cc])")
    text = """\ufeff# caf\xe9\r
        loadsgf g.sgf 3\r
        increase_depths
        trymove W E5
        7 defend A9
        popgo
        decrease_depths
        undo
        black D4
        7 gg_genmove white 3 #? [pass]
        boardsize 5
        9 final_score
    """
    first, second, third = read("A.TST", text)
    assert [first.name, second.name, third.name] == ["A.TST:7", "A.TST:7#2", "A.TST:9"]
    assert (second.question, second.expected.text, third.expected) == (
        "reg_genmove white",
        "pass",
        None,
    )
    assert second.line().steps == (Turn(BLACK, parse_point("A9")), Turn(BLACK, parse_point("D4")))
    assert first.line().steps[-1] == Turn(WHITE, parse_point("E5"))
    assert (first.line()[2:4], second.line()[2:4]) == ((1, 1), (0, 0))
    assert third.line().setup[1:5] == (5, 5, "japanese", 5.5)


def test_a_position_that_cannot_be_set_up_skips_only_its_own_cases(read):
    text = "loadsgf lost.sgf\n1 attack A1\nboardsize 9\n2 attack A1\ngenmove b\n3 attack A1"
    cases, skipped = chosen(read("a.tst", text))
    assert [case.name for case in cases] == ["a.tst:2"]
    assert "lost.sgf" in skipped[0].reason
    assert skipped[1] == ("a.tst:3", "genmove: the position after it depends on the engine")


def test_a_suite_cannot_write_a_file(read, tmp_path, caplog):
    chosen(read("a.tst", "printsgf out.sgf\n1 final_score"))
    assert not (tmp_path / "out.sgf").exists()
    assert "ignoring its unnumbered 'printsgf'" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("1 attack A1\n#? [(]", "line 2: bad answer"),
        ("play b A1\n#? [1]", "line 2: bad answer: it follows no numbered question"),
        ("1 attack A1\n#? 1", "line 2: bad answer: write"),
        ("# nothing", "has no question"),
    ],
)
def test_a_bad_suite_is_refused_with_its_cause(read, content, message):
    with pytest.raises(MoyoError, match=message):
        read("a.tst", content)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_suite_is_read_in_any_encoding(read, encoding):
    text = "# Déjà vu… once more\r\n1 final_score\r\n#? [0]\r\n"
    [case] = read("a.tst", text.encode(encoding))
    assert (case.question, case.expected.text) == ("final_score", "0")


def test_a_problem_expects_its_first_moves_that_are_marked_right(read):
    start = "(;SZ[9]AB[ab]AW[bb]PL[W]"
    marked, deep, plain = read(
        "p.sgf",
        f"{start}(;W[ac]C[Incorrect])(;W[aa]C[Correct])(;W[ba]C[correct!]))"
        f"{start}(;W[ac]C[The upper right dies])(;W[aa];B[ba];W[ca]C[Well done. RIGHT]))"
        f"{start};W[ac];B[aa])",
    )
    assert [case.expected.text for case in (marked, deep, plain)] == ["A9|B9", "A9", "A7"]
    assert marked.question == "best_move white"
    assert len(GO.replay(*marked.line()[:2]).pieces()) == 2


def test_a_game_gives_each_move_to_predict_or_each_position_to_compare(read):
    cases = read("g.sgf", GAME + "(;SZ[9]HA[2]AB[cc][gg];W[aa])")
    assert [case.expected.text for case in cases] == ["A9", "B8", "C7", "D6", "A9"]
    assert (cases[2].name, len(cases[2].line().steps)) == ("g.sgf:1:3", 2)
    assert [case.expected for case in read("g.sgf", GAME, WHOLE_RESULT, per_game=2)] == [None] * 2


def test_a_counted_game_expects_its_margin_and_a_resigned_one_is_skipped(read):
    [case], [skipped] = chosen(read("g.sgf", GAME + GAME.replace("W+2", "W+R"), FINAL_SCORE))
    assert [case.expected.accepts(x) for x in ("W+2", "W+2.0", "W+2.5", "B+2")] == [1, 1, 0, 0]
    assert skipped == ("g.sgf:2", "the game was not counted")


def test_a_sample_is_even_repeatable_and_in_order(read):
    cases = read("g.sgf", GAME * 5)
    draws = [[cases.index(x) for x in chosen(cases, None, 5, seed)[0]] for seed in range(400)]
    assert all(draw == sorted(set(draw)) and len(draw) == 5 for draw in draws)
    assert all(70 < sum(number in draw for draw in draws) < 130 for number in range(20))
    assert chosen(cases, None, 5, 3)[0] == [cases[number] for number in draws[3]]
    assert chosen(cases, limit=3)[0] == cases[:3]


def test_a_sample_of_a_collection_makes_few_of_its_cases(read, tmp_path, monkeypatch):
    game = "(;SZ[9]RE[W+2]" + ";B[];W[]" * 100 + ")"
    expected, made = chosen(read("g.sgf", game * 5), 900, 7)[0], []
    monkeypatch.setattr(records, "Case", lambda *fields: made.append(1) or Case(*fields))
    batches = read_suites(GO, [tmp_path / "g.sgf"], Use(BEST_MOVE, None, 0))
    cases, _ = select(batches, lambda case: "", 900, 7, 0)
    assert [case.name for case in cases] == [case.name for case in expected]
    assert len(made) == 5 + 7


def test_a_folders_records_are_suites_unless_they_serve_its_questions(tmp_path):
    for name, text in [("r/a.tst", "1 final_score"), ("r/games/x.sgf", GAME), ("p/y.SGF", GAME)]:
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    cases = chain(*read_suites(GO, [tmp_path, tmp_path / "r"], Use(FINAL_SCORE, None, 0)))
    assert [case.name for case in cases] == ["p/y.SGF:1", "a.tst:1"]


def test_every_position_of_the_built_in_suite_can_be_set_up():
    cases, skipped = chosen(chain(*read_suites(GO, ["basics"], Use(BEST_MOVE, None, 0))))
    assert (len(cases), skipped) == (GO.suites()["basics"].read_text().count("\n#? "), [])
