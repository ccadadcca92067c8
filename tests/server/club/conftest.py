import pytest
from argon2 import PasswordHasher

from clubbing import meeting
from moyo_apps.server.club import accounts, limits, passwords


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    cheap = PasswordHasher(time_cost=1, memory_cost=64, parallelism=1)
    monkeypatch.setattr(passwords, "HASHER", cheap)
    monkeypatch.setattr(accounts, "HASHER", cheap)
    monkeypatch.setattr(limits, "LOBBY_BATCH", 0.01)
    monkeypatch.setattr(limits, "TIDYING", 0.02)
    monkeypatch.setattr(limits, "CALLS", limits.Rate(1000, 1000))


@pytest.fixture
def server(tmp_path):
    with meeting(tmp_path) as served:
        yield served


@pytest.fixture
def pair(server):
    return server.guest("ann"), server.guest("bob")
