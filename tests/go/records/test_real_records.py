"""Files as programs and servers really save them."""

import csv

from moyo.games.base import Turn
from moyo.games.go import BLACK, GO, WHITE
from moyo.games.go.records import parse_sgf, read_records, write_sgf


def outline(record):
    nodes = [
        (node.step, node.comment, node.time_left, node.extras, len(node.children))
        for node in record.root.walk()
    ]
    return record.setup, record.players, record.result, nodes


def test_every_wild_file_is_read_as_expected(data):
    folder = data / "go" / "wild"
    rows = list(csv.DictReader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t"))
    assert rows
    for row in rows:
        record = next(read_records(folder / row["file"]))
        setup, steps = record.setup, [node.step for node in record.line()]
        stones = GO.replay(setup, steps).stones
        found = {
            "size": f"{setup.width}:{setup.height}".removesuffix(f":{setup.width}"),
            "komi": "-" if "komi" in record.assumed else f"{setup.komi:g}",
            "handicap": str(setup.handicap),
            "moves": str(sum(isinstance(step, Turn) for step in steps)),
            "black_stones": str(stones.count(BLACK)),
            "white_stones": str(stones.count(WHITE)),
        }
        assert row | found == row


def test_names_stay_readable_in_every_encoding(data):
    black_players = {
        "shift-jis.sgf": "井山 裕太",
        "gb2312.sgf": "古力",
        "nihon-kiin-shift-jis.sgf": "申眞ソ",
    }
    for name, player in black_players.items():
        assert next(read_records(data / "go" / "wild" / name)).players[0] == player
    assert next(read_records(data / "go/wild/tygem-euc-kr.gib")).root.extras["BR"] == ["1급"]


def test_every_suite_file_loads_and_is_the_same_after_writing(data):
    paths = [path for path in (data / "go").rglob("*") if path.suffix in (".sgf", ".gib", ".ngf")]
    assert paths
    for path in paths:
        for record in read_records(path):
            (again,) = parse_sgf(write_sgf(record))
            assert in_any_order(outline(again)) == in_any_order(outline(record)), path


def in_any_order(outline):
    """SGF groups setup stones by colour."""
    *header, nodes = outline
    return header, [
        (step if step is None or isinstance(step, Turn) else (set(step[0]), step[1]), rest)
        for step, *rest in nodes
    ]
