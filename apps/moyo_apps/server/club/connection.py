"""What every kind of connection needs: a bounded queue going out, and a limit on what comes in."""

import asyncio
from abc import abstractmethod
from collections import deque

from moyo_apps.server.club import limits
from moyo_apps.server.club.club import Club
from moyo_apps.server.club.limits import Allowance
from moyo_apps.server.club.members import Member, Visitor
from moyo_apps.server.replies import Busy


class Connection(Visitor):
    def __init__(self, club: Club, member: Member, address: str) -> None:
        super().__init__(member, address)
        self.club = club
        self.allowance, self._refusals = Allowance(limits.CALLS), Allowance(limits.REFUSALS)
        self.tasks: set[asyncio.Task[None]] = set()  # which end with the connection
        self._unread: deque[str] = deque()
        self._unread_size = 0
        self._has_unread, self._gone = asyncio.Event(), asyncio.Event()
        self._reason = ""

    @abstractmethod
    async def read(self) -> None:
        """Serve what arrives, until the other end hangs up."""

    @abstractmethod
    async def write(self, text: str) -> None: ...

    async def attend(self) -> str:
        """Until the connection ends. Gives the reason, if the server ended it."""
        self.club.arrive(self)
        try:
            for duty in (self.read(), self._write_all()):
                self.tasks.add(task := asyncio.create_task(duty))
                task.add_done_callback(self._end)
            await self._gone.wait()
        finally:
            for task in self.tasks:
                task.cancel()
            self.club.depart(self)
        return self._reason

    def send(self, text: str) -> None:
        self._unread_size += len(text)
        if self._unread_size > limits.UNREAD_BYTES:
            self.dismiss("you have stopped reading")
        else:
            self._unread.append(text)
            self._has_unread.set()

    def dismiss(self, reason: str) -> None:
        self._reason = self._reason or reason
        self._gone.set()

    def charge(self, cost: int) -> None:
        if self.club.ledger.trouble or self._gone.is_set() or not self.allowance.take(cost):
            if not self._refusals.take():
                self.dismiss("too many messages")
            if self.club.ledger.trouble:
                raise Busy("the server cannot save just now, so games are paused")
            raise Busy("too many messages; slow down")

    def _end(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled():
            task.exception()  # a broken connection, which needs no report
        self.dismiss("")

    async def _write_all(self) -> None:
        while await self._has_unread.wait():
            self._has_unread.clear()
            while self._unread:
                await self.write(text := self._unread.popleft())
                self._unread_size -= len(text)
