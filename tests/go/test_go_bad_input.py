"""Damaged input either works or raises MoyoError. Run with NUMBA_BOUNDSCHECK=1 for the kernels."""

import io
import json
import random
from contextlib import suppress
from typing import get_args

import numpy as np
import pytest

from moyo import Game, Move, MoyoError, Point, Side, Stone, ToMove
from moyo.arrays import read_arrays, write_arrays
from moyo.blackboard.hooks import Connection
from moyo.errors import IllegalMove, ModuleFault
from moyo.games.base import Edit
from moyo.games.go import GO
from moyo.games.go.records import parse_sgf
from moyo.play.files import read_outcomes
from moyo.play.tree import record_of
from moyo.protocols.gtp import engine as gtp
from moyo.protocols.katago import engine as katago
from moyo_helpers.go.openings.book import BookMove, Entry, load_book, save_book
from mutations import SCALE, damaged, mutants

RECORDS = {
    "sgf": "(;SZ[5:4]RU[Japanese]KM[6.5]HA[2]RE[W+2.5]AB[bb][dd]PL[W];W[cc]WL[50]OW[3]LB[aa:1]"
    "(;B[cb]C[x\\]];W[];B[tt])(;AE[cc]AW[aa:ba];B[ed]))",
    "gib": "\\HS\n\\[GAMEINFOMAIN=GRLT:1,ZIPSU:25,GONGJE:65\\]\n\\HE\n\\GS\nINI 0 1 3 &4\n"
    "STO 0 2 2 15 15\nSKI 0 3\nSTO 0 4 2 0 0\n\\GE\n",
    "ngf": "Rated\n9\nLee\nKim\nserver\n0\n0\n6\n20200101\n5\nWhite wins by 2.5!\n2\n"
    "PMABBBBBB\nPMACWAAAA\n",
}


@pytest.fixture(scope="module")
def game():
    """With short readings."""
    modules = Game().engine.lineup.graph.modules.values()
    limits = {"question_nodes": 2000, "problem_nodes": 2000, "visits": 4, "problem_visits": 4}
    options = {f"{m.name}.{key}": limits[key] for m in modules for key in limits.keys() & m.options}
    with Game(size=5, options=options, visits=4, threads=1, seed=1) as game:
        yield game


@pytest.mark.parametrize("suffix", RECORDS)
def test_any_record_that_is_read_can_be_shown_and_written(tmp_path, suffix):
    path, shown = tmp_path / f"game.{suffix}", 0
    for text in mutants([RECORDS[suffix]], 100):
        path.write_bytes(b"\xef\xbb\xbf" + text.encode())
        for record in read_outcomes(GO, path):
            if not isinstance(record, MoyoError):
                with suppress(IllegalMove):
                    again = next(parse_sgf(GO.write(record)))
                    assert GO.glance(again, None)[0].stones == GO.glance(record, None)[0].stones
                    shown += 1
    assert shown > 10


def test_the_gtp_engine_outlives_any_controller():
    session = (
        "boardsize 5 4\nkomi 3\nkgs-rules aga\nkgs-time_settings byoyomi 60 5 3\n"
        "set_free_handicap A1 C3\nplay w B2\ntime_left b 3 1\ngenmove b\ngg-undo 2\ntrymove b D2\n"
        "popgo\ngogui-setup b E1 w E2\nrestricted_genmove w A2 B3\nprintsgf\nclear_board\n"
        "lz-genmove_analyze b 10 avoid b A1,B1 1\nplace_free_handicap 3\nmoyo-set move.run auto\n"
    )
    script = "\n".join(mutants([session], 20)).replace("printsgf", "printsgf #")
    said = io.BytesIO()
    with Game(size=5, lineup="random") as game:
        gtp.serve(game, Connection(io.BytesIO(f"{script}\n7 name\n".encode()), said))
    assert b"internal error" not in said.getvalue()
    assert said.getvalue().endswith(b"=7 Moyo\n\n")


def test_the_analysis_engine_outlives_any_client(game, caplog):
    query = {"id": "a", "rules": "aga", "komi": 6.5, "boardXSize": 5, "boardYSize": 4}
    query |= {"initialStones": [["B", "A1"], ["W", "A2"], ["W", "B1"]], "analyzeTurns": [0, 2]}
    query |= {"moves": [["B", "(1,1)"], ["W", "pass"]], "includeOwnership": True}
    script, said = "\n".join(mutants([json.dumps(query)], 100)), io.BytesIO()
    katago.serve(game, Connection(io.BytesIO(script.encode()), said))
    assert any("moveInfos" in json.loads(line) for line in said.getvalue().splitlines())
    assert " raised " not in caplog.text and "Traceback" not in caplog.text


@pytest.mark.parametrize("seed", range(6 * SCALE))
def test_every_module_copes_with_stones_that_no_game_could_leave(game, seed):
    """Stones with no liberties, full boards, narrow boards and the largest komi."""
    chance = random.Random(seed)
    size, empties = [(2, 2), (19, 2), (5, 5)][seed % 3], [0] * chance.choice((0, 1, 1, 2))
    setup = GO.setup(size, chance.choice([*GO.rule_names]), chance.choice((-1000, 0, 1000)))
    points = GO.start(setup).points
    stones = tuple((point, chance.choice([1, 2, 2, *empties])) for point in points)
    game.start(record_of(setup, [Edit(stones, chance.choice((1, 2)))]))
    choices = {Stone: [*game.position.pieces()] or points, Point: points, Move: points}
    choices |= {Side: (1, 2), ToMove: (1, 2)}
    for name, question in gtp.open_session(game).questions.items():
        hints = question.arguments.values()
        try:
            game.ask(name, *(chance.choice(choices.get(hint) or get_args(hint)) for hint in hints))
        except MoyoError as error:
            assert not isinstance(error, ModuleFault)
    analysis = game.analyse()
    assert all(analysis.drawing(name) is not None for name in analysis.findings)
    assert game.genmove()


def test_a_question_takes_numpys_integers_and_refuses_what_is_no_point_or_side(game):
    game.start(next(parse_sgf("(;SZ[5]AB[ba:be]AW[ca:ce])")))
    stones = [GO.parse_point("B5"), GO.parse_point("C5")]
    assert game.ask("analyze_semeai", *np.array(stones)) == game.ask("analyze_semeai", *stones)
    for question, argument in (("attack", 44.0), ("attack", None), ("combination_attack", 3)):
        with pytest.raises(MoyoError, match=r"takes|no side"):
            game.ask(question, argument)


def test_a_damaged_book_is_refused_when_it_is_opened(tmp_path):
    save_book(path := tmp_path / "book.npz", "joseki", {7: Entry((BookMove(44, 1),))})
    content, arrays = path.read_bytes(), read_arrays(path, "a book")
    for copy in damaged(content, 100, range(content.index(b"PK\1\2"), len(content))):
        path.write_bytes(copy)
        with suppress(MoyoError):
            assert load_book(path, "joseki")(7).moves[0].move == 44
    for wrong in (arrays["moves"] * 100, arrays["moves"][:1], arrays["moves"] / 2):
        write_arrays(path, arrays | {"moves": wrong})
        with pytest.raises(MoyoError, match="do not match"):
            load_book(path, "joseki")
