import pytest

from commands import moyo
from moyo import Drawing, Game, RemoteGame, implements, module_type
from moyo.errors import IllegalMove, MoyoError
from moyo.games.go import Board, Tactics
from repository import EXAMPLES
from serving import serving

ATARIS = EXAMPLES / "ataris.py"
ATARI = ["C4", "D4", "D5", "A7", "E4", "G7"]


@module_type(460)
class Corner:
    marked: int

    def draw(self):
        return Drawing(marks={self.marked: "square"})


@implements(Corner)
def lowest(board: Board, nth: int = 0) -> Corner:
    return Corner(board.points[nth])


@implements(Corner)
def highest(board: Board) -> Corner:
    return Corner(board.points[-1])


@pytest.fixture
def server():
    with serving(plugins=[ATARIS, lowest, highest]) as served:
        yield served


def test_a_plugin_is_in_the_graph_with_its_options_and_its_drawing(server):
    game = server.start()
    assert server.call(game, "lineup")["types"]["corner"]["options"]["nth"]["type"] == "integer"
    assert server.call(game, "run")["modules"]["corner"]["implementation"] == "lowest"
    server.call(game, "use", options={"corner.nth": 1})
    assert server.call(game, "show", type="corner")["drawing"]["marks"] == {"B1": "square"}


def test_two_implementations_are_shown_with_their_disagreements(server):
    shown = server.call(server.start(), "show", type="corner", rival="highest")
    assert (shown["rival"]["implementation"], shown["disagreements"]) == ("highest", ["A1", "G7"])


def test_a_saved_case_is_run_by_compare_and_opens_on_the_board_when_it_fails(server):
    game = server.start()
    server.call(game, "play", moves=ATARI)
    asked = {"question": "attack", "arguments": ["D4"]}
    server.call(game, "save_case", **asked, answers=["1 D3", "1 PASS"])
    saved = server.call(game, "save_case", **asked, answers=["0"])
    assert "cannot go in" in server.call(game, "save_case", **asked, answers=["]\nquit"])["error"]
    moyo("compare", saved["suite"], "--type", "tactics", "--with", "simple", "--workers", 1)

    (run,) = server.get("/api/lab").json()
    assert [case["name"] for case in server.get(f"/api/lab/{run['id']}").json()["cases"]] == [
        "go.tst:2"
    ]
    opened = server.call(server.post(f"/api/lab/{run['id']}/0").json()["id"], "state")
    assert len(opened["pieces"]) == len(ATARI) and opened["markup"]["labels"] == {"D3": "a"}
    assert "simple: 1 D3 (wrong)" in opened["comment"]


def test_a_match_is_listed_and_its_games_open(server):
    moyo("match", "random", "random", "--size", 5, "--games", 2, "--workers", 1)
    (run,) = server.get("/api/lab").json()
    first, _ = server.get(f"/api/lab/{run['id']}").json()["records"]
    game = server.post(f"/api/lab/{run['id']}/{first['number']}").json()["id"]
    assert server.call(game, "state")["result"]["text"] == first["result"]
    assert (
        "sandbox" in server.get(f"/api/lab/{run['id']}/report").headers["content-security-policy"]
    )


def script(game, path):
    game.play(*ATARI)
    with pytest.raises(IllegalMove):
        game.play("A1", "D4")
    tactics, stone = game[Tactics], game.type.parse_point("D4")
    seen = [tactics, game["ataris"].advice, game.why("D3"), game.explain().claims, game.hint()]
    seen += [game.genmove(), tactics.attack(stone), game.analyse("corner").drawing("corner")]
    game.undo(2)
    game.play("B2", variation=True)
    game.use({"tactics": "simple"}, {"tactics.nodes": 9})
    game.undo()
    seen += [game.variations(), game.ask("defend", "D4"), game.position, game.over]
    game.redo()
    solution = game.solve("D4")
    seen += [solution.words, solution.line, game.type.write(solution.record)]
    game.resign()
    game.save(path)
    seen += [game.result(), path.read_text(), game.record.current.step]
    game.load(path, 3)
    return [*seen, game.position, game.analyse("tactics").graph.uses["tactics"]]


def test_a_script_gives_the_same_on_a_server_as_at_home(server, tmp_path):
    terms = {"size": 7, "visits": 8, "seed": 1, "plugins": [ATARIS, lowest, highest]}
    terms["use"] = {Corner: "highest"}
    with Game(**terms) as local, RemoteGame(server.address, **terms) as remote:
        assert script(remote, tmp_path / "remote.sgf") == script(local, tmp_path / "local.sgf")


def test_the_client_has_every_call_of_a_local_game():
    assert {name for name in vars(Game) if not name.startswith("_")} <= set(vars(RemoteGame))


def test_the_client_says_when_the_game_or_the_server_is_not_there():
    with serving("random") as server, pytest.raises(MoyoError, match="no such game"):
        RemoteGame(server.address, id="missing")
    with pytest.raises(MoyoError, match="no Moyo answers"):
        RemoteGame(server.address)
