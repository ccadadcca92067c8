import base64
import time
from datetime import date

import pytest

from clubbing import play, sit_down
from moyo.protocols.club.link import Refused
from moyo_apps.server.club import limits
from waiting import eventually

# Black owns the two left columns, where White's stone at A3 is dead.
DIVIDED = "B1 C1 B2 C2 B3 C3 B4 C4 B5 C5 pass A3 pass pass"


def test_a_move_reaches_the_opponent_and_a_late_spectator_gets_the_history(server, pair):
    table = sit_down(*pair)
    play(table, pair, "A2 A1 B1")
    assert pair[1].until("move", move_number=3)["step"] == {
        "side": 1,
        "move": "B1",
        "changes": {"B1": 1, "A1": 0},
    }
    cat = server.guest("cat")
    assert [step["move"] for step in cat.watch(table)["steps"]] == ["A2", "A1", "B1"]
    play(table, pair, "C3", made=3)
    assert cat.until("move")["step"]["move"] == "C3"


def test_only_the_player_to_move_can_make_only_the_next_legal_move(server, pair):
    (ann, bob), cat, table = pair, server.guest("cat"), sit_down(*pair)
    cat.watch(table)
    assert "not your turn" in bob.refused("play", table=table, move="C3", number=1)
    assert "not playing" in cat.refused("play", table=table, move="C3", number=1)
    assert "not playing" in cat.refused("resign", table=table)
    assert "number 1" in ann.refused("play", table=table, move="C3", number=2)
    play(table, pair, "C3")
    assert "occupied" in bob.refused("play", table=table, move="C3", number=2)
    assert "off the" in bob.refused("play", table=table, move="T19", number=2)
    assert [event["step"]["move"] for event in cat.heard() if "step" in event] == ["C3"]


def test_the_server_drops_the_flag_by_itself(server, pair):
    table = sit_down(*pair, clock="0.3s")
    eventually(lambda: table not in server.club.live)
    assert pair[1].watch(table)["result"]["text"] == "W+T"
    assert "over" in pair[0].refused("play", table=table, move="C3", number=1)


@pytest.mark.parametrize("delay", [0.07, 0.09, 0.097, 0.1, 0.103, 0.11])
def test_a_move_at_the_flag_is_either_made_or_loses_and_never_both(server, pair, delay):
    ann, bob = pair
    table = ann.call("challenge", terms={"size": 5, "clock": "0.1s+60s"}, side=1)
    table = bob.call("accept", offer=table["offer"])["table"]
    time.sleep(delay)
    try:
        ann.call("play", table=table, move="C3", number=1)
        expected = (1, "B+T")
    except Refused:
        expected = (0, "W+T")
    eventually(lambda: table not in server.club.live)
    seen = bob.watch(table)
    assert (len(seen["steps"]), seen["result"]["text"]) == expected


def test_illegal_moves_and_requests_do_not_stop_the_clock(pair):
    ann, bob = pair
    table = sit_down(ann, bob, clock="60s")
    time.sleep(0.1)
    ann.refused("play", table=table, move="T19", number=1)
    ann.call("ask", table=table, favour="help")
    time.sleep(0.1)
    play(table, pair, "C3")
    assert bob.until("move")["clocks"][0]["main"] <= 59.8


def test_a_takeback_needs_the_opponents_consent_and_restores_the_clocks(server, pair):
    (ann, bob), table = pair, sit_down(*pair, clock="60s+30s")
    assert "no move" in ann.refused("ask", table=table, favour="takeback")
    play(table, pair, "C3 D4")
    ann.call("ask", table=table, favour="takeback")
    assert "no request" in ann.refused("answer", table=table, favour="takeback", agree=True)
    assert "no request" in bob.refused("answer", table=table, favour="help", agree=True)
    bob.call("answer", table=table, favour="takeback", agree=False)
    assert ann.until("declined")["favour"] == "takeback"
    ann.call("ask", table=table, favour="takeback")
    bob.call("answer", table=table, favour="takeback", agree=True)
    back = ann.until("table")
    assert (back["steps"], [clock["main"] for clock in back["clocks"]]) == ([], [60, 60])
    play(table, pair, "B2")
    assert b"B[bd]" in ann.record(table) and b"B[cc]" not in ann.record(table)


def test_a_move_answers_a_request(pair):
    (ann, bob), table = pair, sit_down(*pair)
    play(table, pair, "C3")
    ann.call("ask", table=table, favour="takeback")
    play(table, pair, "D4", made=1)
    assert "no request" in bob.refused("answer", table=table, favour="takeback", agree=True)


def test_a_game_is_counted_when_both_name_the_same_dead_stones(pair):
    (ann, bob), table = pair, sit_down(*pair, komi=0.5)
    play(table, pair, DIVIDED)
    assert ann.call("count", table=table, dead=[], toggle="A3")["result"]["text"] == "W+5.5"
    assert "not your turn" in ann.refused("play", table=table, move="A1", number=15)
    bob.call("propose", table=table, dead=[])
    ann.call("propose", table=table, dead=["A3"])
    assert bob.heard()[-1]["phase"] == "counting"
    bob.call("propose", table=table, dead=["A3"])
    ended = ann.until(phase="over")
    assert (ended["result"]["text"], ended["count"]["dead"]) == ("W+5.5", ["A3"])


def test_a_dispute_over_dead_stones_is_played_out(pair):
    (ann, bob), table = pair, sit_down(*pair, komi=0.5)
    play(table, pair, DIVIDED)
    bob.call("propose", table=table, dead=[])
    ann.call("propose", table=table, dead=["A3"], insist=True)
    assert bob.until(disputed=True)["phase"] == "playing"
    play(table, pair, "A2 pass A4 pass pass", made=14)
    for player in pair:
        player.call("propose", table=table, dead=[])
    assert ann.until(phase="over")["result"]["text"] == "W+5.5"


def test_a_count_that_is_not_answered_stands(pair, monkeypatch):
    monkeypatch.setattr(limits, "COUNTING", 0.05)
    table = sit_down(*pair, komi=0.5)
    play(table, pair, DIVIDED)
    pair[0].call("propose", table=table, dead=["A3"])
    assert pair[0].until(phase="over")["count"]["dead"] == ["A3"]


def test_a_player_who_reconnects_finds_the_game_and_one_who_does_not_can_lose_it(pair, monkeypatch):
    (ann, bob), table = pair, sit_down(*pair)
    bob._hang_up()
    ann.until(away=[2])
    play(table, pair, "C3")
    assert "absence" in ann.refused("claim", table=table)
    bob.connect()
    assert [each["table"] for each in bob.until("you")["tables"]] == [table]
    assert bob.watch(table)["move_number"] == 1
    monkeypatch.setattr(limits, "ABSENCE", 0.01)
    assert "absence" in ann.refused("claim", table=table)
    ann.heard(), bob._hang_up(), ann.until(away=[2]), time.sleep(0.02)
    ann.call("claim", table=table)
    assert ann.until(phase="over")["result"]["text"] == "B+F"


def test_a_protected_game_is_hidden_without_its_password_even_when_it_is_over(server, pair):
    (ann, bob), cat = pair, server.guest("cat")
    offer = ann.call("challenge", terms={"size": 5}, side=1, password="sesame")["offer"]
    assert "wrong" in bob.refused("accept", offer=offer, password="barley")
    table = bob.call("accept", offer=offer, password="sesame")["table"]
    play(table, pair, "C3")
    for _ in ("live", "over"):
        assert "password" in cat.refused("watch", table=table)
        for call, more in {"legal": {}, "hint": {}, "say": {"text": "hi"}}.items():
            assert "not watching" in cat.refused(call, table=table, **more)
        assert server.http.get(f"/api/club/games/{table}/record").status_code == 403
        with pytest.raises(Refused):
            cat.record(table)
        if table in server.club.live:
            bob.call("resign", table=table)
    assert cat.watch(table, password="sesame")["move_number"] == 1
    assert cat.record(table) == ann.record(table)


def test_engine_help_takes_both_players_consent(server, pair):
    (ann, bob), cat = pair, server.guest("cat")
    old = sit_down(ann, cat)
    cat.call("resign", table=old)
    table = sit_down(ann, bob)
    cat.watch(table)
    ann.call("ask", table=table, favour="help")
    for asker, about in ((ann, table), (cat, table), (ann, old)):
        assert "consent" in asker.refused("hint", table=about)
    with pytest.raises(Refused, match="consent"):
        ann.request("POST", "/api/games")
    copy = {"content": base64.b64encode(ann.record(table)).decode()}
    assert "consent" in ann.refused("challenge_engine", terms={"saved": copy})
    bob.call("answer", table=table, favour="help", agree=True)
    assert ann.call("hint", table=table)["move"] in ann.call("legal", table=table)["legal"]


def test_a_built_in_engine_answers_and_grants_a_takeback(server):
    ann = server.guest("ann")
    table = ann.call("challenge_engine", terms={"size": 5, "clock": "60s"}, side=2)["table"]
    seen = ann.watch(table)
    assert [each["name"] for each in seen["players"]] == ["Moyo", "ann"]
    if not seen["steps"]:
        ann.until("move")
    ann.call("play", table=table, move=ann.call("legal", table=table)["legal"][-1], number=2)
    ann.until(move_number=3)
    ann.call("ask", table=table, favour="takeback")
    assert ann.until("table")["move_number"] == 1
    assert "line-up" in ann.refused("challenge_engine", lineup="/etc/passwd")


def test_a_game_can_start_from_a_saved_position_that_cannot_be_taken_back(pair):
    content = base64.b64encode(b"(;SZ[5]AB[aa];W[bb];B[cc];W[dd])").decode()
    table = sit_down(*pair, saved={"name": "old.sgf", "content": content, "moves": 2})
    seen = pair[0].watch(table)
    assert (seen["move_number"], seen["to_move"]) == (2, 2)
    assert seen["entry"]["terms"]["from_position"]
    assert "no move" in pair[0].refused("ask", table=table, favour="takeback")
    assert "own size" in pair[0].refused(
        "challenge", terms={"size": 9, "saved": {"content": content}}
    )


@pytest.mark.parametrize("terms", [{"game": "othello"}, {"game": "tafl", "rules": "brandub"}])
def test_other_games_are_played_to_their_end_and_stored(server, pair, terms):
    table = sit_down(*pair, **terms)
    state = pair[0].watch(table)
    while state["phase"] != "over":
        player = pair[state["to_move"] - 1]
        move = player.call("legal", table=table)["legal"][0]
        player.call("play", table=table, move=move, number=state["move_number"] + 1)
        state = [event for event in pair[0].heard() if event["event"] == "move"][-1]
    [listed] = server.http.get("/api/club/games", params={"player": "ANN"}).json()
    assert (listed["terms"]["game"], listed["result"]) == (terms["game"], state["result"]["text"])
    assert b"ann" in (record := pair[1].record(table)) and str(date.today().year).encode() in record


def test_the_server_makes_a_forced_pass_and_a_takeback_goes_past_it(pair):
    (ann, bob), table = pair, sit_down(*pair, game="othello")
    play(table, pair, "e6 f6 d3 e7 e8 d8 g7 f8")
    assert bob.until(move_number=9)["step"] == {"side": 1, "move": "pass", "changes": {}}
    ann.call("ask", table=table, favour="takeback")
    bob.call("answer", table=table, favour="takeback", agree=True)
    assert bob.until("table")["move_number"] == 6


def test_a_changed_proposal_has_the_whole_time_to_be_answered(server, pair):
    table = sit_down(*pair)
    play(table, pair, DIVIDED)
    pair[0].call("propose", table=table, dead=["A3"])
    first = server.club.live[table]._proposed_at
    pair[0].call("propose", table=table, dead=["C3"])
    assert server.club.live[table]._proposed_at > first


def test_a_clock_that_could_not_be_stored_is_refused(pair):
    assert "not a clock" in pair[0].refused("challenge", terms={"clock": f"0s+{10**20}/5m"})


def test_a_guest_who_logs_out_while_disconnected_loses(pair):
    (ann, bob), _table = pair, sit_down(*pair)
    bob._hang_up(), ann.until(away=[2]), bob.close()
    assert ann.until(phase="over")["result"]["text"] == "B+F"


def test_a_finished_game_that_nobody_watches_is_let_go(server, pair):
    table = sit_down(*pair, clock="60s")
    play(table, pair, "C3 D4")
    last = server.club.live[table].tree.node
    pair[0].call("resign", table=table)
    for player in pair:
        player.call("unwatch", table=table)
    assert eventually(lambda: pair[0].heard() is not None and last.parent is None)
