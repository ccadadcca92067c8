"""Othello, tafl and a stranger's game in headless Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from browsing import on_screen, press
from serving import serving

HEXAPAWN = Path(__file__).with_name("hexapawn.py")
TWO_PEOPLE = ["person", "person"]
BEFORE_A_PASS = ["e6", "f6", "d3", "e7", "e8", "d8", "g7"]  # then f8 leaves Black no move
# The defender on c1 goes to b1 and takes b2, and must go on to e1 and take e2.
RAMPAGE = "dim:7 atkf:n ber:c start:/2T4/1t2t2/1T2T2/6t/7/5K1/7/"
PUZZLE = """[puzzle-mode:strict]
[puzzle-start:0a]
[start-comment:Escape in two. (Hint: go to the edge.)]
[rules:dim:5 atkf:n cen: start:/5/3t1/2K2/1t3/5/]

1. Kc3-a3 b4-a4
2. Ka3-a1
"""
CLOCKED = """[time-control:600 30/3]
[rules:dim:5 atkf:n cen: start:/5/3t1/2K2/1t3/5/]

1. Kc3-c2 b4-b3
[590 30/3|500 30/3]
"""


@pytest.fixture
def server():
    with serving("random", [HEXAPAWN], game="othello") as served:
        yield served


class Table:
    def __init__(self, page, server, game):
        self.page, self.rows = page, server.get(f"/api/games/{game}").json()["rows"]
        self.status = page.locator(".status")
        page.goto(f"/#/game/{game}")
        page.wait_for_selector(".status:not(:empty)")

    def at(self, square):
        (place,) = [(row.index(square), y) for y, row in enumerate(self.rows) if square in row]
        return on_screen(self.page, *place)

    def click(self, *squares):
        for square in squares:
            self.page.mouse.click(*self.at(square))

    def drag(self, start, end):
        self.page.mouse.move(*self.at(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.at(end), steps=2)
        self.page.mouse.up()

    def swipe(self, start, end):
        session = self.page.context.new_cdp_session(self.page)
        for kind, squares in [("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])]:
            points = [dict(zip("xy", self.at(square), strict=True)) for square in squares]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def expect(self, selector, count):
        expect(self.page.locator(f".boards {selector}")).to_have_count(count)

    def expect_move(self, number):
        expect(self.page.locator(".move-number")).to_have_text(f"Move {number}")


def start(server, game, **terms):
    return server.start(game=game, size=None, lineup="random", **terms)


def test_the_form_offers_each_game_its_own_terms(page):
    def fields():
        return page.eval_on_selector_all(
            "dialog :is(select, [name=komi])", "a => a.map(x => x.name)"
        )

    page.goto("/")
    page.get_by_role("button", name="New game").click()
    page.get_by_text("Go", exact=True).click()
    assert fields() == ["size", "rules", "handicap", "komi", "side", "level", "lineup"]
    page.get_by_text("Othello").click()
    assert fields() == ["side", "level", "lineup"]
    page.get_by_text("Tafl", exact=True).click()
    page.select_option("[name=rules]", label="Other")
    page.fill("[name=rules_text]", RAMPAGE)
    page.select_option("[name=side]", label="Defenders")
    expect(page.locator("[name=lineup] :checked")).to_have_text("default")
    page.select_option("[name=lineup]", "random")
    expect(page.locator("[name=level]")).to_be_disabled()
    press(page, "Start")
    expect(page.locator(".status")).to_have_text("Your move.")
    page.keyboard.press("b")
    for key in ["ArrowLeft", "ArrowLeft", "ArrowDown", "Enter", "ArrowLeft", "Enter"]:  # b3-a3
        page.keyboard.press(key)
    expect(page.locator(".tree .node.dark")).not_to_have_count(0)
    page.get_by_role("tab", name="Rules").click()
    expect(page.locator(".rules")).to_contain_text("Berserk")
    page.get_by_role("tab", name="Analysis").click()
    expect(page.get_by_label("Ownership")).to_have_count(0)


def test_othello_shows_moves_and_flips_and_passes_for_a_side_with_no_move(page, server):
    game = start(server, "othello", seats=TWO_PEOPLE)
    for move in BEFORE_A_PASS:
        state = server.call(game, "play", moves=[move])
    table = Table(page, server, game)
    table.expect(".legal", len(state["legal"]))
    page.mouse.move(*table.at("f8"))
    table.expect(".flips", 1)
    table.click("a1", "f8")
    expect(table.status).to_have_text("Black passed.White to move.")
    press(page, "Take back")
    table.expect_move(len(BEFORE_A_PASS))


def test_every_move_of_an_othello_ending_gets_its_exact_value(page, server):
    game = start(server, "othello")
    while (state := server.call(game, "genmove"))["move_number"] < 52:
        pass
    server.call(game, "use", use={"move": "search"})
    table = Table(page, server, game)
    page.keyboard.press("a")
    table.expect(".candidate:has-text('exact')", len(state["legal"]))
    assert len(state["legal"]) > 1


def test_a_berserk_turn_is_dragged_and_then_finished_with_one_click(page, server):
    table = Table(page, server, start(server, "tafl", rules=RAMPAGE))
    table.drag("c1", "d2")
    table.expect(".held", 0)
    table.drag("c1", "b1")
    expect(page.locator(".caption")).to_have_text("The piece on b1 must move again.")
    table.expect(".taken", 1)
    table.expect(".target", 1)
    table.click("e1")
    expect(table.status).to_have_text("Attackers to move.")
    expect(page.locator(".tree .node.light")).to_have_count(2)


def test_set_up_moves_the_one_king_and_never_clears_him(page, server):
    table = Table(page, server, start(server, "tafl", rules="brandub"))
    for name in ("Set up", "King"):
        press(page, name)
    table.click("b2")
    table.expect("[data-point=d4]", 0)
    press(page, "Clear")
    table.expect(".piece", 1)
    table.expect("[data-point=b2]", 1)


def test_a_strangers_game_is_played_by_click_touch_and_keys(page, server):
    game = server.start(game="hexapawn", size=None, seats=TWO_PEOPLE)
    table = Table(page, server, game)
    expect(table.status).to_have_text("South to move.")
    page.keyboard.press("a")
    table.expect(".candidate path", 1)
    table.click("b1", "b2")
    expect(table.status).to_have_text("North to move.")
    table.swipe("a3", "a2")
    expect(table.status).to_have_text("South to move.")
    for key in ["b", "Enter", "ArrowUp", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    expect(table.status).to_have_text("South wins.")
    table.expect(".piece", 5)


def test_a_puzzle_hides_its_hint_and_its_moves_and_answers_the_right_one(page, server):
    like = start(server, "tafl")
    table = Table(page, server, server.upload(PUZZLE, like=like, moves=0))
    expect(page.get_by_text("go to the edge")).to_be_hidden()
    expect(page.locator(".tree")).to_be_hidden()
    page.get_by_text("Show the hint").click()
    expect(page.get_by_text("go to the edge")).to_be_visible()
    page.keyboard.press("End")
    table.drag("c3", "c1")
    expect(page.locator("#notices")).to_have_text("That move is not in the solution.")
    table.expect_move(0)
    table.drag("c3", "a3")
    table.expect_move(2)
    table.drag("a3", "a1")
    expect(page.locator(".verdict").first).to_contain_text("Solved")
    press(page, "Show the solution")
    expect(page.locator(".tree")).to_be_visible()


def test_a_replay_shows_its_clocks_and_can_be_played_on_from_and_returned_to(page, server):
    table = Table(page, server, server.upload(CLOCKED, like=start(server, "tafl")))
    clocks = page.locator(".player time")
    expect(clocks).to_have_text(["8:20", "9:50"])
    page.keyboard.press("ArrowLeft")
    expect(clocks).to_have_text(["10:00", "9:50"])
    press(page, "Play on")
    page.select_option("[name=lineup]", "random")
    press(page, "Start")
    expect(table.status).to_have_text("Your move.")
    expect(clocks.last).to_have_text("9:50")
    press(page, "Back to the study")
    expect(page.get_by_role("button", name="Set up")).to_be_visible()
    table.drag("d2", "d1")
    table.expect_move(2)
    press(page, "Back to the main line")
    table.expect_move(1)


def test_a_game_is_chosen_from_a_collection_and_saved_in_another_format(page):
    content = b'[Black "Ada"]\n1. f5 d6 *\n\n[Black "Bo"]\n1. f5 f6 2. e6 *\n'
    page.goto("/")
    file = {"name": "club.pgn", "mimeType": "text/plain", "buffer": content}
    page.set_input_files("input[type=file]", file)
    page.get_by_role("searchbox").fill("bo")
    page.keyboard.press("Enter")
    expect(page.locator(".move-number")).to_have_text("Move 3")
    press(page, "Download")
    with page.expect_download() as download:
        press(page, ".txt")
    assert Path(download.value.path()).read_text().split() == ["f5f6e6"]
