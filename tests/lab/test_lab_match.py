import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from lab_jobs import are_gone

from moyo import Lineup, lab
from moyo.blackboard.registry import load_registry
from moyo.errors import MoyoError
from moyo.games.base import FIRST, SECOND, Turn
from moyo.games.go import GO
from moyo.lab.executor import Workers
from waiting import eventually

PLAYERS = Path(__file__).with_name("lab_players.py")
MOYO = [sys.executable, "-c", "import moyo_apps.cli as c; c.main()"]
QUICK = {"size": 5, "rules": "tromp-taylor", "seed": 1, "plugins": [PLAYERS], "progress": False}


@pytest.fixture(scope="module")
def pool():
    with Workers(1) as workers:
        yield workers


@pytest.fixture
def match(pool, monkeypatch):
    """Matches that share one worker, since starting it is most of their cost."""
    monkeypatch.setattr(pool, "close", lambda: None)
    monkeypatch.setattr("moyo.lab.matches.run.Workers", lambda *_: pool)
    return lambda *players, **more: lab.match(*players, **QUICK | more)


def unsound(how):
    return f"{how}=random --use move=unsound --set move.how={how}"


def puppet(*replies):
    return "gtp:" + shlex.join([sys.executable, str(PLAYERS.with_name("lab_engine.py")), *replies])


def records(folder):
    return [next(GO.read(path)) for path in sorted(folder.glob("games/*.sgf"))]


def moves(record):
    return [node.step for node in record.line() if isinstance(node.step, Turn)]


def test_each_opening_is_played_with_both_colours_and_counted_by_player(match):
    result = match("a=random", "b=random", games=6, komi=0.5)
    games = records(result.folder)
    assert [game.players for game in games] == [("a", "b"), ("b", "a")] * 3
    openings = [tuple(moves(game)[:2]) for game in games]
    assert openings[::2] == openings[1::2] and len(set(openings)) == 3
    for game in games:
        assert game.setup == GO.setup(5, "tromp-taylor", 0.5)
        assert game.result == GO.replay(game.setup, moves(game)).result()
    winners = [game.players[game.result.winner - FIRST] for game in games]
    assert [player.wins for player in result.players] == [winners.count("a"), winners.count("b")]
    assert json.loads((result.folder / "result.json").read_text())["games"] == 6


def test_repeated_games_are_no_new_evidence(match):
    first, second = (f"random --use move=scripted --set move.moves={x}" for x in ("C3,B2", "A1"))
    [tally] = match(first, second, games=10, opening_moves=0).pairings
    assert (tally.games, tally.repeated, tally.pairs) == (10, 8, 1)
    assert tally.elo.low < 0


def test_forfeits_are_told_apart_from_each_other_and_from_games_played_out(match):
    kinds = {"segfault": "crash", "raise": "module fault", "cheat": "illegal move"}
    result = match("random", *map(unsound, kinds), gauntlet=True, games=1)
    assert [player.forfeits for player in result.players] == [{}, *({x: 1} for x in kinds.values())]
    assert [player.losses for player in result.players] == [0, 1, 1, 1]
    assert repr(result).count("1 (1 by forfeit)") == 3
    for game, kind in zip(records(result.folder), kinds.values(), strict=True):
        assert (game.result.winner, game.result.how, len(moves(game))) == (FIRST, "forfeit", 7)
        assert f"(White) forfeited at move 8 ({kind})" in game.root.comment
    page = (result.folder / "report.html").read_text()
    assert page.count('<svg class="board"') == 3
    assert "no such luck" in page and "<script" not in page and "://" not in page


@pytest.mark.parametrize("stuck", [unsound("hang"), puppet("genmove=hang")], ids=["module", "gtp"])
def test_a_player_that_hangs_forfeits(match, stuck):
    result = match(stuck, "random", games=1, opening_moves=6, timeout=0.2, time=0.01)
    assert [player.forfeits for player in result.players] == [{"hang": 1}, {}]


def test_a_player_gains_nothing_by_failing_when_it_would_lose(match):
    result = match("random --use move=sore", unsound("resign"), games=12)
    [pairing] = result.to_data()["pairings"]
    lost, rest = pairing["losses_by_forfeit"], pairing["without_forfeits"]
    assert 0 < lost == pairing["losses"] == 12 - pairing["wins"]
    assert pairing["score"]["value"] == pytest.approx(1 - lost / 12)
    assert rest["score"]["value"] == 1 and 0 < rest["pairs"] < 6
    for shown in (repr(result), (result.folder / "report.html").read_text()):
        assert f"sore forfeited {lost} of 12 games" in shown and "scores 100.0%" in shown


def test_the_same_forfeit_again_is_no_new_evidence(match):
    result = match("random", puppet("genmove=T19"), games=6, opening_moves=0, size=2)
    [tally] = result.pairings
    assert tally.repeated >= 2 and result.players[1].forfeits == {"illegal move": 6}


def test_the_sprt_stops_the_match_and_stays_decided(match, tmp_path):
    players, terms = ("random", unsound("resign")), {"sprt": "0,200", "out": tmp_path / "run"}
    first, again = match(*players, **terms), match(*players, **terms)
    assert first.pairings[0].verdict == again.pairings[0].verdict == "H1"
    assert first.games == again.games == len(records(first.folder)) < 30
    assert "accepts H1" in repr(first)


def test_an_sprt_goes_on_from_a_match_of_the_usual_length(match, tmp_path):
    players = ("random", unsound("resign"))
    assert match(*players, out=tmp_path / "run").games == 20
    assert match(*players, out=tmp_path / "run", sprt="0,60").pairings[0].verdict == "H1"


def test_the_sprt_gives_up_on_games_that_only_repeat(match):
    passer = "random --use move=scripted"
    result = match(passer, passer, sprt=(0, 10), opening_moves=0)
    assert result.games < 60 and result.pairings[0].verdict is None and "gave up" in repr(result)


def test_a_round_robin_rates_everyone(match):
    result = match("a=random", unsound("resign"), "b=random", games=4)
    assert [tally.games for tally in result.pairings] == [4, 4, 4]
    assert min(result.players, key=lambda player: player.rating.value).name == "resign"


def test_clocks_run_and_are_recorded(match):
    slow = "random --use move=scripted --set move.moves=A1,A2,A3,A4,A5 --set move.seconds=0.25"
    result = match("random", slow, games=1, clock="1s", size=7)
    [game] = records(result.folder)
    assert GO.result_text(game.result) == "B+T" and game.root.extras["TM"] == ["1"]
    left = [x.time_left[0] for x in game.line() if x.time_left and x.step.side == SECOND]
    assert 0 < left[0] <= 0.75
    assert result.players[1].seconds_per_move >= 0.25 and "Time was not equal" in repr(result)


def test_ablation_finds_what_an_adviser_is_worth(match):
    built_in = (name for name, declared in load_registry().types.items() if declared.advises)
    silenced = "".join(f" --set {name}.advise=false" for name in built_in if name != "ladders")
    result = match("random --use move=timid" + silenced, ablate=True, games=2, size=7)
    tally = result.pairings[result.names.index("without courage") - 1]
    assert tally.wins == tally.endings["resignation"] == 2
    assert "courage is worth +inf" in repr(result)
    with pytest.raises(MoyoError, match="nothing to ablate"):
        match("random", ablate=True)


@pytest.mark.parametrize(
    ("pace", "is_said"), [({"time": 8}, True), ({"time": 9}, False), ({"visits": 1}, False)]
)
def test_a_match_says_when_the_adviser_on_trial_gets_no_time(match, caplog, pace, is_said):
    players = ("brave=random --set courage.advise_from=9", "random --use courage=none")
    built_in = (name for name, declared in load_registry().types.items() if declared.advises)
    options = {f"{name}.advise": name == "ladders" for name in built_in}
    options["ladders.advise_from"] = 9
    match(*players, use={"move": "hurried"}, options=options, games=2, **pace)
    assert ("brave does not hear courage=courage (see" in caplog.text) == is_said
    assert "ladders" not in caplog.text  # both players go without it


def test_a_changed_configuration_is_refused_by_name(match, tmp_path):
    plugin = Path(shutil.copy(PLAYERS, tmp_path / "changing_players.py"))
    terms = {"games": 2, "out": tmp_path / "run", "plugins": [plugin]}
    match("random", "random", **terms)
    with pytest.raises(MoyoError, match=r"komi: was 7.5, is 6.5"):
        match("random", "random", **terms, komi=6.5)
    with pytest.raises(MoyoError, match="player 2, move: was random, is timid"):
        match("random", "random --use move=timid", **terms)
    plugin.write_text(plugin.read_text() + "# edited\n")
    with pytest.raises(MoyoError, match=r"plugin changing_players.py: was sha256"):
        match("random", "random", **terms)
    assert len(records(tmp_path / "run")) == 2


def test_a_killed_match_resumes_as_if_it_had_never_stopped(match, tmp_path):
    folder = tmp_path / "killed"
    terms = ["--size", "5", "--rules", "tromp-taylor", "--plugin", PLAYERS, "--workers", "2"]
    command = [*MOYO, "match", "random", "random", *terms, "--games", "100000", "--out", folder]
    with subprocess.Popen(command) as run:
        try:
            eventually(lambda: len(list(folder.glob("games/*"))) >= 5)
            children = [child.pid for child in psutil.Process(run.pid).children(recursive=True)]
            with pytest.raises(MoyoError, match="in use"):
                match("random", "random", out=folder)
        finally:
            run.kill()
    eventually(lambda: are_gone(children), seconds=10)
    games = int(max(folder.glob("games/*")).stem) + 5
    resumed = match("random", "random", games=games, out=folder, seed=None)
    whole = match("random", "random", games=games, seed=resumed.provenance["seed"])
    assert resumed.games == games and resumed.to_data()["pairings"] == whole.to_data()["pairings"]
    assert list(map(moves, records(folder))) == list(map(moves, records(whole.folder)))


def test_the_recorded_command_repeats_the_match(match):
    lineup = Lineup.load("random", plugins=[PLAYERS], use={"move": "timid"})
    result = match({"mine": lineup}, "random --visits 3", games=4, seed=None)
    _, *words = shlex.split(result.provenance["command"])
    again = json.loads(subprocess.check_output([*MOYO, *words, "--workers", "1", "--json"]))
    assert again["pairings"] == result.to_data()["pairings"]
    assert list(map(moves, records(Path(again["folder"])))) == list(
        map(moves, records(result.folder))
    )


@pytest.mark.parametrize(
    ("players", "terms", "message"),
    [
        (["random"], {}, "takes 2 to"),
        (["random", "rnadom"], {}, "unknown line-up 'rnadom'"),
        (["random", "random --uze x=y"], {}, "unknown option of a player '--uze'"),
        (["random", "random --use"], {}, "--use needs a value"),
        (["random", "random --time soon"], {}, "--time takes a number"),
        (["random", "random --set 'a"], {}, "no closing quotation"),
        (["random", "gpt:gnugo"], {}, "unknown protocol 'gpt'"),
        (["random", " "], {}, "a player is empty"),
        (["random", "random"], {"games": 0}, "games must be"),
        (["random", "random"], {"time": -1}, "more than 0 seconds"),
        (["random", "random"], {"clock": "soon"}, "not a clock"),
        (["random", "random"], {"openings": "nowhere.sgf"}, "cannot read nowhere.sgf"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_folder(match, home, players, terms, message):
    with pytest.raises(MoyoError, match=message):
        match(*players, **terms)
    assert not home.exists()


def test_a_report_that_could_not_be_written_is_refused_before_any_game(home):
    command = [*MOYO, "match", "random", "random", "--html", PLAYERS / "r.html"]
    refused = subprocess.run(command, capture_output=True, text=True)
    assert refused.returncode == 2 and "not a folder" in refused.stderr and not home.exists()


def test_a_folder_of_other_things_is_left_alone(match, tmp_path):
    (tmp_path / "games").mkdir()
    with pytest.raises(MoyoError, match="is not a match"):
        match("random", "random", out=tmp_path)


def test_an_outside_engine_that_dies_or_cheats_forfeits(match):
    kinds = {"die": "crash", "T19": "illegal move", "what": "bad reply"}
    engines = [puppet(f"genmove={reply}") for reply in kinds]
    result = match("random", *engines, gauntlet=True, games=1)
    assert [player.forfeits for player in result.players] == [{}, *({x: 1} for x in kinds.values())]
    assert result.names[1:3] == ["Puppet", "Puppet (2)"]
    assert "out of cheese" in result.incidents[0].remark and "\x1b" not in repr(result)
    with pytest.raises(MoyoError, match="cannot start"):
        match("random", "gtp:no-such-engine")


def test_an_outside_engine_is_told_its_time_and_its_files_are_watched(match, tmp_path):
    log, network = tmp_path / "log", tmp_path / "network"
    log.touch()
    network.write_text("weights")
    players = ("random", "--time 3 " + puppet(f"log={log}", f"model={network}"))
    match(*players, games=2, out=tmp_path / "run")
    assert log.read_text().count("time_settings 0 3 1") == log.read_text().count("clear_board") == 2
    assert match(*players, games=3, out=tmp_path / "run").games == 3
    network.write_text("other weights")
    with pytest.raises(MoyoError, match="network: was sha256"):
        match(*players, games=4, out=tmp_path / "run")


# Black has the four columns on the left, and White's stone at B4 is dead there.
SETTLED = "(;SZ[7]AB[da:dg][bb][bf][ca:cg]AW[ea:eg][fb][fd][ff][bd])"


@pytest.mark.parametrize(
    ("first", "second", "referee", "result", "disputed"),
    [
        ("", "", None, "B+6.5", 0),
        ("final_status_list=B4", "final_status_list=", None, "B+6.5", 1),
        ("final_status_list=", "", None, "B+6.5", 1),
        ("", "", "final_score=W+99", "W+99", 0),
        ("final_status_list=", "final_status_list=", "final_status_list=B4", "B+6.5", 1),
        ("", "", "final_status_list=die", "Void", 0),
    ],
)
def test_dead_stones_are_counted_whatever_the_players_say(
    match, tmp_path, first, second, referee, result, disputed
):
    book = tmp_path / "settled.sgf"
    book.write_text(SETTLED)
    players = (puppet(*first.split()), puppet(*second.split()))
    terms = {"size": None, "rules": "chinese", "komi": 0.5, "openings": book, "games": 1}
    played = match(*players, **terms, referee=referee and puppet(referee))
    [game] = records(played.folder)
    assert (GO.result_text(game.result), played.pairings[0].disputed) == (result, disputed)


def test_gnu_go_beats_random_with_itself_as_referee(match, gnugo):
    engine = f"gtp:{gnugo} --mode gtp --level 1 --chinese-rules"
    result = match(engine, "random", size=7, rules="chinese", games=2, referee=engine)
    assert result.names[0].startswith("GNU Go") and result.pairings[0].wins == 2
