import random

import pytest

from clubbing import play
from moyo import Lineup
from waiting import eventually


@pytest.fixture
def matched(server):
    ann, bob = server.typist("ann"), server.typist("bob")
    ann.send("MATCH bob")
    assert bob.read() == "REQMATCH ann"
    assert bob.ask("ACCEPT ann") == "NEWGAME ann WHITE"
    assert ann.read() == "NEWGAME bob BLACK"
    return ann, bob


def test_a_name_that_is_in_use_or_registered_is_a_duplicate(server):
    server.account("ann").close()
    bob, newcomer = server.typist("bob"), server.typist()
    assert newcomer.ask("WHO").startswith("MSG server")
    assert newcomer.ask("USER Ann") == "USERDUPE Ann"
    assert newcomer.ask("user bob") == "USERDUPE bob"
    assert bob.ask("QUIT") == ""
    assert newcomer.ask("USER bob") == "USEROK bob"


def test_who_pairs_each_name_with_its_opponent(server, matched):
    server.guest("cat").heard()
    assert matched[0].ask("WHO") == "BEGWHO ann bob bob ann cat - ENDWHO"


def test_an_illegal_move_is_refused_and_not_relayed(matched):
    ann, bob = matched
    for typist, move in ((ann, "BA1"), (ann, "WF5"), (ann, "B"), (ann, "BZ9"), (bob, "WF5")):
        assert typist.ask(f"MOVE {move}").startswith("MSG server ")
    ann.send("move bf5")
    assert bob.read() == "MOVE BF5"
    assert bob.ask("ENDGAME") == ann.read() == "ENDGAME"


def test_a_whole_game_is_relayed_with_its_passes_left_out(server, matched):
    game = Lineup.load("random", "othello").registry.game
    games = (list(game.random_game(game.setup(), random.Random(n), 99)) for n in range(99))
    positions = next(each for each in games if game.pass_move in [x.step.move for x in each])
    for side, move in (position.step for position in positions):
        if move != game.pass_move:
            line = f"MOVE {'BW'[side - 1]}{game.move_name(move).upper()}"
            matched[side - 1].send(line)
            assert matched[2 - side].read() == line
    assert [typist.read() for typist in matched] == ["ENDGAME", "ENDGAME"]
    [stored] = server.http.get("/api/club/games").json()
    assert stored["result"] == game.result_text(positions[-1].result())


def test_a_program_shares_the_lobby_with_a_page(server):
    ann, bob = server.guest("ann"), server.typist("bob")
    bob.send("MSG ann good  luck")
    assert ann.until("chat")["text"] == "good luck"
    ann.call("say", text="and you", to="bob")
    assert bob.read() == "MSG ann and you"
    assert "only plain Othello" in ann.refused("challenge", to="bob")
    ann.call("challenge", terms={"game": "othello"}, side=1, to="bob")
    assert bob.read() == "REQMATCH ann"
    assert bob.ask("ACCEPT ann") == "NEWGAME ann WHITE"
    [table] = server.club.live
    ann.watch(table), play(table, [ann], "f5")
    assert bob.read() == "MOVE BF5"
    bob.send("MOVE WD6")
    assert ann.until(move_number=2)["step"]["move"] == "d6"
    bob.close()
    assert ann.until(phase="over")["result"]["winner"] == 1


def test_a_match_cannot_be_forced_and_an_endless_line_ends_the_connection(server):
    ann, _bob = server.typist("ann"), server.typist("bob")
    assert "has not asked" in ann.ask("ACCEPT bob")
    assert "yourself" in ann.ask("MATCH ann")
    ann.socket.sendall(b"x" * 5000)
    eventually(lambda: len(server.club.present) == 1)
