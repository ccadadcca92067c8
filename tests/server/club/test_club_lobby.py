import base64

import pytest

from clubbing import play, sit_down
from moyo_apps.server.club import limits
from waiting import eventually


def is_finished(tournament):
    return tournament["stage"] == "finished"


def test_the_lobby_shows_who_is_here_and_their_games_only_to_those_in_it(server, pair):
    (ann, bob), cat = pair, server.guest("cat")
    offer = ann.call("challenge", terms={"size": 5, "clock": "5m+3s"}, side=2)["offer"]
    assert cat.lobby("offers", offer)["terms"]["clock"] == "5m+3s"
    table = bob.call("accept", offer=offer)["table"]
    assert cat.lobby("tables", table)["players"] == ["bob", "ann"]
    assert cat.lobby("people", "ann", lambda entry: entry["playing"])["guest"]
    assert "no longer" in cat.refused("accept", offer=offer)
    bob.close()
    cat.until("lobby", lambda event: event["people"].get("bob", True) is None)
    assert not [event for event in ann.heard() if event["event"] == "lobby"]


def test_a_direct_challenge_is_for_its_two_parties(server, pair):
    (ann, bob), cat = pair, server.guest("cat")
    offer = ann.call("challenge", to="BOB")["offer"]
    assert bob.until("you", lambda you: you["offers"])["offers"][0]["from"] == "ann"
    assert "no longer" in cat.refused("accept", offer=offer)
    assert "your own" in ann.refused("accept", offer=offer)
    bob.call("decline", offer=offer)
    assert ann.until("declined")["by"] == "bob"
    assert "nobody" in ann.refused("challenge", to="dan")


def test_chat_goes_to_the_lobby_a_table_or_one_member_under_the_senders_own_name(server, pair):
    (ann, bob), cat, table = pair, server.guest("cat"), sit_down(*pair)
    cat.call("lobby")
    ann.call("say", text="<b>all</b>")
    assert cat.until("lobby", lambda event: event["chat"])["chat"][0]["text"] == "<b>all</b>"
    ann.call("say", text="table", table=table), ann.call("say", text="private", to="bob")
    heard = [(event["from"], event["text"]) for event in bob.heard() if event["event"] == "chat"]
    assert heard == [("ann", "table"), ("ann", "private")]
    assert not [event for event in cat.heard() if event["event"] == "chat"]
    assert [line["text"] for line in cat.watch(table)["chat"]] == ["table"]
    assert "extra" in ann.refused("say", text="hi", **{"from": "bob"})


@pytest.mark.parametrize("text", ["", " ", "two\nlines", "x" * (limits.CHAT_LENGTH + 1)])
def test_chat_is_one_short_line(pair, text):
    assert "text" in pair[0].refused("say", text=text)


def test_even_games_between_accounts_are_rated_for_each_game_apart(server):
    ann, bob, cat = server.account("ann"), server.account("bob"), server.guest("cat")
    for rival, terms in ((cat, {}), (bob, {"handicap": 2, "size": 9}), (bob, {"rated": False})):
        rival.call("resign", table=sit_down(ann, rival, **terms))
    helped = sit_down(ann, bob)
    ann.call("ask", table=helped, favour="help")
    bob.call("answer", table=helped, favour="help", agree=True)
    cat.lobby("tables", helped, lambda entry: not entry["terms"]["rated"])
    bob.call("resign", table=helped)
    assert server.http.get("/api/club/ratings/go").json() == []
    table = sit_down(ann, bob)
    play(table, (ann, bob), "C3")
    bob.call("resign", table=table)
    assert ann.until(phase="over", table=table)["rating_changes"] == [40, -40]
    ranked = server.http.get("/api/club/ratings/go").json()
    assert [(row["name"], row["elo"]) for row in ranked] == [("ann", 1540), ("bob", 1460)]
    assert server.http.get("/api/club/ratings/othello").json() == []


def test_a_tournament_starts_bots_at_once_and_people_when_they_are_ready(server):
    ann, bots = server.guest("ann"), [server.guest(name, bot=True) for name in ("one", "two")]
    number = ann.call("organise", name="Cup", terms={"size": 5}, games=1)["tournament"]
    for player in (*bots, ann):
        player.call("enter", tournament=number)
    assert "organiser" in bots[0].refused("start", tournament=number)
    ann.call("start", tournament=number)
    assert "begun" in server.guest("late").refused("enter", tournament=number)

    def loses(player, to):
        [table] = player.until("you", lambda you: to in str(you["tables"]))["tables"]
        player.call("resign", table=table["table"])

    loses(bots[1], to="one")
    assert not server.club.live
    for rival in ("one", "two"):
        ann.call("ready", tournament=number)
        loses(ann, to=rival)
        assert not server.club.live
    ended = ann.lobby("tournaments", number, is_finished)
    standings = [(row["name"], row["points"], row["played"]) for row in ended["standings"]]
    assert standings == [("one", 2, 2), ("two", 1, 2), ("ann", 0, 2)]


def test_a_player_who_withdraws_loses_the_unplayed_games(pair):
    ann, bob = pair
    number = ann.call("organise", name="Cup", size=2, password="sesame")["tournament"]
    assert "password" in bob.refused("enter", tournament=number)
    for player in pair:
        player.call("enter", tournament=number, password="sesame")
    assert "organiser" in bob.refused("withdraw", tournament=number, name="ann")
    bob.call("withdraw", tournament=number)
    ended = ann.lobby("tournaments", number, is_finished)
    assert [row["points"] for row in ended["standings"]] == [2, 0]


def test_a_tournament_does_not_wait_for_guests_who_have_logged_out(server, pair):
    (ann, bob), cat = pair, server.guest("cat")
    running = ann.call("organise", name="Cup", size=2)
    ann.call("enter", **running), bob.call("enter", **running)
    never_started = bob.call("organise", name="Plate")["tournament"]
    bob.close()
    ended = cat.lobby("tournaments", running["tournament"], is_finished)
    assert [(row["name"], row["points"]) for row in ended["standings"]] == [("ann", 2), ("bob", 0)]
    assert cat.lobby("tournaments", never_started, is_finished)


def test_a_tournament_that_everybody_has_deserted_ends(server, monkeypatch):
    monkeypatch.setattr(limits, "DESERTION", 0.01)
    ann, bob = server.account("ann"), server.guest("bob")
    kept, deserted = (x.call("organise", name=x.name)["tournament"] for x in (bob, ann))
    ann.close()
    bob.lobby("tournaments", deserted, is_finished)
    assert list(server.club.tournaments.current) == [kept]


def test_a_tournament_counts_a_game_that_ends_as_it_begins(server):
    endless = base64.b64encode(b"(;SZ[2]" + b";B[];W[]" * 30 + b";B[aa])").decode()
    bots = [server.guest(name, bot=True) for name in ("one", "two")]
    number = bots[0].call("organise", name="Cup", terms={"saved": {"content": endless}}, size=2)
    for bot in bots:
        bot.call("enter", **number)
    ended = bots[0].lobby("tournaments", number["tournament"], is_finished)
    assert [row["points"] for row in ended["standings"]] == [1, 1]


def test_the_lobby_outlives_a_fault(server, pair, caplog):
    server.club.lobby.post("people", "nobody", lambda: 1 / 0)
    eventually(lambda: "the server failed" in caplog.text)
    assert pair[1].lobby("offers", pair[0].call("challenge")["offer"])
