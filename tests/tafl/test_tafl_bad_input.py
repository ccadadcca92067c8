"""Damaged input either works or raises MoyoError. Run with NUMBA_BOUNDSCHECK=1 for the kernels."""

import io
import random
import re
import shlex
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

from commands import moyo
from moyo import Game, MoyoError
from moyo.blackboard.hooks import Connection
from moyo.games.base import Edit, Result, Turn
from moyo.games.tafl import TAFL
from moyo.games.tafl.records import parse_otg, write_otg
from moyo.games.tafl.rules_strings import parse_rules, rules_string
from moyo.games.tafl.variants import VARIANTS
from moyo.play.clocks import TimeControl
from moyo.play.recorded_time import recorded_clocks
from moyo.play.tree import record_of
from moyo.protocols.opentafl import engine
from moyo.protocols.opentafl.player import OpenTaflPlayer
from moyo.storage.game_file import GameFile
from mutations import SCALE, mutants

BRANDUB = rules_string(VARIANTS["brandub"])
ODDITIES = (
    "dim:5 esc:e ka:h ks:m kj:c mj:j gj:r spd:2,3 cor:b2, cen:a1,e5 afor:a3,b3 dfor:e2, aforre:t "
    "sw:w swf:n efe:y linc:y ber:m start:/tTm1c/1GtN1/n1KTt/1MtT1/gCt1T/"
)
RECORD = f"""[date:2020.01.02]
[result:-1]
[time-control:60 30/3 3i]
[time-remaining:0 5/1, 12 30/3]
[puzzle-mode:loose]
[puzzle-start:1b]
[position:/3t3/3t3/3T3/ttTKTtt/3T3/3t3/2tt3/]
[rules:{BRANDUB}]

1. d1-e1 d3-b3
[55 30/3 0i first (hint: look)|0 12/2 second]
1b.1.1a. ..... d5-b5
1b.1.2a. d6-e6
1b.1.1b.1.1a. e1-f1
2. b4-b5 c4-c6
3. ---
"""
FRENZY = (
    "[rules:dim:7 sw:s ber:c start:/1TT1t2/1tt4/tT5/3t3/1ctKt2/6T/3t3/]\n"
    "1. d7-d6 g6-g5\n2. e1-d1 g5-g4\n3. c2-c3xb3 c3=c4 g4-g3\n"
)


def random_rules(chance):
    """Any value for any key, on a board that may be tiny, crowded or nearly empty."""
    size, crowd = chance.choice((3, 4, 5, 7, 19)), chance.choice((0.1, 0.5, 0.9))
    letters = chance.choices("tTcCnNmMgG", (5, 5, *[1] * 8), k=size * size)
    letters = [letter if chance.random() < crowd else "." for letter in letters]
    letters[chance.randrange(size * size)] = "K"
    ranks = "".join(f"{''.join(letters[at : at + size])}/" for at in range(0, size * size, size))
    squares = [f"{file}{rank}" for file in "abcde"[:size] for rank in range(1, min(size, 5) + 1)]
    values = {"esc": "ce", "tfr": "diwl", "ka": "ynah", "ks": "swcm", "sw": "nws", "ber": "ncm"}
    values |= dict.fromkeys(("surf", "atkf", "swf", "efe", "linc"), "yn")
    values |= dict.fromkeys(("kj", "nj", "cj", "mj", "gj"), "njcr")
    values |= {"spd": ("-1", "-1", "999", "0,1", "2")}
    for zone in ("cor", "cen", "afor", "dfor"):
        values[zone] = ("default", "", ",".join(chance.sample(squares, 3)))
        values |= {zone + rule: ("", "K", "tcnmgTCNKMG") for rule in ("h", "p", "s", "re")}
    entries = (f"{key}:{chance.choice(choices)}" for key, choices in values.items())
    start = re.sub(r"\.+", lambda run: str(len(run[0])), ranks)
    return f"dim:{size} {' '.join(entries)} start:/{start}"


def test_any_rules_that_are_accepted_can_be_played_explained_and_written():
    chance, accepted = random.Random(0), 0
    samples = [random_rules(chance) for _ in range(20 * SCALE)]
    for text in (*samples, *mutants([ODDITIES, BRANDUB], 150)):
        try:
            setup = TAFL.setup(rules=text)
        except MoyoError:
            continue
        accepted += 1
        assert parse_rules(TAFL.rules_text(setup)) == parse_rules(text)
        assert TAFL.rules_in_words(setup)
        for board in TAFL.random_game(setup, chance, 6):
            assert (
                TAFL.parse_move(TAFL.move_text(board.previous, board.step.move)) == board.step.move
            )
    assert accepted > 20


def test_any_record_that_is_read_can_be_written_and_read_again():
    def ends(record):
        leaves = [node for node in record.root.walk() if not node.children]
        boards = (TAFL.replay(record.setup, (n.step for n in leaf.path())) for leaf in leaves)
        return {board.squares for board in boards}

    accepted = 0
    for text in mutants([RECORD, RECORD, FRENZY], 200):
        try:
            records = list(parse_otg(text))
        except MoyoError:
            continue
        for record in records:
            accepted += 1
            TAFL.problem_start(record)
            assert all(map(str, recorded_clocks(record, record.line()[-1]).values()))
            (again,) = parse_otg(write_otg(record))
            assert ends(again) == ends(record), text
    assert accepted > 20


def test_any_clock_that_is_accepted_is_finite():
    for text in mutants(["3600 30/3 3i", "10m+5x30s", "5m+3.5s", "1h+25/5m"], 200):
        with suppress(MoyoError):
            clock = TimeControl.parse(text).start()
            assert str(clock) and 0 < clock.until_flag < float("inf"), text


def test_impossible_steps_never_reach_a_kernel():
    chance, board = random.Random(0), TAFL.start(TAFL.setup(rules=ODDITIES))
    numbers = [*board.points, *board.legal_moves(), *range(-2, 26), 672, 2**20, 2**70, -(2**70)]
    for _ in range(2000):
        a, b, side = chance.choice(numbers), chance.choice(numbers), chance.randint(-1, 3)
        with suppress(MoyoError):
            board = board.after(chance.choice([Turn(side, a), Edit(((a, b),), side)]))
        assert set(board.pieces().values()) <= {1, 2}
        assert all(map(board.is_playable, board.legal_moves()[:1]))


@pytest.mark.parametrize(
    ("step", "result", "options", "cause"),
    [
        (Turn(1, 37), None, (), "off the 7x7 board"),
        (Turn(7, 37), None, (), "damaged"),
        (Edit(((33, 3),)), None, (), "no piece 3"),
        (None, Result(7), (), "damaged"),
        (None, Result(1, "x"), (), "damaged"),
        (None, None, ("--game", "othello"), "a game of tafl, not of othello"),
        (None, None, ("-o", "game.sgf"), "written as .otg"),
    ],
)
def test_an_impossible_game_file_gets_one_message(tmp_path, step, result, options, cause):
    record = record_of(TAFL.setup(rules="brandub"), [step])
    record.result = result
    with closing(GameFile(tmp_path / "game.moyo")) as file:
        file.start_game(record, record.line()[-1])
    ran = moyo("show", file.path, *options)
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err


def test_the_engine_outlives_any_host():
    session = (
        f"rules {BRANDUB}\nclock 900 800* 1 2 1\nplay attackers\nerror 2\nplay attackers\n"
        "opponent-move d3-b3|d2-c2 /3t3/2t4/1T5/ttTKTtt/3T3/3t3/3t3/\nside defenders\n"
        "analyze 2 0\nposition /7/1t5/7/3K3/7/5t1/7/\nplay defenders\nerror 4\n"
        "move /3K3/1t5/7/7/7/5t1/7/\nfinish 3\n"
    )
    script = "\n".join([*mutants([session], 15), f"rules {BRANDUB}", "play attackers\n"])
    said = io.BytesIO()
    with Game("tafl", lineup="random") as game:
        engine.serve(game, Connection(io.BytesIO(script.encode()), said))
    lines = said.getvalue().decode("ascii").splitlines()
    assert {line.split()[0] for line in lines} <= {"move", "status", "error", "analysis"}
    TAFL.start(TAFL.setup(rules="brandub")).check(TAFL.parse_move(lines[-1].removeprefix("move")))


def test_the_host_outlives_any_engine(tmp_path):
    chatter = "status x;simple-moves off;position;clock;rules;side;error 0 odd;move d2-c2xb2"
    answers = [text[:200].replace("\0", "") + ";move d2-c2" for text in mutants([chatter], 15)]
    fake = [sys.executable, "-S", str(Path(__file__).with_name("fake_tafl_engine.py"))]
    command = shlex.join([*fake, str(tmp_path / "diary"), "hello", *answers * 3])
    start, moves = TAFL.start(TAFL.setup(rules="brandub")), []
    with closing(OpenTaflPlayer(TAFL, command, 1, 10)) as player:
        for _ in answers:
            with suppress(MoyoError):
                moves.append(player.choose(start, {}, False))
    assert TAFL.parse_move("d2-c2") in moves
