import json
import lzma
import random
import struct

import pytest
from othello_boards import WIPEOUT, WITH_PASS, played

from commands import moyo
from moyo import Game, Lineup, MoyoError
from moyo.errors import BadRecord
from moyo.games.base import Result, Turn
from moyo.games.othello import BLACK, OTHELLO, PASS, WHITE, parse_square
from moyo.games.othello.records.trees import lead_at, scored_moves
from moyo.play.tree import record_of
from moyo.play.which_game import which_game

GAME = WITH_PASS + "e3"
BOARD = "-" * 27 + "O*" + "-" * 6 + "*O" + "-" * 27
PROBLEM = "OX" + "-" * 6 + "X" + "-" * 54 + "X O; C1:+12; A3:-2;"


@pytest.fixture
def read(tmp_path):
    def read(content, name="game.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(OTHELLO.read(path))

    return read


def end_of(record):
    return OTHELLO.replay(record.setup, record.steps())


@pytest.mark.parametrize(
    "text",
    [
        GAME,
        GAME.upper() + "\r\n",
        "d3 c3 b3 b2 f5 a3 a1 c1 pass e3",
        "D3C3B3B2F5A3A1C1PAE3",
        "d3c3b3b2f5a3a1c1--e3",
        "d3-c3-b3-b2-f5-a3-a1-c1-e3",
        "1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1 5. -- e3",
        "1.d3c3 2.b3b2 3.f5a3 4.a1c1 pa5.e3",
        "1. d3 c3\n2. b3 b2\n3. f5 a3\n4. a1 c1\n5. e3\n",
        f"My games\n# from a1 to h8\n\n{GAME}  # e3 is new\n",
        f"name\tmoves\nShort one\t{GAME}\n",
        '[Black "A"]\n\n1. D3 C3 2. B3 {odd} B2 3. F5 A3 4. A1 C1 5. E3 *',
        f"1 (;GM[Othello]BO[8 {BOARD} *]B[d3]W[C3]B[b3]W[b2]B[f5]W[a3]B[a1]W[c1]B[PA]W[e3];)",
        "(;GM[2];B[dc];W[cc];B[bc];W[bb];B[fe];W[ac];B[aa];W[ca];W[ec])",
    ],
)
def test_a_game_is_the_same_however_it_is_written(read, text):
    (record,) = read(text)
    assert end_of(record) == played(GAME)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("f5d6i3c4", "line 1: expected a square from a1 to h8, but found 'i3c4'"),
        ("f5d6\nf5 d6 c9 d3", "line 2: expected a square"),
        ("f5pa\N{LATIN SMALL LETTER LONG S}s", "expected a square"),
        ("f5d6c", "expected a square"),
        ("-" * 30 + "XO" + "-" * 31 + " X;", "64 squares"),
        (f"(;GM[Othello]BO[8 {BOARD} *]B[F5]W[D", "truncated"),
        ("(;GM[Othello]BO[10 ---- *];)", "8x8"),
        (f"(;GM[Othello]TY[8a]BO[8 {BOARD} *];)", "anti-Othello"),
        ('[Event "Chess"]\n1. Nf3 d5', "expected a move of Othello"),
        ("(;GM[1];B[dd])", "not a game of Othello"),
        ("Nothing here.", "no game found"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(read, text, cause):
    with pytest.raises(BadRecord, match=cause):
        read(text)


def test_an_illegal_game_stops_no_other(tmp_path):
    (path := tmp_path / "games.txt").write_text(f"f5d6a1\nf5pad6\nf9 d6 c3\n{WIPEOUT}\n")
    ran = moyo("show", path, "--json")
    assert "game 1: move 3 (Black) is illegal: a1 flips no disc" in ran.err
    assert "game 2: move 2 (White) is illegal" in ran.err
    assert "game 3: line 3: a transcript cannot start with 'f9 d6 c3'" in ran.err
    assert (ran.code, json.loads(ran.out)["score"]) == (2, "64-0")


def test_a_listing_gives_its_scores_and_year(tmp_path):
    (path := tmp_path / "games.txt.xz").write_bytes(lzma.compress(f"{GAME} 20 31 1999\n".encode()))
    shown = json.loads(moyo("show", path, "--json").out)
    assert (shown["moves"], shown["passes"], shown["transcript"]) == (9, 1, GAME)
    assert (shown["result"], shown["perfect_score"], shown["date"]) == ("W+24", 31, "1999")
    assert shown["position"] == OTHELLO.position_text(played(GAME))


def test_a_position_stands_before_its_scored_moves(read):
    (record,) = read(PROBLEM, "problems.obf")
    assert OTHELLO.position_text(end_of(record)) == PROBLEM.partition(";")[0]
    assert scored_moves(record.current) == {parse_square("c1"): 12, parse_square("a3"): -2}
    assert OTHELLO.writers()[".obf"](record).strip() == PROBLEM


def test_ggf_keeps_evaluations_times_and_comments(read):
    header = f"(;GM[Othello]PB[A]PW[B]RE[-64.000:r]TI[5:00/0:02]TY[8]BO[8 {BOARD} *]"
    text = header + "B[F5/1.50/10]CO[Usual]W[D6/-0.25/2.5];)"
    (record,) = read(text)
    _, first, second = record.line()
    assert (record.players, record.result) == (("A", "B"), Result(WHITE, how="resignation"))
    assert (first.comment, first.time_left, lead_at(second)) == ("Usual", (292, 0), -0.25)
    (through_sgf,) = read(OTHELLO.write(record))
    assert OTHELLO.writers()[".ggf"](through_sgf).strip() == text


def test_sgf_keeps_variations_and_comments_around_a_pass(read):
    record = record_of(OTHELLO.setup(), played(GAME).steps())
    record.line()[-2].add(Turn(WHITE, parse_square("f6")), "Or [this]")
    (again,) = read(OTHELLO.write(record))
    assert again.flat() == record.flat()


def test_pgn_variations_replace_the_move_before_them(read):
    (record,) = read('[Event "E"]\n1. F5 D6 (1... F6 {Diagonal} 2. E6) 2. C3 1-0')
    main, other = record.line()[1].children
    assert (other.step, other.comment) == (Turn(WHITE, parse_square("f6")), "Diagonal")
    assert (main.children[0].step.side, record.result.winner) == (BLACK, BLACK)


@pytest.mark.parametrize("suffix", [".sgf", ".ggf", ".pgn", ".txt"])
def test_random_games_come_back_from_each_format(read, suffix):
    chance, setup = random.Random(3), OTHELLO.setup()
    ends = [list(OTHELLO.random_game(setup, chance, 200))[-1] for _ in range(12)]
    assert any(step.move == PASS for end in ends for step in end.steps())
    text = "".join(OTHELLO.writers()[suffix](record_of(setup, end.steps())) for end in ends)
    assert [(end_of(r), r.result) for r in read(text)] == [(end, end.result()) for end in ends]


def test_the_suffix_chooses_the_format_and_a_loss_is_told(tmp_path):
    (path := tmp_path / "game.sgf").write_text("(;GM[2];B[fe]C[Good];W[df])")
    ran = moyo("show", path, "-o", tmp_path / "game.txt")
    assert (tmp_path / "game.txt").read_text() == "f5d6\n"
    assert "leaves out the comments" in ran.err
    assert moyo("show", path, "-o", tmp_path / "game.wtb").code == 2


def test_thor_games_take_their_names_from_beside_them(read, tmp_path, caplog):
    header = struct.pack("<4xIHHBBBx", 1, 0, 1984, 8, 0, 24)
    games = header + struct.pack("<HHHBB60s", 0, 1, 0, 40, 38, bytes([56, 64]))
    assert read(games, "WTH_1984.wtb")[0].players == ("", "")
    assert "WTHOR.JOU" in caplog.text
    (tmp_path / "wthor.jou").write_bytes(bytes(16) + struct.pack("20s20s", b"A", b"Ren\xe9"))
    (tmp_path / "Wthor.Trn").write_bytes(bytes(16) + struct.pack("26s", b"Open"))
    (record,) = read(games, "WTH_1984.wtb")
    assert (record.players, record.root.extras["EV"]) == (("René", "A"), ["Open"])
    assert (end_of(record), record.result) == (played("f5d6"), Result(BLACK, 16))
    with pytest.raises(BadRecord, match="truncated"):
        read(games[:-1], "WTH_1984.wtb")


def test_a_year_of_thor_is_the_same_as_its_pgn(data):
    thor, pgn = (
        [
            (r.squares, r.result, r.players)
            for r in OTHELLO.read(data / f"othello/games/samples/{name}")
        ]
        for name in ("WTH_2025.wtb", "WTH_2025.pgn")
    )
    assert len(thor) == 2010
    assert sorted(game[:2] for game in thor) == sorted(game[:2] for game in pgn)


def test_the_game_is_known_from_whatever_implies_it(tmp_path):
    (sgf := tmp_path / "a.sgf").write_text("(;GM[2];B[fe])")
    (go := tmp_path / "b.sgf").write_text("(;SZ[9];B[fe]C[\nf5 d6])")
    (lineup := tmp_path / "mine.toml").write_text('game = "othello"\nextends = "random"')
    assert (which_game(None, files=[sgf]), which_game(None, files=[go])) == ("othello", "go")
    assert which_game(None, players=["default", "n=--time 1 nboard:ntest"]) == "othello"
    assert Lineup.load(lineup).game == "othello"
    with pytest.raises(MoyoError, match="is for othello"):
        Lineup.load(lineup, "go")
    with Game.open(sgf, lineup="random") as game:
        assert game.position == played("f5")


def test_a_remark_that_names_a_square_does_not_make_go_files_othello(tmp_path):
    for name in ("a.tst", "NOTES"):
        (tmp_path / name).write_text("#For a ko threat, D3 is better.\n")
    (tmp_path / "z.sgf").write_text("(;SZ[9];B[cc])")
    assert [which_game(None, files=[path]) for path in (tmp_path, tmp_path / "a.tst")] == ["go"] * 2
