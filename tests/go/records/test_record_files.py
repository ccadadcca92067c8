import gzip
import lzma

import pytest

from moyo.errors import BadRecord
from moyo.games import files
from moyo.games.base import Result, Turn
from moyo.games.go import BLACK, GO, WHITE, point_name
from moyo.games.go.records import read_records

GIB = r"""\HS
\[GAMEBLACKNAME=Kim (3D)\]
\[GAMEWHITENAME=Lee (5D)\]
\[GAMEINFOMAIN=GRLT:1,ZIPSU:25,DUM:0,GONGJE:0,TCNT:3\]
\HE
\GS
INI 0 1 3 &4
STO 0 2 2 15 15
SKI 0 3
STO 0 4 2 0 0
\GE
"""
NGF = """Rated game
9
Lee 5D
Kim 3D
server
0
0
6
20200101 [09:00]
5
White wins by 2.5!
3
PMABBBBBB
PMACWAAAA
PMADBJJJJ
"""


@pytest.fixture
def read(tmp_path):
    def first_game(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return next(read_records(tmp_path / name))

    return first_game


def moves(record):
    turns = [node.step for node in record.line() if isinstance(node.step, Turn)]
    return [(side, point_name(move)) for side, move in turns]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_gib_file_keeps_its_handicap_passes_and_zero_komi(read, line_end):
    record = read("game.GIB", GIB.replace("\n", line_end))
    assert (record.setup, record.assumed) == (GO.setup(19, "korean", 0, 3), ("rules",))
    assert (record.players, record.result) == (("Kim", "Lee"), Result(WHITE, 2.5))
    assert {point_name(point) for point, _ in record.line()[1].step.pieces} == {"D4", "Q16", "D16"}
    assert moves(record) == [(WHITE, "Q4"), (BLACK, "pass"), (WHITE, "A19")]


def test_an_ngf_file_keeps_its_margin_and_passes(read):
    record = read("game.Ngf.GZ", gzip.compress(NGF.encode()))
    assert (record.setup, record.result) == (GO.setup(9, "korean", 6.5), Result(WHITE, 2.5))
    assert moves(record) == [(BLACK, "A9"), (WHITE, "pass"), (BLACK, "J1")]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.gib", GIB[:-8], "truncated"),
        ("a.gib", GIB.replace("15 15", "15 19"), "out of range"),
        ("a.gib", GIB + GIB, "several"),
        ("a.ngf", NGF[:-10], "it has 2 of its 3 moves"),
        ("a.ngf", NGF[:-5], "line 15: the move 'PMADB' is truncated"),
        ("a.ngf", NGF.replace("\n6\n", "\nsix\n"), "line 8: expected the komi"),
        ("a.ngf", NGF.replace("JJJJ", "KKKK"), "move 3.*off the 9x9 board"),
        ("a.ngf", "", "not NGF"),
        ("a.sgf", b"\x00\xff\x80" * 9, "no game found"),
        ("a.sgf.xz", lzma.compress(b"(;B[aa])")[:-9], "truncated"),
        ("a.sgf.gz", "(;B[aa])", "Not a gzipped file"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_damaged_file_is_named_with_the_cause(read, name, content, cause):
    with pytest.raises(BadRecord, match=f"{name}.*{cause}"):
        read(name, content)


def test_a_missing_file_is_a_clear_refusal(tmp_path):
    with pytest.raises(BadRecord, match=r"cannot read .*No such file"):
        read_records(tmp_path / "absent.sgf")


def test_the_size_limit_holds_after_decompression(read, monkeypatch):
    monkeypatch.setattr(files, "MOST_BYTES", 2**20)
    with pytest.raises(BadRecord, match="more than 1 MB"):
        read("a.sgf.gz", gzip.compress(b"(;B[aa])" + b" " * 2**20))


@pytest.mark.parametrize(
    ("declared", "encoding", "name"),
    [
        ("", "utf-8", "申眞諝"),
        ("CA[Shift_JIS]", "cp932", "髙尾ソ"),  # the last byte is a backslash
        ("CA[gb2312]", "gbk", "陳詩淵"),
        ("CA[ISO-8859-1]", "latin-1", "Müller"),
        ("CA[Shift_JIS]", "utf-8-sig", "井山"),
        ("CA[UTF-8]", "utf-16", "井山"),
        ("CA[no-such]", "utf-8", "井山"),
        ("CA[UTF-16]", "utf-8", "井山"),
    ],
)
def test_names_are_read_by_the_byte_order_mark_then_ca_then_detection(
    read, declared, encoding, name
):
    assert read("a.sgf", f"(;PB[{name}]{declared};B[aa])".encode(encoding)).players[0] == name


def test_text_that_is_not_as_declared_is_noticed(read, caplog):
    assert moves(read("a.sgf", b"(;CA[UTF-8]PB[\xfc];B[aa])")) == [(BLACK, "A19")]
    assert "not valid utf-8" in caplog.text
