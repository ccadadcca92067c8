"""What a bot does when its engine, its opponent or its server lets it down."""

import itertools

import pytest

from clubbing import Person, meeting, play
from moyo import Lineup
from moyo.blackboard.pool import DaemonPool
from moyo.errors import EngineError
from moyo.play.players import Player
from moyo.protocols.club import bot
from moyo.protocols.club.bot import Bot, Errand
from moyo.protocols.club.link import Link
from moyo_apps.server.club import limits
from waiting import PATIENCE

GO = Lineup.load("random").registry.game
HOSTING = Errand({"size": 5}, side=2)


class Passer(Player):
    """It has no view on dead stones, and knows only one size of board."""

    name = "passer"

    def choose(self, position, clocks, clean_up):
        if position.setup.width != 5:
            raise EngineError("unacceptable size")
        return GO.pass_move


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    for name in ("_FIRST_PAUSE", "_LOOK_AGAIN", "_WAIT_FOR_A_COUNT"):
        monkeypatch.setattr(bot, name, 0.02)


def run(link, errand=HOSTING, games=1):
    """In the background. Gives a function that waits for the results."""
    played = itertools.islice(Bot(link, GO, Passer(), errand).games(), games)
    done = DaemonPool().submit(lambda: [game.state["result"]["text"] for game, _ in played])
    return lambda: done.result(PATIENCE)


def join(person):
    person.call("lobby")
    offers = person.until("lobby", lambda event: any(event["offers"].values()))["offers"]
    return person.call("accept", offer=next(filter(None, offers.values()))["offer"])["table"]


def test_terms_that_its_engine_cannot_play_cost_a_bot_only_that_game(server):
    ann, link = server.guest("ann"), server.guest("bot")
    link.call("unwatch", table=0)  # so that it is here
    results = run(link, games=2)
    for _ in range(2):
        ann.call("challenge", terms={"size": 6}, side=2, to="bot")
        ann.until("you", lambda you: you["tables"])
    assert results() == ["W+R", "W+R"]


def test_a_bot_saves_a_game_that_was_over_before_it_could_watch(server):
    ann, link = server.guest("ann"), server.guest("bot")
    ann.call("resign", **ann.call("accept", **link.call("challenge", side=2)))
    link.call("unwatch", table=0)  # so that it has all the news at once
    assert run(link)() == ["W+R"]


def test_a_bot_claims_the_game_of_an_opponent_who_stays_away(server, monkeypatch):
    monkeypatch.setattr(limits, "ABSENCE", 0.05)
    ann, results = server.guest("ann"), run(server.guest("bot"))
    join(ann), ann._hang_up()
    assert results() == ["W+F"]


def test_two_bots_with_no_view_on_dead_stones_still_count(server):
    both = [run(server.guest("one")), run(server.guest("two"), Errand(opponent="one"))]
    assert [results() for results in both] == [["W+7.5"]] * 2


def test_a_bot_that_starts_again_in_its_last_game_stops_with_the_tournament(server, monkeypatch):
    monkeypatch.setattr(limits, "LOBBY_BATCH", 0.5)  # so that it hears of it only when it is over
    ann, link = server.guest("ann", bot=True), server.account("bot", bot=True)
    number = ann.call("organise", name="Cup", terms={"size": 5}, games=1, size=2)
    ann.call("enter", **number), link.call("enter", **number)
    results = run(link, Errand(tournament="Cup"), games=None)
    ann.watch(1), play(1, [ann], "C3"), ann.until(move_number=2)
    ann.call("resign", table=1)
    assert results() == ["W+R"]


def test_a_bot_hosts_again_when_the_server_has_forgotten_its_game(tmp_path):
    with meeting(tmp_path / "old") as old:
        link, ann = Link(old.address, "bot"), Person(old.address, "ann")
        results = run(link)
        ann.watch(table := join(ann)), play(table, [ann], "C3"), ann.until(move_number=2)
    with link, ann, meeting(tmp_path / "new", old.port) as new:
        bob = new.guest("bob")
        bob.call("resign", table=join(bob))
        assert results() == ["W+R"]
