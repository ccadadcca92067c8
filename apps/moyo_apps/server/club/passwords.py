"""Passwords, of accounts and of games: hashed off the event loop, and slow to guess."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from moyo_apps.server.analyst import in_thread
from moyo_apps.server.club import limits
from moyo_apps.server.club.limits import Allowances
from moyo_apps.server.replies import Busy, Forbidden

# Argon2id with the library's memory and passes, but one lane, so that it takes one core.
HASHER = PasswordHasher(parallelism=1)
_TOO_MANY = "too many wrong passwords"


class Passwords:
    """One is hashed at a time, and addresses take turns, so that none can keep another out."""

    def __init__(self) -> None:
        self._turn, self._queues = asyncio.Lock(), WeakValueDictionary[str, asyncio.Lock]()
        self._waiting = Counter[str]()  # by address
        self._by_address = Allowances(limits.WRONG_PASSWORDS_FROM_AN_ADDRESS, _TOO_MANY)
        self._by_name = Allowances(limits.WRONG_PASSWORDS_FOR_A_NAME, _TOO_MANY)

    async def hash(self, password: str, address: str) -> str:
        async with self._in_turn(address):
            return await in_thread(lambda: HASHER.hash(password))

    async def check(self, hashed: str | None, given: str, address: str, name: str) -> None:
        """`name` is what the password guards. With no hash, every password is wrong."""
        async with self._in_turn(address):
            tries = [self._by_address.take(address), self._by_name.take(name)]
            try:
                if hashed is None:
                    raise VerificationError
                await in_thread(lambda: HASHER.verify(hashed, given))
            except VerificationError:
                raise Forbidden("that password is wrong") from None
            for allowance in tries:
                allowance.refund()

    @asynccontextmanager
    async def _in_turn(self, address: str) -> AsyncIterator[None]:
        is_greedy = self._waiting[address] >= limits.WAITING_HASHES_OF_AN_ADDRESS
        if is_greedy or self._waiting.total() >= limits.WAITING_HASHES:
            raise Busy("too many passwords are waiting to be checked; try again")
        self._waiting[address] += 1
        try:
            async with self._queues.setdefault(address, asyncio.Lock()), self._turn:
                yield
        finally:
            self._waiting -= Counter([address])  # which forgets an address at 0
