import pytest

from browsing import chromium, visiting


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser, server):
    with visiting(browser, server, has_touch=True) as opened:
        yield opened
