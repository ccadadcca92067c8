import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from moyo import Game, MoyoError
from moyo.errors import BadRecord, IllegalMove, StorageError
from moyo.games.record import Record
from moyo.storage.game_file import read_games
from mutations import damaged


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.moyo"


def new_game(path=None, **more):
    return Game(size=9, lineup="random", file=path, **more)


def shape(record):
    return [(node.step, len(node.children), node is record.current) for node in record.root.walk()]


def test_an_abandoned_line_stays_as_a_variation(path):
    with new_game(path) as game:
        game.play("C3", "D4", "E5")
        game.undo(2)
        game.play("G7")
        game.undo()
    with Game(file=path) as game:
        assert game.position.move_number == 1
        assert game.variations() == ["G7", "D4"]
        game.redo(2, variation=1)
        assert game.position.move_number == 3


def test_a_refused_request_changes_nothing():
    with new_game() as game:
        game.play("C3")
        before = game.position
        for refused in (lambda: game.play("D4", "C3"), lambda: game.undo(2), game.redo):
            with pytest.raises(MoyoError):
                refused()
        assert game.position is before
        assert game.variations() == []


@given(st.lists(st.sampled_from(["play", "play", "undo", "redo", "other", "resign"]), max_size=14))
def test_reopening_restores_the_whole_tree(tmp_path_factory, actions):
    path, chance = tmp_path_factory.mktemp("tree") / "g.moyo", random.Random(0)
    with new_game(path) as game:
        for action in actions:
            children = len(game.tree.node.children)
            if action == "play":
                game.play(chance.choice(game.position.legal_moves()[:3]))
            elif action == "resign":
                game.resign()
                assert game.over
            elif action == "undo" and game.position.move_number:
                game.undo()
            elif action != "undo" and children:
                game.tree.go_to(game.tree.node.children[0 if action == "redo" else -1])
        expected = (shape(game.record), game.position, game.tree.result)
    with Game(file=path) as game:
        assert (shape(game.record), game.position, game.tree.result) == expected


def test_starting_another_game_erases_nothing(path):
    with new_game(path) as game:
        game.start(Record(game.type.setup(5)))  # in place of the empty one
        game.play("C3")
        game.start(Record(game.type.setup(13)))
    assert [(r.setup.width, len(r.line())) for r in read_games(path)] == [(5, 2), (13, 1)]
    assert [each.name for each in path.parent.iterdir()] == [path.name]


def test_a_resumed_game_keeps_its_lineup_seed_and_effort(path):
    with new_game(path, visits=9) as game:
        game.use({"tactics": "simple"}, {"tactics.time_limit": "3"})
        seed = game.engine.blackboard.seed
    with Game(file=path) as game:
        tactics = game.engine.blackboard.graph.modules["tactics"]
        assert (tactics.label, tactics.options["time_limit"]) == ("tactics=simple", 3)
        assert (game.engine.blackboard.seed, game.engine.effort.visits) == (seed, 9)


def test_opening_a_file_starts_no_program_that_it_names(path, tmp_path, caplog):
    with new_game(path, use={"move": f"gtp:touch {tmp_path}/started"}):
        pass
    with Game(file=path, visits=1) as game:
        assert "gtp" not in game.engine.blackboard.graph.uses["move"]
    assert "goes on without move=gtp:touch" in caplog.text
    assert not (tmp_path / "started").exists()


def test_other_terms_than_the_files_are_refused(path):
    new_game(path).close()
    with pytest.raises(MoyoError, match="has width 9, not 13"):
        Game(size=13, file=path)
    new_game(path).close()


def test_bad_terms_leave_no_file(path):
    with pytest.raises(MoyoError):
        Game(size=30, file=path)
    assert not path.exists()


def test_a_second_writer_is_refused_but_a_reader_is_not(path, tmp_path):
    with new_game(path) as game:
        game.play("C3")
        (tmp_path / "alias.moyo").symlink_to(path)
        for name in (path, tmp_path / "alias.moyo"):
            with pytest.raises(StorageError, match="in use"):
                Game(file=name)
        assert len(read_games(path)[0].line()) == 2
        game.play("D4")


@pytest.mark.parametrize(
    ("sql", "words"),
    [
        ("PRAGMA user_version = 99", "later Moyo"),
        ("PRAGMA application_id = 1", "not a Moyo game file"),
        ("UPDATE nodes SET content = x'c1'", "damaged"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_and_left_alone(path, sql, words):
    new_game(path).close()
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(sql)
    before = path.read_bytes()
    with pytest.raises(BadRecord, match=words):
        Game(file=path)
    assert path.read_bytes() == before


def test_a_record_given_as_the_game_file_is_not_overwritten(tmp_path):
    (tmp_path / "mine.sgf").write_text("(;SZ[9];B[aa])")
    with pytest.raises(BadRecord, match="not a Moyo game file"):
        Game(file=tmp_path / "mine.sgf")
    assert (tmp_path / "mine.sgf").read_text() == "(;SZ[9];B[aa])"


def test_an_illegal_move_in_a_record_is_named(tmp_path):
    (tmp_path / "bad.sgf").write_text("(;SZ[9];B[aa];W[bb];B[bb])")
    with new_game() as game:
        with pytest.raises(IllegalMove, match=r"move 3 \(Black\) is illegal: B8 is occupied"):
            game.load(tmp_path / "bad.sgf")
        assert game.position.move_number == 0


PLAYER = """
import resource, signal, sys
from moyo import Game, MoyoError
game = Game(lineup="random", file=sys.argv[1])
if len(sys.argv) > 2:
    resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[2]),) * 2)
try:
    while True:
        game.genmove()
        print(game.position.move_number, flush=True)
except MoyoError as error:
    sys.exit(f"{game.position.move_number} {error}")
"""


def saved_moves(path):
    with Game(file=path) as game:
        return game.position.move_number


def test_no_acknowledged_move_is_lost_to_a_kill(path):
    for pause in (0.0, 0.013, 0.05):
        with subprocess.Popen(
            [sys.executable, "-c", PLAYER, path], stdout=subprocess.PIPE
        ) as player:
            heard = [player.stdout.readline()]
            time.sleep(pause)
            player.send_signal(signal.SIGKILL)
            heard += player.stdout.readlines()
        assert saved_moves(path) - int(heard[-1]) in (0, 1)


def test_on_a_full_disk_the_move_is_refused_and_the_game_is_whole(path):
    command = [sys.executable, "-c", PLAYER, path, "150000"]
    player = subprocess.run(command, capture_output=True, text=True, timeout=120)
    acknowledged = int(player.stdout.split()[-1])
    assert player.stderr.splitlines()[-1].startswith(f"{acknowledged} cannot save to")
    assert saved_moves(path) == acknowledged


def test_a_search_whose_move_is_taken_back_leaves_no_trace():
    terms = {"size": 5, "lineup": "classic", "visits": 60, "seed": 3}
    with Game(**terms) as wandering, Game(**terms) as direct:
        for _ in range(4):
            own, *others = (candidate.move for candidate in wandering.hint().candidates)
            wandering.play(own)
            wandering.genmove()
            wandering.undo(2)
            for game in (wandering, direct):
                game.play(others[0])
            assert wandering.hint().candidates == direct.hint().candidates
            assert wandering.genmove() == direct.genmove()


def test_the_options_that_began_a_file_resume_it_whatever_has_changed(path):
    with new_game(path, komi=3) as game:
        game.start(Record(game.type.setup(13, "japanese")))
        game.play("C3")
    with new_game(path, komi=3) as game:
        assert (game.position.setup.width, game.position.move_number) == (13, 1)


def test_a_damaged_setting_does_not_keep_the_game_from_opening(path, caplog):
    with new_game(path) as game:
        game.play("C3")
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE settings SET value = x'c1'")
    with new_game(path) as game:
        assert game.position.move_number == 1
    assert "lost its setting 'seed'" in caplog.text


def test_a_file_with_any_bit_flipped_is_resumed_or_refused(path):
    with new_game(path, seed=1, visits=2) as game:
        game.play("C3", "pass", "pass")
        game.count([])
    content, resumed = path.read_bytes(), 0
    lineup = content.index(b"\xa4name")
    for copy in (*damaged(content, 40), *damaged(content, 30, range(lineup, lineup + 20))):
        path.write_bytes(copy)
        with suppress(MoyoError), Game(file=path) as game:
            resumed += game.dead is not None
    assert resumed > 30


def test_the_moves_can_be_read_from_a_file_that_is_cut_short(path):
    with Game(size=5, lineup="classic", visits=200, seed=1, file=path) as game:
        game.genmove()
        game.genmove()
    path.write_bytes(path.read_bytes()[:-4096])
    assert len(read_games(path)[0].line()) == 3


def test_a_game_file_is_never_given_the_name_of_a_record(tmp_path):
    with pytest.raises(StorageError, match=r"suffix \.moyo"):
        new_game(tmp_path / "game.SGF")
    assert not list(tmp_path.iterdir())


def test_a_record_is_saved_through_a_link_and_never_over_anything_but_a_record(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "link.sgf").symlink_to(tmp_path / "real.sgf")
    with new_game() as game:
        game.save(tmp_path / "link.sgf")
        for name in ("pipe", "a.moyo", "a.gib", "a.sgf.xz", "no/such.sgf", "x" * 300, "a\0"):
            with pytest.raises(StorageError):
                game.save(tmp_path / name)
    assert {each.name for each in tmp_path.iterdir()} == {"pipe", "link.sgf", "real.sgf"}
