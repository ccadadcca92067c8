"""Damaged input either works or raises MoyoError. Run with NUMBA_BOUNDSCHECK=1 for the kernels."""

import io
import json
import struct
from contextlib import suppress

from othello_boards import WITH_PASS, played

from moyo import Game, MoyoError
from moyo.blackboard.hooks import Connection
from moyo.games.othello import OTHELLO
from moyo.play.files import read_outcomes
from moyo.play.recorded_time import recorded_clocks
from moyo.protocols.gtp.engine import open_session
from moyo.protocols.nboard.engine import serve
from mutations import mutants

BOARD = "-" * 27 + "O*" + "-" * 6 + "*O" + "-" * 27
GGF = (
    f"(;GM[Othello]PB[A]RE[-4.000:r]TI[5:00/0:02/1:00]TY[8]BO[8 {BOARD} *]"
    "B[F5/1.50/10]CO[Usual]W[D6//2.5]B[c3];)"
)
TEXTS = [
    f"Name\t{WITH_PASS}e3 20 31 1999\n1. f5 d6 2. c3 d3\n",
    "OX" + "-" * 6 + "X" + "-" * 54 + "X O; C1:+12; A3:-2;\n",
    GGF,
    '[Black "A"]\n[Result "33-31"]\n1. F5 D6 (1... F6 {Diagonal} 2. E6) 2. C3 -- 1-0',
    "(;GM[2]SZ[8]RE[B+4]TM[60]OT[2 fischer]PERFECT[30]AB[de][ed]AW[dd:dd][ee]PL[B]"
    ";B[fe]BL[50]V[2](;W[df]C[x];AE[fe])(;W[ff]LB[aa:1];B[]))",
]
THOR = struct.pack("<4xIHHBBBxHHHBB60s", 1, 0, 1984, 8, 0, 24, 0, 1, 0, 40, 38, bytes([56, 64]))


def try_everything(path):
    """How many games of the file can be shown."""
    shown = 0
    for record in read_outcomes(OTHELLO, path):
        if isinstance(record, MoyoError):
            continue
        with suppress(MoyoError):
            board, facts = OTHELLO.glance(record, None)
            json.dumps(facts, allow_nan=False)
            assert all(map(str, recorded_clocks(record, record.line()[-1]).values()))
            assert (
                OTHELLO.replay(record.setup, (n.step for n in record.line())).mover == board.mover
            )
            shown += 1
            for write in OTHELLO.writers().values():
                assert write(record)
    return shown


def test_any_record_that_is_read_can_be_shown_and_written(tmp_path):
    path, shown = tmp_path / "game.txt", 0
    for text in mutants(TEXTS, 300):
        path.write_text(text)
        shown += try_everything(path)
    assert shown > 50


def test_a_thor_file_with_any_byte_changed_is_read_or_refused(tmp_path):
    path, shown = tmp_path / "games.wtb", 0
    for at in range(28):
        for byte in (0, 19, 65, 255):
            path.write_bytes(THOR[:at] + bytes([byte]) + THOR[at + 1 :])
            shown += try_everything(path)
    assert shown > 50


def test_the_nboard_engine_outlives_any_controller():
    session = f"nboard 2\nset depth 2\nset game {GGF}\nmove D3/1/2.5\nhint 2\ngo\nping 1\nanalyze\n"
    script = "\n".join([*mutants([session], 15), f"set game {GGF}", "go\n"])
    said = io.BytesIO()
    with Game("othello", lineup="random") as game:
        serve(game, Connection(io.BytesIO(script.encode()), said))
    reply = said.getvalue().decode().splitlines()[-1]
    played("f5d6c3").check(OTHELLO.parse_move(reply.removeprefix("=== ")[:2]))


def test_the_gtp_engine_outlives_any_controller():
    session = (
        "set_game Othello\nboardsize 8\nclear_board\nkomi 0\ntime_settings 60 5 1\nplay black f5\n"
        "genmove white\ntime_left b 3 1\nplay b pass\nundo\nreg_genmove w\nfinal_score\nshowboard\n"
        f"grhino-setup_board {BOARD} O\ngenmove b\n"
    )
    with Game("othello", lineup="random") as game:
        answer = open_session(game).answer
        for script in mutants([session], 15):
            for name, *words in filter(None, map(str.split, script.splitlines())):
                with suppress(MoyoError):
                    answer(name, words)
        answer("clear_board", [])
        assert answer("genmove", ["b"]).lower() in ("f5", "e6", "d3", "c4")
