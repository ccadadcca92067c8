import io
import json
import queue

import pytest
from hypothesis import given
from hypothesis import strategies as st

from commands import moyo
from manual import blocks
from moyo import Choice, Game, implements
from moyo.blackboard.hooks import Connection
from moyo.protocols.katago import engine
from moyo.protocols.katago.queries import Query, checked

PATIENCE = 300  # seconds; kernels may have to compile
USUAL = {"id": "q", "moves": [], "rules": "chinese", "boardXSize": 7, "boardYSize": 7}
ENDLESS = {"maxVisits": 10_000_000, "reportDuringSearchEvery": 0.01}


class Client:
    def __init__(self, game):
        self.replies = queue.SimpleQueue()
        self.session = engine.Session(game, self)

    def write(self, line):
        self.replies.put(json.loads(line))

    def flush(self):
        pass

    def send(self, **fields):
        self.session.obey(json.dumps(fields if "action" in fields else USUAL | fields))

    def until(self, **fields):
        """All the replies up to the first that has these."""
        replies = [self.replies.get(timeout=PATIENCE)]
        while any(replies[-1].get(name) != value for name, value in fields.items()):
            replies.append(self.replies.get(timeout=PATIENCE))
        return replies

    def ask(self, **fields):
        self.send(**{"maxVisits": 12} | fields)
        return self.until(id="q", isDuringSearch=False)[-1]

    def settle(self):
        self.send(id="end", action="terminate_all")
        self.send(id="last", maxVisits=1, priority=-(2**70))
        self.until(id="last", isDuringSearch=False)


@pytest.fixture(scope="module")
def client():
    with Game(threads=1, seed=1) as game:
        yield (client := Client(game))
        client.session.close()


def served(text, **terms):
    sink = io.BytesIO()
    with Game(threads=1, **terms) as game:
        engine.serve(game, Connection(io.BytesIO(text.encode()), sink))
    return [json.loads(line) for line in sink.getvalue().splitlines()]


def test_what_is_waiting_is_finished_when_input_ends():
    example = "\ufeff" + blocks("docs/protocols/katago.md", "json")[0].replace("\n", "\r\n")
    *refusals, reply = served(f"[1]\n\n{'[' * 5000}\n{'x' * 70_000}\n{example}")
    assert [[*refusal] for refusal in refusals] == [["error"]] * 3
    assert (reply["id"], reply["turnNumber"], reply["rootInfo"]["visits"]) == ("a", 1, 50)
    assert reply["moveInfos"][0]["pv"][0] == reply["moveInfos"][0]["move"]


@pytest.mark.parametrize(("view", "sign"), [("BLACK", 1), ("WHITE", -1), ("SIDETOMOVE", -1)])
def test_grids_start_at_the_top_left_and_figures_are_in_the_view_asked_for(client, view, sign):
    # Black has walled off the top six rows, and White the bottom three.
    walls = [[side, f"{column}{row}"] for side, row in ("B4", "W3") for column in "ABCDE"]
    reply = client.ask(
        boardXSize=5,
        boardYSize=9,
        komi=0.5,
        initialStones=[*walls, ["B", "(1,1)"], ["B", "c6"], ["B", "D8"], ["W", "C1"], ["W", "C2"]],
        initialPlayer="W",
        includeOwnership=True,
        includeMovesOwnership=True,
        includePolicy=True,
        overrideSettings={"reportAnalysisWinratesAs": view},
    )
    for figures in (reply["rootInfo"], reply["moveInfos"][0]):
        assert sign * figures["scoreLead"] > 5 and sign * (figures["winrate"] - 0.5) > 0.3
    for owned in (reply["ownership"], reply["moveInfos"][0]["ownership"]):
        assert len(owned) == 45 and sign * owned[0] > 0.5 > -0.5 > sign * owned[-1]
    policy = reply["policy"]
    assert len(policy) == 46 and policy[6] == -1 and policy.count(-1) == 15
    assert sum(share for share in policy if share > 0) == pytest.approx(1, abs=1e-3)


def test_only_allowed_moves_are_searched_even_in_an_inherited_tree(client):
    def searched(**fields):
        return {info["move"] for info in client.ask(**fields)["moveInfos"]}

    def only(player, *moves):
        return [{"player": player, "moves": moves, "untilDepth": 1}]

    usual = searched(overrideSettings={"maxTime": 60})
    assert not usual & searched(avoidMoves=only("B", *usual), overrideSettings={"maxTime": 60})
    assert searched(allowMoves=only("B", "A1", "B1"), avoidMoves=only("B", "B1")) == {"A1"}
    assert searched(allowMoves=only("B", "pass")) == {"pass"}
    assert searched(allowMoves=only("B")) == set()
    assert "D4" in searched(allowMoves=only("W", "A1"))


def test_turns_are_taken_by_priority_and_a_terminated_one_has_no_results(client):
    client.send(id="first", overrideSettings={"maxTime": PATIENCE}, **ENDLESS)
    client.until(id="first", isDuringSearch=True)
    moves = [["B", "D4"], ["W", "C3"], ["B", "pass"]]
    client.send(moves=moves, analyzeTurns=[0, 1, 2, 3], priorities=[1, 9, 5, 1], maxVisits=2)
    client.send(id="t", action="terminate", terminateId="q", turnNumbers=[2])
    client.send(id="u", action="terminate", terminateId="first")
    replies = [r for r in client.until(id="q", turnNumber=3) if not r.get("isDuringSearch")]
    assert {"id": "q", "turnNumber": 2, "isDuringSearch": False, "noResults": True} in replies
    assert {"id": "u", "action": "terminate", "terminateId": "first"} in replies
    searched = [(reply["id"], reply["turnNumber"]) for reply in replies if "rootInfo" in reply]
    assert searched == [("first", 0), ("q", 1), ("q", 0), ("q", 3)]


def test_pondering_holds_up_nothing_and_keeps_its_tree(client):
    client.send(id="ponder", priority=100, **ENDLESS)
    before = client.until(id="ponder", isDuringSearch=True)[-1]["rootInfo"]["visits"]
    assert client.ask(moves=[["B", "A1"]])["moveInfos"]
    client.send(id="t", action="terminate_all")
    assert client.until(id="ponder", isDuringSearch=False)[-1]["rootInfo"]["visits"] > before
    client.settle()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"moves": [["B", "D4"], ["W", "D4"]]}, "Illegal move 1: D4 is occupied"),
        ({"moves": [["B", "H1"]]}, "off the 7x7 board"),
        ({"moves": [["R", "A1"]]}, '"B" or "W"'),
        ({"initialStones": [["B", "(0,7)"]]}, "off the 7x7 board"),
        ({"initialStones": [["B", "pass"]]}, "cannot be a pass"),
        ({"avoidMoves": [{"player": "B", "moves": ["I1"], "untilDepth": 1}]}, "not a point"),
        ({"boardXSize": 20}, "19"),
        ({"komi": 6.3}, "0.5"),
        ({"maxVisits": 0}, "greater"),
        ({"rules": "ing"}, "unknown rules"),
        ({"analyzeTurns": [1]}, "Invalid turn number: 1"),
        ({"priorities": [1]}, "one priority for each"),
        ({"action": "dance", "id": "q"}, "unknown action"),
    ],
)
def test_a_bad_query_gets_an_error_that_names_its_field(client, fields, cause):
    client.send(**fields)
    (reply,) = client.until(id="q")
    assert reply["field"] == next(iter(fields)) and cause in reply["error"]


def test_too_many_turns_are_refused_together(client, monkeypatch):
    monkeypatch.setattr(engine, "MOST_WAITING", 1)
    client.send(moves=[["B", "D4"]], analyzeTurns=[0, 1])
    assert "too much is waiting" in client.until(id="q")[0]["error"]


def test_what_is_not_done_is_warned_of(client):
    client.send(maxVisits=1, rules="stone_scoring", typo=1, overrideSettings={"antiMirror": True})
    *warnings, _ = client.until(isDuringSearch=False)
    assert [warning["field"] for warning in warnings] == ["typo", "overrideSettings", "rules"]
    assert "tax" in warnings[-1]["warning"]


@pytest.mark.parametrize(
    ("fields", "rules", "bonus"),
    [
        ({}, "chinese", 3),
        ({"rules": "bga"}, "aga", 2),
        ({"rules": "new zealand", "whiteHandicapBonus": "N"}, "new-zealand", 3),
        ({"rules": {"scoring": "TERRITORY", "ko": "SIMPLE", "suicide": False}}, "japanese", 0),
    ],
)
def test_the_rules_give_white_a_bonus_for_a_handicap(fields, rules, bonus):
    stones = {"initialStones": [["B", "C3"], ["B", "E5"]], "moves": [["B", "C5"]], "komi": 0.5}
    board = checked(Query, USUAL | stones | fields).positions()[-1]
    assert (board.setup.rules, board.white_bonus) == (rules, 0.5 + bonus)


def test_a_faulty_module_fails_one_query_and_not_the_next():
    @implements(Choice)
    def broken() -> Choice:
        raise KeyError

    replies = served(f"{json.dumps(USUAL)}\n" * 2, use={"move": broken})
    assert ["move=broken" in reply["error"] for reply in replies] == [True, True]


def test_it_is_not_a_player():
    assert "over GTP" in moyo("play", "--size", "5", "--white", "katago:katago").err


NUMBERS = st.sampled_from([-1, 0, 1, 2, 1e-320, 1e308, 10**30, float("nan"), True, None])
WORDS = st.sampled_from(["B", "w", "pass", "A1", "(1,1)", "T19", "aga", "", "\ud800", "maxTime"])
VALUES = st.recursive(
    NUMBERS | WORDS, lambda part: st.lists(part, max_size=3) | st.dictionaries(WORDS, part)
)
FIELDS = [field.alias for field in Query.model_fields.values() if field.alias != "id"]


@given(st.dictionaries(st.sampled_from([*FIELDS, "\ud800"]), VALUES, min_size=1, max_size=2))
def test_any_value_in_any_field_is_searched_or_refused(client, fields):
    client.send(**{"maxVisits": 2} | fields)
    client.send(id="t", action="terminate_all")
    client.send(id="last", maxVisits=1, priority=-(10**31))
    replies = client.until(id="last")
    assert all("field" in reply for reply in replies if "error" in reply)
