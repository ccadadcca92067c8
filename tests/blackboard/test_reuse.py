import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from moyo import (
    Choice,
    Game,
    Memo,
    Seed,
    State,
    Stone,
    helper_type,
    implements,
    module_type,
    question,
)
from moyo.errors import ModuleFault
from moyo.games.go import Board, Chains, parse_point

runs = Counter()


@helper_type()
class Scale:
    def __init__(self, factor):
        self.factor = factor

    def close(self):
        runs["closed"] += 1


@implements(Scale)
def fixed(*, factor: int = 1) -> Scale:
    runs["scale"] += 1
    return Scale(factor)


@module_type(350)
class Room:
    liberties: dict[int, int]

    @question
    def room(self, stone: Stone) -> int:
        raise NotImplementedError


def count_liberties(board: Board, stone: int) -> int:
    runs["reading"] += 1
    return len(board.liberties(stone))


@implements(Room)
def local(board: Board, chains: Chains, memo: Memo) -> Room:
    runs["room"] += 1
    return Room({chain.anchor: memo.read(count_liberties, board, chain.anchor) for chain in chains})


@local.answers(Room.room)
def room(stone: Stone, board: Board, scale: Scale) -> int:
    return scale.factor * len(board.liberties(stone))


@implements(Room)
def blind(board: Board) -> Room:
    return Room({})


@module_type(360)
class Total:
    liberties: int


@implements(Total)
def summed(room: Room) -> Total:
    return Total(sum(room.liberties.values()))


@implements(Choice)
def habit(board: Board, state: State[int], seed: Seed) -> Choice:
    """Its moves depend on all that it has been asked before."""
    habit = (31 * (state.value or 0) + seed + len(state.steps)) % 1009
    state.keep(habit)
    return Choice(board.legal_moves()[1:][habit % 9])


def new_game(**more):
    runs.clear()
    return Game(size=9, lineup="random", plugins=[fixed, local, blind, summed, habit], **more)


def test_playing_runs_nothing_and_a_question_runs_the_graph_once():
    with new_game() as game:
        game.play("A1", "J9", "E5")
        assert not runs
        assert game[Total].liberties == game[Total].liberties == 8
        assert runs["room"] == 1


def test_only_the_readings_that_a_move_touches_run_again():
    with new_game() as game:
        game.play("A1", "J9", "E5")
        game[Room]
        runs.clear()
        game.play("E6")
        assert game[Room].liberties[parse_point("E5")] == 3
        assert runs["reading"] == 2


def test_a_reader_may_not_smuggle_the_position_in():
    @implements(Room)
    def smuggler(board: Board, memo: Memo) -> Room:
        return Room(memo.read(lambda view: {0: board.move_number}, board))

    with new_game(use={"room": smuggler}) as game, pytest.raises(ModuleFault, match="top-level"):
        game[Room]


def test_takeback_restores_the_analysis():
    with new_game() as game:
        game.play("A1")
        before = game[Room]
        game.play("A2")
        game[Room]
        game.undo()
        assert game[Room] is before


def test_a_swap_recomputes_only_what_depends_on_it():
    with new_game() as game:
        game.play("A1")
        game.analyse(Total, Chains)
        game.use({"room": "blind"})
        analysis = game.analyse(Total, Chains)
    computed = {name for name, how in analysis.how.items() if how == "computed"}
    assert computed == {"room", "total"}
    assert analysis[Total].liberties == 0


def test_a_helper_is_made_once_and_closed_when_it_leaves():
    with new_game() as game:
        game.play("A1")
        assert game.ask("room", "a1") == game[Room].room(parse_point("A1")) == 2
        assert runs["scale"] == 1
        game.use(options={"scale.factor": 5})
        assert runs["closed"] == 1
        assert game.ask(Room.room, "A1") == 10


def test_a_resumed_game_has_its_results_questions_and_memo_back(tmp_path):
    with new_game(file=tmp_path / "g.moyo") as game:
        game.play("A1", "J9")
        before = game[Room]
    with new_game(file=tmp_path / "g.moyo") as game:
        assert game[Room] == before
        assert game[Room].room(parse_point("J9")) == 2
        assert runs["room"] == 0
        game.play("E5")
        game[Room]
        assert runs["reading"] == 1


def spoil(path, sql):
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(sql)


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM findings",
        "DROP TABLE findings",
        "UPDATE findings SET content = x'0102'",
        "UPDATE findings SET content = substr(content, 1, length(content) - 3)",
        "UPDATE findings SET key = 'old' || key",
    ],
)
def test_lost_damaged_or_stale_findings_are_recomputed(tmp_path, sql):
    with new_game(file=tmp_path / "g.moyo") as game:
        game.play("A1", "J9")
        before = game[Total]
    spoil(tmp_path / "g.moyo", sql)
    with new_game(file=tmp_path / "g.moyo") as game:
        assert game[Total] == before
        assert runs["room"] == 1
        game.play("E5")


def moves(game, count):
    return [game.genmove() for _ in range(count)]


def test_with_carried_state_a_resumed_or_taken_back_game_continues_exactly(tmp_path):
    with new_game(use={"move": "habit"}, seed=3) as game:
        expected = moves(game, 12)
    with new_game(use={"move": "habit"}, seed=3, file=tmp_path / "g.moyo") as game:
        played = moves(game, 5)
        game.play("J9", "J8")
        moves(game, 2)
        game.undo(4)
        played += moves(game, 2)
    with Game(file=tmp_path / "g.moyo", plugins=[habit]) as game:
        assert played + moves(game, 5) == expected


@pytest.mark.parametrize("change", ["content = x'00'", "key = 'old'"])
def test_carried_state_that_is_lost_restarts_with_a_notice(tmp_path, caplog, change):
    with new_game(use={"move": "habit"}, file=tmp_path / "g.moyo") as game:
        moves(game, 3)
    spoil(tmp_path / "g.moyo", f"UPDATE findings SET {change}")
    with Game(file=tmp_path / "g.moyo", plugins=[habit]) as game:
        moves(game, 1)
    assert "move=habit saved" in caplog.text
    assert "starts afresh" in caplog.text


def test_editing_a_plugin_makes_its_saved_results_stale(tmp_path):
    source = (
        "from moyo import *\n@module_type(350)\nclass Motto:\n    words: str\n"
        "@implements(Motto)\ndef said(position: Position) -> Motto:\n    return Motto('{}')\n"
    )
    for words in ("first", "second"):
        (tmp_path / "motto.py").write_text(source.format(words))
        with Game(
            lineup="random", file=tmp_path / "g.moyo", plugins=[tmp_path / "motto.py"]
        ) as game:
            assert game["motto"].words == words
