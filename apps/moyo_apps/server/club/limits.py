"""What one game server takes on. docs/limits.md lists these."""

import math
import time
from typing import NamedTuple

from moyo_apps.server.doors import is_loopback
from moyo_apps.server.replies import Busy


class Rate(NamedTuple):
    burst: int
    per_second: float


ACCOUNTS = 100_000
GUESTS = 50_000
SESSIONS_OF_A_MEMBER = 16  # a further one ends the oldest
SOCKETS_OF_A_MEMBER = 16
TABLES = 2000
TABLES_OF_A_MEMBER = 8
ENGINE_TABLES = 32  # whose player is here
OFFERS_OF_A_MEMBER = 4
WATCHED_TABLES = 16  # by one connection
TOURNAMENTS = 64  # that have not finished
TOURNAMENT_PLAYERS = 64
TOURNAMENT_GAMES = 10_000
CHAT_LENGTH = 500
CHAT_KEPT = 50  # lines that a newcomer is shown
STARTING_STEPS = 1000  # in a saved position, which the event loop replays
PASSWORD_LENGTHS = (8, 200)
UNREAD_BYTES = 2**22  # after which a connection is dropped
WAITING_CALLS = 16  # of one connection
WAITING_HASHES = 256
WAITING_HASHES_OF_AN_ADDRESS = 64
WAITING_HINTS = 8
LINE_BYTES = 1024  # of the text protocol

CALLS = Rate(100, 25)  # by one connection; a move that is accepted is free
REFUSALS = Rate(100, 5)  # of calls beyond that rate, after which the connection is dropped
CHAT = Rate(10, 1)
WRONG_PASSWORDS_FROM_AN_ADDRESS = Rate(10, 1 / 10)
WRONG_PASSWORDS_FOR_A_NAME = Rate(30, 1 / 2)
NEWCOMERS_FROM_AN_ADDRESS = Rate(60, 1 / 2)
TOURNAMENTS_FROM_AN_ADDRESS = Rate(10, 1 / 60)
SAVED_POSITIONS_FROM_AN_ADDRESS = Rate(30, 1 / 5)
DOWNLOADS_FROM_AN_ADDRESS = Rate(100, 10)

# Seconds.
LOBBY_BATCH = 0.25
TIDYING = 5  # between looks at the limits below
ABSENCE = 300  # after which the opponent may claim the game, or a restarted clock runs anyway
COUNTING = 300  # to answer a proposed count
ABANDONMENT = 24 * 3600  # with neither player here, after which a game has no winner
DESERTION = 14 * 24 * 3600  # with none of its members here, after which a tournament ends
GUEST_SESSION = 24 * 3600  # since the guest was last here
ACCOUNT_SESSION = 30 * 24 * 3600
NAME_HELD = 30  # for a guest who has logged in and not yet connected
TEXT_GREETING = 30
TEXT_SILENCE = 1800

_ALLOWANCES_KEPT = 100_000


class Allowance:
    """A token bucket."""

    def __init__(self, rate: Rate) -> None:
        self._rate, self._left, self._counted = rate, float(rate.burst), time.monotonic()

    def take(self, cost: float = 1) -> bool:
        now = time.monotonic()
        earned = (now - self._counted) * self._rate.per_second
        self._left, self._counted = min(self._left + earned, self._rate.burst), now
        is_enough = self._left >= cost
        self._left -= cost * is_enough
        return is_enough

    def refund(self) -> None:
        self._left += 1


class Allowances:
    """One for each address or name."""

    def __init__(self, rate: Rate, refusal: str) -> None:
        self._rate, self._refusal = rate, refusal
        self._by_key: dict[str, Allowance] = {}  # the least recently used first

    def take(self, key: str) -> Allowance:
        known = self._by_key.pop(key, None)
        allowance = self._by_key[key] = known or Allowance(self._rate)
        if len(self._by_key) > _ALLOWANCES_KEPT:
            del self._by_key[next(iter(self._by_key))]
        if not allowance.take():
            raise Busy(f"{self._refusal}; try again in {math.ceil(1 / self._rate.per_second)} s")
        return allowance

    def take_unless_local(self, address: str) -> None:
        if not is_loopback(address):
            self.take(address)
