"""The main flows, in headless Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from browsing import on_screen, press
from commands import moyo
from repository import EXAMPLES
from serving import serving
from waiting import eventually

ATARIS = EXAMPLES / "ataris.py"
MARKUP = "<img src=x onerror=alert(1)>"
RECORD = f"(;SZ[7]PB[{MARKUP}];B[cc]C[{MARKUP}](;W[ee];B[ce])(;W[ec]C[other]))"
ATARI = "(;SZ[7];B[cd];W[dd];B[dc];W[aa];B[ed];W[ga])"
THREE_IN_A_ROW = "(;SZ[7]AB[ae][be][ce][de][ef][eg][ee]AW[af][bf][cf][df][dg]PL[B])"


@pytest.fixture
def server():
    with serving(plugins=[ATARIS]) as served:
        yield served


def click(page, point, size=7):
    page.mouse.click(*on_screen(page, "ABCDEFGHJ".index(point[0]), size - int(point[1:])))


def stones(page):
    return page.locator(".boards .piece")


def study(page, server, record):
    page.goto(f"/#/game/{server.upload(record)}")
    page.wait_for_selector(".status:not(:empty)")


def test_playing_taking_back_asking_why_reloading_and_resigning(page):
    page.goto("/")
    page.get_by_role("button", name="New game").click()
    page.select_option("[name=size]", "9")
    page.fill("[name=clock]", "5m+3s")
    press(page, "Start")
    expect(page.locator(".status")).to_have_text("Your move.")
    click(page, "E5", 9)
    expect(stones(page)).to_have_count(2)
    press(page, "Why?")
    expect(page.locator(".reasons h3")).to_contain_text("White")
    press(page, "Take back")
    expect(stones(page)).to_have_count(0)
    press(page, "Hint")
    expect(page.locator(".reasons h3")).to_contain_text("Hint: Black")
    press(page, "Redo")
    expect(stones(page)).to_have_count(2)
    page.reload()
    expect(stones(page)).to_have_count(2)
    press(page, "Resign")
    page.locator("dialog .primary").click()
    expect(page.locator(".status")).to_have_text("White wins by resignation.")
    page.keyboard.press("Home")
    expect(stones(page)).to_have_count(0)
    click(page, "A1", 9)
    press(page, "Cancel")
    page.get_by_role("link", name="Games").click()
    expect(page.locator(".saved")).to_contain_text("W+R")


def test_a_game_by_keyboard_alone_at_phone_width_is_counted(page, server):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"/#/game/{server.start(size=5, seats=['person', 'person'])}")
    expect(page.locator(".status")).to_have_text("Black to move.")
    for keys, status in [
        ("b Enter", "White"),
        ("ArrowUp Enter", "Black to"),
        ("p", "Black passed"),
    ]:
        for key in keys.split():
            page.keyboard.press(key)
        expect(page.locator(".status")).to_contain_text(status)
    page.keyboard.press("p")
    expect(page.locator(".status")).to_contain_text("wins by")
    dead = page.locator(".faded").count()
    page.keyboard.press("Enter")
    expect(page.locator(".faded")).not_to_have_count(dead)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_counted_game_shows_what_each_side_surrounds_and_can_be_studied(page, server):
    walls = server.upload("(;SZ[5]AB[ba:be]AW[ca:ce];B[];W[])")
    game = server.start(size=None, after=walls, seats=["person", "person"])
    server.call(game, "count")
    page.goto(f"/#/game/{game}")
    expect(page.locator(".heat.light")).to_have_count(10)
    expect(page.locator(".heat.dark")).to_have_count(5)
    click(page, "C3", 5)
    expect(page.locator(".heat.dark")).to_have_count(20)
    press(page, "Study")
    expect(page.get_by_role("button", name="Set up")).to_be_visible()


def test_a_pasted_record_is_studied_commented_and_downloaded(page):
    page.goto("/")
    page.wait_for_selector(".starts")
    paste = """text => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }"""
    page.evaluate(paste, RECORD)
    expect(page.locator(".player strong").first).to_have_text(MARKUP)
    for key, comment in [
        ("Home", ""),
        ("ArrowRight", MARKUP),
        ("ArrowRight", ""),
        ("ArrowDown", "other"),
    ]:
        page.keyboard.press(key)
        expect(page.locator(".comment")).to_have_value(comment)
    page.fill(".comment", "妙手")
    press(page, "Set up")
    click(page, "A1")
    expect(stones(page)).to_have_count(3)
    with page.expect_download() as download:
        press(page, "Download")
    assert "(;W[ec]C[妙手];AB[ag])" in Path(download.value.path()).read_text("utf-8").replace(
        "\n", ""
    )


def test_a_comment_shows_on_another_page_of_the_same_game(page, server):
    study(page, server, ATARI)
    server.call(page.url.split("/")[-1], "comment", node=6, text="from elsewhere")
    expect(page.locator(".comment")).to_have_value("from elsewhere")


def test_live_candidates_show_their_lines_and_a_review_fills_the_chart(page, server):
    study(page, server, ATARI)
    page.get_by_role("tab", name="Analysis").click()
    page.get_by_label("Live analysis").check()
    page.get_by_label("Ownership").check()
    expect(page.locator(".candidate.best")).to_have_count(1)
    expect(page.locator(".heat")).not_to_have_count(0)
    page.locator("button.candidate-row").first.hover()
    expect(page.locator(".board .label").first).to_have_text("1")
    page.get_by_label("Live analysis").uncheck()
    press(page, "Review the game")
    expect(page.locator(".review")).to_contain_text("Mistakes")
    assert len(page.locator("polyline.rate").get_attribute("points").split()) > 6
    page.locator(".chart svg").click(position={"x": 1, "y": 20})
    expect(stones(page)).to_have_count(0)


def test_a_click_on_a_group_gives_its_verdict_and_a_proof(page, server):
    study(page, server, THREE_IN_A_ROW)
    click(page, "B2")
    expect(page.locator(".verdict")).to_contain_text("Black kills. The key move is B1.")
    expect(page.locator(".verdict")).to_contain_text("White lives.")
    page.get_by_role("button", name="Step through").first.click()
    press(page, "a B1")
    expect(page.locator(".verdict")).to_contain_text("Correct.")
    expect(page.locator(".boards [data-point=B1]")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.locator(".boards [data-point=B1]")).to_have_count(0)


def test_a_plugin_is_drawn_rivals_are_compared_and_the_case_reaches_the_lab(page, server, home):
    study(page, server, ATARI)
    page.get_by_role("tab", name="Modules").click()
    page.click(".module[data-key=ataris]")
    expect(page.locator(".board .label")).to_have_text("+2")
    page.get_by_label("points_per_stone").fill("5")
    page.keyboard.press("Enter")
    expect(page.locator(".board .label")).to_have_text("+5")
    page.click(".module[data-key=tactics]")
    page.get_by_label("Side by side with").select_option("simple")
    expect(page.locator(".boards figcaption").last).to_contain_text("simple")
    press(page, "Pick")
    click(page, "D4")
    expect(page.locator(".reply code")).to_have_count(2)
    press(page, "Save as a suite case")
    page.fill("[name=answers]", "0")
    press(page, "Save")
    suite = home / "suites" / "go.tst"
    eventually(suite.exists)
    moyo("compare", suite, "--type", "tactics", "--with", "simple", "--workers", 1)
    page.get_by_role("link", name="Lab").click()
    page.click(".run")
    press(page, "go.tst:1")
    expect(stones(page)).to_have_count(6)


def test_the_page_comes_back_after_a_restart_with_the_comment_typed_meanwhile(browser):
    with browser.new_context() as context:
        page = context.new_page()
        with serving("random") as server:
            game = server.upload(ATARI)
            page.goto(f"{server.address}/#/game/{game}")
            expect(stones(page)).to_have_count(6)
        expect(page.locator(".status")).to_contain_text("does not answer")
        page.fill(".comment", "atari")
        with serving("random", port=server.port) as server:
            eventually(lambda: server.call(game, "state")["comment"] == "atari")
            expect(page.locator(".status")).to_have_text("Black to move.")
            page.keyboard.press("ArrowLeft")
            expect(stones(page)).to_have_count(5)


def test_the_page_and_its_reasons_follow_the_language(page, server):
    study(page, server, ATARI)
    page.get_by_label("Language").select_option("ja")
    expect(page.locator(".player strong").first).to_have_text("黒")
    expect(page.get_by_role("button", name="パス")).to_be_visible()
    page.keyboard.press("w")
    expect(page.locator(".reasons h3")).to_have_text("白 G7")
