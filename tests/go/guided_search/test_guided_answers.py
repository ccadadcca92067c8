import pytest

from diagrams import diagram
from moyo import Engine, Lineup
from moyo.games.go import BLACK, WHITE, Certainty, LifeAndDeath, Outcome

CORNER = """
    . .  . . . . . . .
    . .  . . . . . . .
    . .  . . . . . . .
    . .  . . . . . . .
    . .  . . . . . . .
    . .  . . . . . . .
    X X  X X X . . . .
    O Ot O O X . . . .
    b a  . O X . . . .
"""
# Black a, White b, and Black takes the ko at c.
BENT_FOUR = """
    . .  . . . . . . .
    . .  . . . . . . .
    . .  . . . . . . .
    . .  . . . . . . .
    . .  . . . . . . .
    X X  X . . . . . .
    O O  X X X . . . .
    c Ot O O X . . . .
    b a  . O X . . . .
"""


def engine_with(**options):
    settings = {f"life_and_death.{name}": value for name, value in options.items()}
    return Engine(Lineup.load("default").changed({"life_and_death": "guided"}, settings))


@pytest.fixture(scope="module")
def unaided():
    """The classical reader gets one node, so the search has to answer."""
    with engine_with(question_nodes=1, visits=100) as engine:
        yield engine


def test_the_search_estimates_what_the_prover_is_not_given_time_for(unaided):
    board, marks = diagram(CORNER)
    fate = unaided.ask(LifeAndDeath.fate, board, marks["t"])
    assert fate[:4] == ("unsettled", "estimated", marks["a"], marks["a"])


def test_a_move_is_judged_by_the_reply_to_it(unaided):
    board, marks = diagram(CORNER)
    for question in (LifeAndDeath.owl_does_attack, LifeAndDeath.owl_does_defend):
        assert unaided.ask(question, board, marks["a"], marks["t"]) == Outcome.WORKS
        assert unaided.ask(question, board, marks["b"], marks["t"]) == Outcome.FAILS


def test_a_proof_is_passed_on_as_one():
    board, marks = diagram(CORNER)
    with engine_with() as engine:
        reading = engine.ask(LifeAndDeath.owl_defend, board, marks["t"])
    assert (reading.move, reading.certainty) == (marks["a"], Certainty.PROVED)


def test_a_ko_is_good_for_the_side_that_takes_it_first(unaided):
    board, marks = diagram(BENT_FOUR)
    attack = unaided.ask(LifeAndDeath.owl_attack, board, marks["t"])
    assert attack[:2] == (Outcome.GOOD_KO, marks["a"])
    defence = unaided.ask(LifeAndDeath.owl_defend, board.play(marks["a"]), marks["t"])
    assert defence[:2] == (Outcome.BAD_KO, marks["b"])


@pytest.mark.parametrize("first", [BLACK, WHITE])
def test_the_crux_is_the_group_that_is_shut_in(unaided, first):
    board, marks = diagram(CORNER, first)
    crux = unaided.ask(LifeAndDeath.crux, board, tuple(board.pieces()), 100)
    assert (set(crux.stones), crux.reading.move) == (board.chain(marks["t"]), marks["a"])
