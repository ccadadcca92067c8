"""Two players and a spectator, each in a headless Chromium profile of their own."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from browsing import chromium, on_screen, press, visiting
from clubbing import PASSWORD, meeting


@pytest.fixture
def come_in(tmp_path):
    with meeting(tmp_path, is_public=True) as server, chromium() as browser, ExitStack() as stack:

        def page_of(name, way="Guest"):
            page = stack.enter_context(visiting(browser, server))
            page.goto("/")
            page.get_by_text(way, exact=True).click()
            page.get_by_label("Name").fill(name)
            if way != "Guest":
                page.get_by_label("Password").fill(PASSWORD)
            press(page, "Come in")
            expect(page.locator(".people")).to_contain_text(name)
            return page

        yield page_of


def give_password(page, password):
    page.locator("dialog").get_by_label("Password").fill(password)
    page.keyboard.press("Enter")


def test_two_people_play_a_protected_game_while_a_third_looks_back_over_it(come_in):
    ann, bob, cat = come_in("ann", "Register"), come_in("bob", "Register"), come_in("cat")
    expect(ann.get_by_role("link", name="Lab")).to_have_count(0)

    def move(page, number, point=None):
        expect(page.get_by_role("button", name="Pass")).to_be_enabled()
        page.mouse.click(*on_screen(page, *point)) if point else press(page, "Pass")
        expect(page.locator(".move-number")).to_have_text(f"Move {number}")

    press(ann, "Offer a game")
    ann.select_option("[name=size]", "9"), ann.select_option("[name=side]", "1")
    ann.fill("[name=clock]", "10m")
    give_password(ann, "sesame")
    press(bob, "Accept"), give_password(bob, "sesame")
    move(ann, 1, (2, 2)), move(bob, 2, (6, 6))

    cat.get_by_text("ann vs bob").click()
    give_password(cat, "barley")
    expect(cat.locator("dialog")).to_contain_text("wrong")
    give_password(cat, "sesame")
    expect(cat.locator(".boards .piece")).to_have_count(2)
    press(cat, "Previous move")
    move(ann, 3, (4, 4))
    cat.get_by_label("Say something").fill("<b>nice</b>"), cat.keyboard.press("Enter")
    expect(bob.get_by_role("log")).to_have_text("cat <b>nice</b>")
    expect(cat.locator(".boards .piece")).to_have_count(1)
    press(cat, "Last move")
    expect(cat.locator(".boards .piece")).to_have_count(3)
    expect(cat.locator(".to-move time")).not_to_have_text("10:00")

    press(ann, "Take back"), press(bob, "Agree")
    expect(cat.locator(".boards .piece")).to_have_count(2)
    ann.reload()
    move(ann, 3), move(bob, 4)
    expect(ann.locator(".status")).to_contain_text("Counting")
    ann.mouse.click(*on_screen(ann, 6, 6))
    expect(ann.locator(".piece.faded")).to_have_count(1)
    press(ann, "Propose this count"), press(bob, "Accept the count")
    for page in (ann, bob, cat):
        expect(page.locator(".status")).to_have_text("Black wins by 73.5 points.")
    expect(ann.locator(".player").first).to_contain_text("+40")
    with cat.expect_download() as download:
        cat.get_by_label("Download").click()
    assert "RE[B+73.5]" in download.value.path().read_text()


def test_whoever_opens_a_tournament_is_shown_it(come_in):
    ann = come_in("ann")
    press(ann, "Open a tournament")
    ann.fill("dialog [name=name]", "Winter cup"), ann.keyboard.press("Enter")
    press(ann, "Enter")
    expect(ann.locator(".tournament td").nth(1)).to_have_text("ann")
