"""One server for every installed game, through the API."""

import threading

import pytest

from commands import moyo
from moyo import Game, RemoteGame
from moyo_apps.server.workbench import shelf
from serving import serving
from waiting import PATIENCE

OTG = "[rules:dim:5 atkf:n cen: start:/5/3t1/2K2/1t3/5/]\n\n1. Kc3-c2 b4-b3\n[Near, d3, h3, c4|]\n"
RANDOM = {"size": None, "lineup": "random"}


@pytest.fixture
def server():
    with serving("random") as served:
        yield served


def test_the_servers_line_up_is_for_its_own_game_which_is_offered_first():
    with serving("random", game="othello") as server:
        games = [game["name"] for game in server.get("/api/about").json()["games"]]
        usual = [server.get(f"/api/lineups/{game}").json()[0]["name"] for game in games]
        assert (games, usual) == (["othello", "go", "tafl"], ["random", "default", "default"])
        assert "choose from" in server.post("/api/games", json={"game": "chess"}).json()["error"]


@pytest.mark.parametrize("is_pasted", [False, True])
def test_a_records_game_is_told_by_its_name_or_its_text(server, is_pasted, monkeypatch):
    monkeypatch.setattr(server.shelf, "_warm_up", lambda lineup: None)
    records = {"a.SGF": "(;SZ[5];B[cc])", "b.sgf": "(;GM[2];B[fe])", "c.txt": "f5d6", "d.otg": OTG}
    for name, text in records.items():
        server.upload(text, name="" if is_pasted else name)
    listed = server.get("/api/games").json()["games"]
    assert sorted((game["title"], game["moves"]) for game in listed) == [
        ("Go", 1),
        ("Othello", 1),
        ("Othello", 2),
        ("Tafl", 2),
    ]


def test_a_record_that_was_saved_as_plain_text_is_still_known(server, monkeypatch):
    monkeypatch.setattr(server.shelf, "_warm_up", lambda lineup: None)
    server.upload(OTG, name="game.otg.txt")
    assert [game["title"] for game in server.get("/api/games").json()["games"]] == ["Tafl"]


def test_a_collection_is_listed_and_a_game_that_it_lacks_is_refused(server):
    def send(**query):
        return server.post("/api/records", content=b"f5d6\nf5z9\nf5f6e6", params=query).json()

    listing = send(choose=True)
    assert [game["moves"] for game in listing["games"]] == [2, 0, 3]
    assert listing["notices"] == [send(number=2)["error"]]
    assert listing["notices"][0].startswith("the record: game 2: line 2")
    assert send(number=4)["error"] == "the record holds no game 4"
    assert server.get("/api/games").json()["total"] == 0


def test_a_collection_whose_first_game_is_bad_is_still_listed(server):
    def send(content):
        return server.post("/api/records?choose=true&name=g.sgf", content=content).json()

    assert [game["moves"] for game in send("(;B[zz])(;B[aa])")["games"]] == [0, 1]
    assert "off the 19x19 board" in send("(;B[zz])")["error"]


def test_a_game_that_is_compiling_keeps_no_other_waiting(server, monkeypatch):
    load_rules, has_begun, may_end = shelf.load_rules, threading.Event(), threading.Event()

    def slowly(game):
        if game.name == "tafl":
            has_begun.set()
            may_end.wait(PATIENCE)
        load_rules(game)

    monkeypatch.setattr(shelf, "load_rules", slowly)
    waiting = threading.Thread(target=server.start, kwargs={"game": "tafl", **RANDOM})
    waiting.start()
    assert has_begun.wait(PATIENCE)
    assert server.call(server.start(game="othello", **RANDOM), "play", moves=["f5"])["last"] == "f5"
    assert waiting.is_alive()
    may_end.set()
    waiting.join()


@pytest.mark.parametrize("name", ["othello", "tafl"])
def test_a_script_gives_the_same_on_a_server_in_any_game(server, name, tmp_path):
    def script(game, opener):
        moves = [game.genmove() for _ in range(4)]
        game.undo(2)
        game.redo()
        game.save(path := tmp_path / f"game{game.type.record_suffix}")
        with opener(path, 2, lineup="random") as again:
            return moves, game.position, game["board"], game.why(), game.over, again.position

    def open_there(*given, **choices):
        return RemoteGame.open(server.address, *given, **choices)

    terms = {"lineup": "random", "seed": 1, "visits": 8}
    with Game(name, **terms) as local, RemoteGame(server.address, name, **terms) as remote:
        assert script(remote, open_there) == script(local, Game.open)


@pytest.mark.parametrize("name", ["othello", "tafl"])
def test_a_saved_case_of_any_game_reaches_the_lab_and_opens_again(server, name):
    game = server.start(game=name, **RANDOM)
    state = server.call(game, "genmove")
    saved = server.call(game, "save_case", question="best_move", answers=["none"])
    ran = moyo("compare", saved["suite"], "--game", name, "--lineup", "random", "--type", "move",
               "--with", "random", "--workers", 1)  # fmt: skip
    assert ran.code == 0, ran.err
    (run,) = server.get("/api/lab").json()
    opened = server.post(f"/api/lab/{run['id']}/0").json()["id"]
    assert server.call(opened, "state")["pieces"] == state["pieces"]
