import json
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from commands import moyo
from moyo import Budget, Choice, Game, Position, implements, module_type, question
from moyo.play.files import new_game_file
from serving import Served, serving
from waiting import PATIENCE, eventually

RECORD = "(;SZ[7]PB[Ann]RE[B+R];B[cc]C[first]TR[cc](;W[ee];B[ce])(;W[ec]))"
released, pondering = threading.Event(), threading.Event()


@implements(Choice)
def dawdles(position: Position) -> Choice:
    released.wait(PATIENCE)
    return Choice(position.legal_moves()[-2])


@module_type(450)
class Riddle:
    @question
    def guess(self) -> bool:
        raise NotImplementedError


@implements(Riddle)
def sphinx(position: Position) -> Riddle:
    return Riddle()


@sphinx.answers(Riddle.guess)
def ponder(budget: Budget) -> bool:
    pondering.set()
    while not budget.watcher.stop.wait(0.01):
        budget.spent()  # a sign of life
    return False


@pytest.fixture
def server():
    with serving() as served:
        yield served


def until(socket, wanted):
    while not wanted(message := json.loads(socket.recv(PATIENCE))):
        pass
    return message


def at_move(server, game, number):
    return eventually(lambda: (now := server.call(game, "state"))["move_number"] == number and now)


def test_the_engine_answers_and_a_takeback_returns_the_turn(server):
    game = server.start(seats=["person", "moyo"])
    server.call(game, "play", moves=["D4"])
    answered = at_move(server, game, 2)["pieces"]
    assert server.call(game, "undo")["pieces"] == {}
    assert server.call(game, "redo")["pieces"] == answered


def test_looking_back_over_a_game_does_not_make_the_engine_move(server):
    game = server.start(seats=["person", "moyo"])
    server.call(game, "play", moves=["D4"])
    at_move(server, game, 2)
    assert server.call(game, "go_to", node=1)["activity"] == ""
    assert "engine's turn" in server.call(game, "play", moves=["A1"])["error"]


def test_a_takeback_does_not_wait_for_a_slow_module_and_its_move_is_dropped():
    released.clear()
    with serving("random", [dawdles]) as server:
        game = server.start(seats=["person", "moyo"], use={"move": "dawdles"})
        server.call(game, "play", moves=["D4"])
        eventually(lambda: server.call(game, "state")["activity"] == "thinking")
        assert server.call(game, "undo")["pieces"] == {}
        released.set()
        eventually(lambda: server.shelf.sittings[game].analyst.is_idle)
        assert len(server.call(game, "tree")["nodes"]) == 2


def test_two_passes_are_counted_and_dead_stones_can_be_marked(server):
    game = server.start(size=5, komi=0.5, seats=["person", "person"])
    for move in (
        *(move for row in "1234" for move in (f"C{row}", "pass")),
        "C5",
        "A1",
        "pass",
        "pass",
    ):
        server.call(game, "play", moves=[move])
    counted = eventually(lambda: (now := server.call(game, "state"))["result"] and now)
    assert (counted["dead"], counted["result"]["text"]) == (["A1"], "B+24.5")
    assert server.call(game, "mark_dead", point="A1")["result"]["text"] == "B+13.5"
    assert server.call(game, "play", moves=["E5"])["error"] == "the game is over"


def test_a_move_that_repeats_a_position_is_refused(server):
    game = server.start(size=2, rules="chinese", seats=["person", "person"])
    for move in ("A1", "B2", "B1", "A2", "A1", "B1"):
        assert "error" not in server.call(game, "play", moves=[move])
    assert "superko" in server.call(game, "play", moves=["A1"])["error"]


def test_a_clock_runs_only_while_somebody_watches_and_then_falls(server):
    game = server.start(seats=["person", "person"], clock="0.3s")
    eventually(lambda: server.call(game, "state")["activity"] == "")
    assert server.call(game, "state")["seconds_used"] is None
    with server.watch(game) as socket:
        ended = until(socket, lambda message: message.get("result"))
    assert ended["result"]["text"] == "W+T"


def test_a_study_keeps_the_main_line_the_result_and_the_comments(server):
    game = server.upload(RECORD, moves=1)
    assert server.call(game, "state")["markup"]["marks"] == {"C5": "triangle"}
    node = server.call(game, "play", moves=["A1"], variation=True)["node"]
    server.call(game, "comment", node=node, text="a ] is <b>text</b>")
    server.call(game, "go_to", node=3)
    server.call(game, "play", moves=["B2"], variation=True)
    written = server.get(f"/api/games/{game}/record").text.replace("\n", "")
    assert "RE[B+R]" in written and "C[first]" in written
    assert re.search(
        r"\(;W\[ee\];B\[ce\].*W\[bf\].*\(;W\[ec\]\)\(;W\[ag\]C\[a \\\] is <b>", written
    )


def test_a_position_that_is_set_up_is_one_step_and_can_be_played_on(server):
    study = server.start()
    server.call(study, "set_up", pieces={"A1": 1, "B2": 2})
    server.call(study, "set_up", pieces={"A1": 0, "C3": 1}, to_move=2)
    assert len(server.call(study, "tree")["nodes"]) == 2
    game = server.start(size=None, after=study, seats=["person", "moyo"])
    pieces = at_move(server, game, 1)["pieces"]
    assert len(pieces) == 3 and pieces.items() >= {"B2": 2, "C3": 1}.items()


def test_looking_at_an_abandoned_line_or_undoing_in_a_study_keeps_the_result(server):
    game = server.start(size=5, seats=["person", "person"])
    for move in ("pass", "pass"):
        server.call(game, "play", moves=[move])
    eventually(lambda: server.call(game, "state")["result"])
    server.call(game, "go_to", node=0)
    server.call(game, "play", moves=["C3"])
    server.call(game, "resign")
    looked_at = server.call(game, "go_to", node=2)
    assert (looked_at["activity"], looked_at["finished"]) == ("", True)

    study = server.upload(RECORD)
    assert server.call(study, "undo")["move_number"] == 2
    assert server.call(study, "redo")["result"]["text"] == "B+R"


def test_a_viewer_hears_of_every_node_that_a_script_adds(server):
    game = server.start()
    with server.watch(game) as socket:
        known = {node["id"]: node for node in json.loads(socket.recv())["nodes"]}
        server.call(game, "play", moves=["A1", "B2", "C3", "D4"])
        while (message := json.loads(socket.recv(PATIENCE))).get("move_number") != 4:
            known |= {node["id"]: node for node in message.get("nodes", ())}
    assert [known[at] for at in sorted(known)] == server.call(game, "tree")["nodes"]


def test_deleting_a_game_ends_its_calls_and_a_slow_module_holds_up_no_other_game():
    released.clear()
    with serving("random", [dawdles]) as server, ThreadPoolExecutor() as pool:
        game = server.start(use={"move": "dawdles"})
        sitting, hint = server.shelf.sittings[game], pool.submit(server.call, game, "hint")
        eventually(lambda: not sitting.analyst.is_idle)
        deletion = pool.submit(server.delete, f"/api/games/{game}")
        eventually(lambda: "error" in server.call(game, "state"))
        other = server.start()
        assert not deletion.done()
        released.set()
        assert deletion.result().is_success and "closed" in hint.result()["error"]
        assert [each["id"] for each in server.get("/api/games").json()["games"]] == [other]


@pytest.mark.parametrize("rival", [None, "sphinx"])
def test_a_question_stops_when_its_viewer_leaves(rival):
    pondering.clear()
    with serving("random", [Riddle, sphinx]) as server:
        game, arguments = server.start(), {"question": "guess", "rival": rival}
        with server.watch(game) as socket:
            socket.send(json.dumps({"id": 1, "call": "ask", "arguments": arguments}))
            assert pondering.wait(PATIENCE)
        eventually(lambda: server.shelf.sittings[game].analyst.is_idle)
        assert server.call(game, "hint")["move"]


def test_a_game_that_another_program_has_open_is_listed_and_left_alone(server):
    path = new_game_file()
    with Game(size=5, lineup="random", file=path):
        assert server.get("/api/games").json()["games"][0]["moves"] == 0
        for request in (server.get, server.delete):
            assert "in use" in request(f"/api/games/{path.stem}").json()["error"]
    assert server.call(path.stem, "play", moves=["C3"])["pieces"] == {"C3": 1}


def test_games_are_listed_and_deleted_and_a_damaged_one_is_named(server, home):
    game = server.upload(RECORD)
    (home / "games" / "broken.moyo").write_bytes(b"junk" * 100)
    listed = {each["id"]: each for each in server.get("/api/games").json()["games"]}
    assert (listed[game]["players"], listed[game]["moves"]) == (["Ann", ""], 3)
    assert "not a Moyo game file" in listed["broken"]["error"]
    server.delete(f"/api/games/{game}")
    assert [path.name for path in (home / "games").iterdir()] == ["broken.moyo"]


def test_live_analysis_streams_gives_way_and_stops_when_its_viewer_leaves(server):
    game = server.start()
    with server.watch(game) as socket:
        socket.send(json.dumps({"id": 1, "call": "live", "arguments": {"on": True}}))
        found = until(socket, lambda message: message.get("event") == "analysis")
        assert found["candidates"][0]["line"][0] == found["candidates"][0]["move"]
        assert server.call(game, "hint")["visits"] > 0
        server.call(game, "play", moves=["D4"])
        until(socket, lambda message: message.get("event") == "analysis" and message["node"] == 1)
    eventually(lambda: server.shelf.sittings[game].analyst.is_idle)


def test_a_killed_server_resumes_the_game_and_the_engine_moves():
    def launch():
        command = [sys.executable, "-c", "from moyo_apps.cli import main; main()", "serve"]
        process = subprocess.Popen(
            [*command, "--port=0", "--lineup=random"], stdout=subprocess.PIPE
        )
        with process.stdout:
            return process, Served(int(re.search(rb":(\d+)/", process.stdout.readline())[1]), None)

    process, server = launch()
    with process, server:
        game = server.start(seats=["person", "moyo"])
        server.call(game, "play", moves=["D4"])
        process.kill()
    process, server = launch()
    with process, server:
        try:
            with server.watch(game):
                assert at_move(server, game, 2)["pieces"]["D4"] == 1
        finally:
            process.terminate()


def test_a_port_in_use_is_a_clear_error(server):
    ran = moyo("serve", "--port", server.port)
    assert ran.code == 2 and "--port" in ran.err
