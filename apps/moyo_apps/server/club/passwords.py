"""Passwords, of accounts and of games: hashed off the event loop, and slow to guess."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from moyo_apps.server.analyst import in_thread
from moyo_apps.server.club import limits
from moyo_apps.server.club.limits import Allowances
from moyo_apps.server.replies import Busy, Forbidden

T = TypeVar("T")

# Argon2id with the library's memory and passes, but one lane, so that it takes one core.
HASHER = PasswordHasher(parallelism=1)
_TOO_MANY = "too many wrong passwords"


class Passwords:
    def __init__(self) -> None:
        self._turn, self._waiting = asyncio.Lock(), 0
        self._by_address = Allowances(limits.WRONG_PASSWORDS_FROM_AN_ADDRESS, _TOO_MANY)
        self._by_name = Allowances(limits.WRONG_PASSWORDS_FOR_A_NAME, _TOO_MANY)

    async def hash(self, password: str) -> str:
        return await self._in_turn(lambda: HASHER.hash(password))

    async def check(self, hashed: str | None, given: str, address: str, name: str) -> None:
        """`name` is what the password guards. With no hash, every password is wrong."""
        tries = [self._by_address.take(address), self._by_name.take(name)]
        try:
            if hashed is None:
                raise VerificationError
            await self._in_turn(lambda: HASHER.verify(hashed, given))
        except VerificationError:
            tries.clear()
            raise Forbidden("that password is wrong") from None
        finally:
            for allowance in tries:
                allowance.refund()

    async def _in_turn(self, work: Callable[[], T]) -> T:
        if self._waiting >= limits.WAITING_HASHES:
            raise Busy("too many passwords are waiting to be checked; try again")
        self._waiting += 1
        try:
            async with self._turn:
                return await in_thread(work)
        finally:
            self._waiting -= 1
