"""Headless Chromium, and the workbench's board in it."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from waiting import PATIENCE


@contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if not program:
        pytest.skip("Chromium is not installed")
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@contextmanager
def visiting(browser, server, **options):
    """The page must raise no error, and load nothing from another host."""
    with browser.new_context(base_url=server.address, locale="en-GB", **options) as context:
        page, troubles = context.new_page(), []
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", troubles.append)
        page.on("request", lambda sent: server.address in sent.url or troubles.append(sent.url))
        yield page
        assert troubles == []


def on_screen(page, column, row):
    """Both count from 0, at the top left."""
    place = f"board => new DOMPoint({column}, {row}).matrixTransform(board.getScreenCTM()).toJSON()"
    at = page.locator(".boards .board").first.evaluate(place)
    return at["x"], at["y"]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
