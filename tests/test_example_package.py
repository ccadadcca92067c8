"""The package in examples/, found as an installed one is: by its entry points."""

import tomllib

import pytest

from commands import moyo
from manual import blocks, commands
from moyo import Game, Lineup, MoyoError, kernel
from moyo.blackboard import registry
from moyo.errors import BadPlugin, IllegalMove
from moyo.games.base import Edit, Turn
from moyo.games.go import LifeAndDeath, Outcome, point_name
from moyo.games.grid import BLACK, EMPTY, WHITE, GridGame, point_at
from repository import EXAMPLES

PACKAGE = EXAMPLES / "package"


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    project = tomllib.loads((PACKAGE / "pyproject.toml").read_text())["project"]
    entries = [f"{name} = {module}" for name, module in project["entry-points"]["moyo"].items()]
    (about := tmp_path / "site/moyo_extras-1.0.dist-info").mkdir(parents=True)
    (about / "METADATA").write_text(f"Name: {project['name']}\n")
    (about / "entry_points.txt").write_text("\n".join(["[moyo]", *entries]))
    for folder in (about.parent, PACKAGE):
        monkeypatch.syspath_prepend(folder)
        monkeypatch.setenv("PYTHONPATH", str(folder), prepend=":")
    monkeypatch.chdir(tmp_path)
    registry._registry.cache_clear()
    yield
    registry._registry.cache_clear()


@pytest.fixture
def hexapawn(tmp_path):
    """The first example in the manual, as a plugin."""
    source = blocks("docs/writing/games.md", "python")[0]
    (tmp_path / "pawns.py").write_text(source.partition("with Game(")[0])
    return tmp_path / "pawns.py"


def test_the_manuals_commands_run():
    said = []
    for words in commands("docs/writing/games.md"):
        frugal = ["--workers", "1"] * (words[0] in ("match", "compare"))
        said.append(ran := moyo(*words, *frugal))
        assert ran.code == 0, (words, ran.err)
    perft, _, match, comparison, _ = (ran.out for ran in said)
    assert perft.split()[-1] == str(7**4)
    assert "Connect Four 7x6" in match and "100.0%" in match
    assert "solved" in comparison and "blind" in comparison


@pytest.mark.parametrize("chosen", ["life_and_death=trial", "cuts=shared_liberty"])
def test_the_modules_for_go_keep_the_contract(chosen):
    ran = moyo("check", "--use", chosen, "--size", "4")
    assert ran.code == 0 and ran.out.startswith(chosen), ran


def test_the_reader_finds_the_vital_point_of_three_in_a_row():
    with Game(size=7, lineup="random", use={"life_and_death": "trial"}) as game:
        game.play(*"A2 A3 B2 B3 C2 C3 D2 D3 D1 E2 G7 E1".split())  # noqa: SIM905
        for question in (LifeAndDeath.owl_attack, LifeAndDeath.owl_defend):
            reading = game.ask(question, "A2")
            assert (reading.outcome, point_name(reading.move)) == (Outcome.WORKS, "B1")


def test_the_new_adviser_is_heard_without_being_named():
    assert "cuts" in Lineup.load().graph.modules["move"].advisers
    with Game(size=7, lineup="random") as game:
        game.play("G7", "B4", "G6", "D4")
        assert "cuts: comes between the stone at D4 and the stone at B4" in game.why("C4")


def test_each_game_gets_only_its_own_modules(hexapawn):
    assert "cuts" not in Lineup.load(game="connect_four").registry.types
    assert Lineup.load(game="connect_four").graph.uses["evaluator"] == "threats"
    assert [*Lineup.load(plugins=[hexapawn]).registry.implementations["evaluator"]] == ["blind"]


def test_the_search_sees_a_double_threat_coming():
    with Game("connect_four", visits=5000, seed=1) as game:
        game.play("d1", "d2", "e1", "e2")
        assert game["move"].candidates[0].exact and game["move"].win_rate == 1
        assert game.type.move_name(game["move"].move) in ("c1", "f1")


@pytest.mark.parametrize("kind", ["board", "evaluator", "move"])
def test_each_starter_keeps_the_contract_and_finds_its_game(kind):
    assert moyo("new", kind, f"my_{kind}.py", "--game", "connect_four").code == 0
    ran = moyo("check", f"my_{kind}.py")
    assert ran.code == 0 and ran.out.startswith(f"{kind}=my_{kind}"), ran


def test_a_plugin_for_any_grid_game_must_be_told_which(hexapawn):
    moyo("new", "move", "greedy.py", "--game", "connect_four")
    site = hexapawn.with_name("site")
    with (site / "moyo_extras-1.0.dist-info/entry_points.txt").open("a") as entries:
        entries.write("\npawns = installed_pawns")
    hexapawn.rename(site / "installed_pawns.py")
    assert "say which with --game (connect_four, hexapawn)" in moyo("check", "greedy.py").err


def test_a_record_keeps_moves_setup_variations_and_comments(hexapawn, tmp_path):
    path = tmp_path / "game.sgf"
    path.write_text("Notes\r\n(;GM[Hexapawn]AE[aa]PB[Ann](;B[bcbb]C[bold];W[cabb])(;B[acab]))")
    game = Lineup.load(plugins=[hexapawn]).registry.game
    (record,) = game.read(path)
    assert [node.step for node in record.line()][1:3] == [
        Edit(((point_at(2, 0), EMPTY),)),
        Turn(BLACK, game.parse_move("b1-b2")),
    ]
    path.write_text(game.write(record))
    assert next(game.read(path)).flat() == record.flat()
    assert '"position": ".O./.O./X.X"' in moyo("show", path, "--plugin", hexapawn, "--json").out


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        (";B[da]", "the rules do not allow d6"),
        (";W[df]", "other side's turn"),
        (";B[hf]", "off the 7x6 board"),
        ("SZ[19]", "played on 7x6"),
        (";B[af];W[bf];B[ae];W[be];B[ad];W[bd];B[ac];W[bc]", "the game is over"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(record, cause, tmp_path):
    (tmp_path / "bad.sgf").write_text(f"(;GM[connect_four]{record})")
    ran = moyo("show", "bad.sgf")
    assert ran.code == 2 and cause in ran.err


@pytest.mark.parametrize("step", [Turn(BLACK, -1), Turn(BLACK, 2**40), Edit(((7, WHITE),))])
def test_nothing_off_the_board_reaches_the_rules(step):
    with Game("connect_four", lineup="random") as game, pytest.raises(IllegalMove, match="off"):
        game.position.after(step)


def test_an_authors_mistakes_are_named():
    @kernel
    def beyond(cells, side):
        yield point_at(0, 2)

    for start, rule, cause in [([".", ".."], beyond, "equal rows"), ([".."], print, "@kernel")]:
        with pytest.raises(BadPlugin, match=cause):
            GridGame("mine", start, rule, rule)
    game = GridGame("mine", [".."], beyond, beyond)
    with pytest.raises(MoyoError, match="a move off the board"):
        game.start(game.setup()).legal_moves()
