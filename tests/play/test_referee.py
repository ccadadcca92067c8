import time

from moyo import RESIGN, Engine
from moyo.games.base import Result
from moyo.games.go import BLACK, GO, WHITE, parse_point
from moyo.play.clocks import TimeControl
from moyo.play.players import LineupPlayer, Player
from moyo.play.referee import Referee
from moyo.play.tree import GameTree, record_of


class Scripted(Player):
    name = "script"

    def __init__(self, moves, dead=None, pause=0.0):
        self.moves, self.dead, self.pause = moves.split(), dead, pause
        self.cleaned = False

    def choose(self, position, clocks, clean_up):
        time.sleep(self.pause)
        self.cleaned |= clean_up
        move = self.moves.pop(0) if self.moves else "pass"
        return RESIGN if move == "resign" else parse_point(move)

    def dead_pieces(self, position):
        if self.dead is None:
            return None
        return frozenset(map(parse_point, self.dead.split())).intersection(position.pieces())


def referee(black, white, size=3, rules="chinese", **more):
    tree = GameTree(GO, record_of(GO.setup(size, rules, komi=0.5), []))
    return Referee(tree, {BLACK: black, WHITE: white}, **more)


def test_an_engine_that_moves_illegally_forfeits():
    game = referee(Scripted("B2"), Scripted("B2"))
    assert game.play_out() == Result(BLACK, how="forfeit")
    assert "B2 is occupied" in game.remark
    assert game.tree.position.move_number == 1


def test_a_person_tries_again():
    person = Scripted("B2 A1 resign")
    person.may_retry = True
    game = referee(Scripted("B2"), person)
    assert game.play_out() == Result(BLACK, how="resignation")
    assert game.tree.position.move_number == 3


def test_agreed_dead_stones_come_off():
    game = referee(Scripted("B2", dead="A1"), Scripted("A1"))
    assert game.play_out() == Result(BLACK, 8.5)


def test_under_tromp_taylor_nothing_comes_off():
    game = referee(Scripted("B2", dead="A1"), Scripted("A1"), rules="tromp-taylor")
    assert game.play_out() == Result(WHITE, 0.5)


def test_a_disagreement_is_played_out():
    black = Scripted("B2 pass A2 B1", dead="A1")
    game = referee(black, Scripted("A1", dead=""))
    assert game.play_out() == Result(BLACK, 8.5)
    assert black.cleaned


def test_a_judge_has_the_last_word():
    judge = Scripted("", dead="A1")
    game = referee(Scripted("B2", dead=""), Scripted("A1", dead=""), judge=judge)
    assert game.play_out() == Result(BLACK, 8.5)


def test_a_slow_player_loses_on_time():
    control = TimeControl.parse("0.5s")
    game = referee(Scripted("B2 A2"), Scripted("A1 C3", pause=0.3), control=control)
    assert game.play_out() == Result(BLACK, how="time")


def test_takeback_restores_the_clocks():
    game = referee(Scripted("B2 A2", pause=0.02), Scripted("A1"), control=TimeControl.parse("1m"))
    game.turn()
    before = game.clocks()
    game.turn()
    game.turn()
    assert game.clocks()[BLACK].main < before[BLACK].main < 60
    game.tree.undo(2)
    assert game.clocks() == before


def test_two_lineups_play_a_whole_game_on_the_clock():
    with Engine("classic", threads=1) as black, Engine("random") as white:
        control = TimeControl.parse("4s")
        game = referee(LineupPlayer(black), LineupPlayer(white), size=5, control=control)
        result = game.play_out()
    assert (result.winner, result.how) == (BLACK, "count")
