import json
import math

import numpy as np
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from moyo_apps.server import limits
from moyo_apps.server.replies import as_json
from moyo_apps.server.workbench import shelf
from serving import serving


@pytest.fixture
def server():
    with serving("random") as served:
        yield served


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "localhost.example.test"},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_other_sites_are_refused(server, headers):
    assert server.post("/api/games", json={}, headers=headers).status_code == 403
    assert server.get("/api/games", headers={"Origin": server.address}).json()["total"] == 0


def test_another_site_cannot_open_a_socket_or_frame_the_page(server):
    with pytest.raises(InvalidStatus):
        server.watch(server.start(), origin="http://example.test")
    assert "frame-ancestors 'none'" in server.get("/").headers["content-security-policy"]


def test_no_request_names_a_file_a_plugin_or_a_command(server, tmp_path):
    lineup = tmp_path / "mine.toml"
    lineup.write_text('move = "random"')
    game = server.start()
    changes = [
        {"use": {"tactics": "gtp:true"}},
        {"options": {"network.file": str(lineup)}},
        {"options": {"tactics.run": "process"}},
    ]
    for wish in [*changes, {"lineup": str(lineup)}, {"plugins": ["x.py"]}, {"after": "../x"}]:
        assert server.post("/api/games", json=wish).status_code in (400, 404)
    for change in changes:
        assert "unknown" in server.call(game, "use", **change)["error"]
    assert "cannot open" in server.post("/api/records?name=x.moyo", content=b"").json()["error"]
    assert server.get("/api/games").json()["total"] == 1


@pytest.mark.parametrize(
    ("wish", "cause"),
    [
        ({"size": 40}, "unacceptable size"),
        ({"clock": "soon"}, "not a clock"),
        ({"time": limits.MOVE_SECONDS + 1}, "time: input should be less"),
        ({"options": {"tactics.nodes": -1}}, "bad option"),
        ({"handicap": 15}, "2 to 9 fixed stones"),
    ],
)
def test_bad_terms_are_named_and_leave_no_game(server, wish, cause):
    assert cause in server.post("/api/games", json=wish).json()["error"]
    assert server.get("/api/games").json()["total"] == 0


def test_a_bad_record_is_named_without_the_servers_paths(server):
    refusal = server.post("/api/records?name=mine.sgf", content=b"(;SZ[9];B[zz])").json()["error"]
    assert refusal.startswith("mine.sgf") and "off the 9x9 board" in refusal


def test_what_the_reader_mended_is_told_to_the_sender(server):
    content = b"(;CA[UTF-8]SZ[9]C[caf\xc3\xa9 \xff];B[aa])"
    (told,) = server.post("/api/records?name=mine.sgf", content=content).json()["notices"]
    assert told.startswith("mine.sgf")


def test_numbers_that_json_lacks_become_null():
    assert as_json({"lead": [math.nan, np.float32("inf"), 1]}) == '{"lead":[null,null,1]}'


def test_a_file_that_is_not_a_match_is_named_in_the_lab(server, home):
    (home / "matches" / "other").mkdir(parents=True)
    (home / "matches" / "other" / "result.json").write_text('{"players": [], "summary": [""]}')
    (run,) = server.get("/api/lab").json()
    assert "not a saved match" in run["error"]
    assert server.get(f"/api/lab/{run['id']}").json()["error"] == run["error"]


def test_sizes_and_numbers_are_limited(server, monkeypatch):
    too_long = b" " * (limits.MESSAGE_BYTES + 1)
    assert server.post("/api/games", content=too_long).status_code == 413
    assert server.post("/api/records", content=iter([b"(;)"])).status_code == 411
    monkeypatch.setattr(shelf, "OPEN_GAMES", 1)
    first, second = server.start(), server.start()
    assert list(server.shelf.sittings) == [second]
    with server.watch(first) as socket:
        socket.recv()
        assert server.get(f"/api/games/{second}").status_code == 429
        socket.send(too_long.decode())
        with pytest.raises(ConnectionClosed):
            while True:
                socket.recv()


@pytest.mark.parametrize(
    "message",
    [
        "[",
        b"\0",
        '{"id": 1, "call": "nothing"}',
        '{"id": 1, "call": "go_to", "arguments": {"node": 5}}',
        '{"id": 1, "call": "set_up", "arguments": {"pieces": {"A1": 99999999999999999999}}}',
        '{"id": 1, "call": "comment", "arguments": {"node": 0, "text": "\\ud800"}}',
    ],
)
def test_junk_on_a_socket_gets_an_error_and_the_socket_goes_on(server, message):
    with server.watch(server.start()) as socket:
        socket.recv(), socket.recv()
        socket.send(message)
        while "error" not in (reply := json.loads(socket.recv())):
            pass
        assert "see its log" not in reply["error"]
        socket.send('{"id": 2, "call": "variations"}')
        assert json.loads(socket.recv()) == {"id": 2, "reply": []}
