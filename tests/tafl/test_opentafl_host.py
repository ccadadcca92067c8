import json
import lzma
import os
import shlex
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from moyo import lab
from moyo.errors import EngineError, IllegalMove, RulesDisagreement
from moyo.games.base import RESIGN, Result
from moyo.games.tafl import ATTACKERS, DEFENDERS, TAFL, move_name, parse_move
from moyo.games.tafl.departures import disputed_by_opentafl
from moyo.play.clocks import TimeControl
from moyo.play.referee import Referee
from moyo.play.tree import GameTree, record_of
from moyo.protocols.opentafl.player import OpenTaflPlayer

FAKE = Path(__file__).with_name("fake_tafl_engine.py")
BANNER = "OpenTafl v0.4 log from today;hello"
FIGURES = ";status Transposition table stats: none"


def board(rules, *moves):
    position = TAFL.start(TAFL.setup(rules=rules))
    for move in moves:
        position = position.play(parse_move(move))
    return position


@pytest.fixture
def fake(tmp_path):
    diary, players = tmp_path / "diary", []

    def command(*answers, greeting="hello"):
        return shlex.join([sys.executable, "-S", str(FAKE), str(diary), greeting, *answers])

    def start(*answers, greeting="hello", seconds=None):
        players.append(OpenTaflPlayer(TAFL, command(*answers, greeting=greeting), seconds, 10))
        return players[-1]

    def heard():
        players[-1].close()
        return diary.read_text().splitlines()

    start.command, start.heard = command, heard
    yield start
    for player in players:
        player.close()


def test_an_engine_is_told_the_rules_the_moves_the_clock_and_the_end(fake):
    player, first = fake("status hm;move d3-b3", "move ---"), board("brandub", "d1-e1")
    clock = TimeControl.parse("60 30/3").start()
    move = player.choose(first, {ATTACKERS: clock.after(70), DEFENDERS: clock}, False)
    second = first.play(move).play(parse_move("b4-b5"))
    assert player.choose(second, {}, False) == RESIGN
    player.game_over(second, Result(ATTACKERS, how="resignation"))
    assert fake.heard() == [
        "rules dim:7 name:Brandub surf:n atkf:y ks:w cenh: cenhe: "
        "start:/3t3/3t3/3T3/ttTKTtt/3T3/3t3/3t3/",
        "opponent-move d1-e1 /4t2/3t3/3T3/ttTKTtt/3T3/3t3/3t3/",
        "clock 30000* 60000 30 3 3",
        "play defenders",
        "move /4t2/3t3/1T5/ttTKTtt/3T3/3t3/3t3/",
        "opponent-move b4-b5 /4t2/3t3/1T5/t1TKTtt/1t1T3/3t3/3t3/",
        "play defenders",
        "finish 2",
        "goodbye",
    ]


def test_an_engine_gets_full_notation_and_whatever_it_requests(fake):
    player = fake("side;clock;position;move d5-c5", greeting="simple-moves off;hello", seconds=2)
    player.choose(board("brandub", "d1-e1", "d3-b3", "d2-d3", "b3-b2", "d3-e3"), {}, False)
    player.close()
    player = fake("move b4-b5", greeting="simple-moves off;hello")
    player.choose(board("brandub", "d1-e1", "d3-b3", "d2-d1", "d4-d3"), {}, False)
    heard = fake.heard()
    assert heard[2:6] == ["clock 2000* 2000* 2 1 1", "play defenders", "side defenders", heard[2]]
    assert heard[6] == "position " + heard[1].split()[-1]
    assert "opponent-move d1-e1|d3-b3|d2-d1|Kd4-d3 " in "\n".join(heard)


def test_a_berserk_turn_is_asked_for_move_by_move_and_credited_once(fake):
    rules = "dim:7 ber:c start:/7/t4Tt/2T4/2t4/7/3K3/7/"
    player = fake("move a2-c2", "move c2-e2")
    referee = Referee(
        GameTree(TAFL, record_of(TAFL.setup(rules=rules), [])),
        {ATTACKERS: player},
        TimeControl.parse("100 50i"),
    )
    referee.turn()
    referee.turn()
    clocks = referee.clocks()
    assert 140 < clocks[ATTACKERS].main < clocks[DEFENDERS].main == 150
    words = [line.split()[0] for line in fake.heard()]
    assert words[:7] == ["rules", "clock", "play", "move", "clock", "play", "move"]


def test_a_blunder_is_refused_and_the_turn_repeated_until_it_is_forfeited(fake):
    player = fake("move a4-a5", "move d3-e2", "move d3-b3", *["move a1-b2"] * 3)
    start = board("brandub", "d1-e1")
    assert move_name(player.choose(start, {}, False)) == "d3-b3"
    assert move_name(player.choose(board("brandub"), {}, False)) == "a1-b2"
    heard = fake.heard()
    assert heard[3:9] == ["error 1", *heard[1:3], "error 2", *heard[1:3]]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("move e1-g1", "may not stop on the corner"),
        ("move b4-b3xb2", "does not capture"),
        ("finish 3", "the game is over"),
        ("error -1 that move is illegal", "gave up"),
    ],
)
def test_another_reading_of_the_rules_is_a_disagreement(fake, answer, reason):
    with pytest.raises(RulesDisagreement, match=reason):
        fake(answer).choose(board("brandub", "d1-e1", "d3-e3"), {}, False)


@pytest.mark.parametrize("answer", ["move hello", "error -1 out of memory"])
def test_nonsense_is_the_engines_fault(fake, answer):
    with pytest.raises(EngineError):
        fake(answer).choose(board("brandub"), {}, False)


def test_repetition_is_sent_as_opentafl_plays_it_and_its_margin_is_made_good(fake):
    player = fake("move d1-d2" + FIGURES, greeting=BANNER, seconds=1)
    player.choose(board("computer-fetlar"), {}, False)
    assert player.name == "OpenTafl v0.4"
    assert " tfr:l " in (heard := fake.heard())[0] and heard[1] == "clock 2500* 2500* 2 1 1"


@pytest.mark.parametrize(
    ("rules", "score", "is_void"),
    [("copenhagen", -5100, True), ("copenhagen", 5100, False), ("fetlar", -5100, False)],
)
def test_a_fort_that_opentafl_claimed_on_the_way_voids_its_loss(fake, rules, score, is_void):
    answer = f"move f4-c4;status \tf4-c4;status Best move scored {score}" + FIGURES
    player = fake(answer, greeting=BANNER)
    player.choose(board(rules, "d1-d3"), {}, False)
    with pytest.raises(RulesDisagreement, match="f4-c4, won") if is_void else nullcontext():
        player.game_over(board(rules, "d1-d3", "f4-c4"), Result(ATTACKERS, how="time"))
    assert "finish 2" in fake.heard()


def test_a_departure_is_foreseen_only_where_opentafl_really_departs(data):
    foreseen = 0
    with lzma.open(data / "tafl" / "playouts.jsonl.xz", "rt") as lines:
        for game in (json.loads(line) for line in list(lines)[::5]):
            position, flagged = board(game["rules"]), {each["ply"] for each in game["departures"]}
            for ply, (move, *_) in enumerate(game["plies"][: min([*flagged, 5]) + 1]):
                try:
                    position = position.play(parse_move(move))
                except IllegalMove:
                    break
                if disputed_by_opentafl(position):
                    assert ply in flagged, game
                    foreseen += 1
    assert foreseen > 10


def test_a_match_counts_a_disagreement_for_neither_side(fake):
    engine = "odd=opentafl:" + fake.command(*["finish 2"] * 2)
    result = lab.match("random", engine, rules="brandub", games=2, workers=1, progress=False)
    (counts,) = result.to_data()["pairings"]
    assert [counts[key] for key in ("wins", "losses", "draws", "failed")] == [0] * 4
    assert counts["disagreements"] == 2
    assert "A disagreement over the rules ended 2 games" in str(result)
    assert "disagree over the rules" in (result.folder / "report.html").read_text()
    assert "[result:?]" in result.record_of(result.incidents[0]).read_text()


@pytest.mark.skipif("MOYO_OPENTAFL" not in os.environ, reason="names OpenTafl's engine command")
def test_opentafls_own_engine_plays_a_game_to_its_end():
    engine = f"opentafl:{os.environ['MOYO_OPENTAFL']}"
    result = lab.match(engine, "random", rules="brandub", games=1, time=0.2, progress=False)
    assert result.pairings[0].wins == 1
