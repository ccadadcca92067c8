"""The lobby's lists. Changes go out in batches, and only to those who are looking."""

import asyncio
from collections import deque
from collections.abc import Callable

from moyo_apps.server.club import limits
from moyo_apps.server.club.ledger import Ledger
from moyo_apps.server.club.members import Event, Visitor
from moyo_apps.server.replies import as_json

LISTS = ("people", "tables", "offers", "tournaments")
_AT_A_STRETCH = 20  # visitors who are told before moves get another turn


class Lobby:
    def __init__(self, ledger: Ledger) -> None:
        self.audience: set[Visitor] = set()
        self._ledger = ledger
        self._shown: dict[str, dict[object, Event]] = {name: {} for name in LISTS}
        self._chat: deque[Event] = deque(maxlen=limits.CHAT_KEPT)
        self._whole: tuple[Event, str] | None = None
        self._changes: dict[tuple[str, object], Callable[[], Event] | None] = {}
        self._said: deque[Event] = deque(maxlen=limits.CHAT_KEPT)

    def post(self, name: str, key: object, entry: Callable[[], Event] | None) -> None:
        """Show an entry in a list, as it is when the next batch goes out; or with None, drop it."""
        self._changes[name, key] = entry

    def say(self, line: Event) -> None:
        self._said.append(line)

    def enter(self, visitor: Visitor) -> None:
        if self._whole is None:
            event = {"event": "lobby", "whole": True, "chat": list(self._chat), **self._shown}
            self._whole = event, as_json(event)
        self.audience.add(visitor)
        visitor.hear(*self._whole)

    async def publish(self) -> None:
        if not (self._changes or self._said):
            return
        changes, self._changes = self._changes, {}
        lists: dict[str, dict[object, Event | None]] = {name: {} for name in LISTS}
        for (name, key), entry in changes.items():
            lists[name][key] = entry() if entry else None
        said = list(self._said)
        self._said.clear()
        await self._ledger.settled()
        for name, changed in lists.items():
            for key, shown in changed.items():
                if shown is None:
                    self._shown[name].pop(key, None)
                else:
                    self._shown[name][key] = shown
        self._chat += said
        self._whole = None
        event = {"event": "lobby", "whole": False, "chat": said, **lists}
        text = as_json(event)
        for number, visitor in enumerate(list(self.audience), 1):
            visitor.hear(event, text)
            if number % _AT_A_STRETCH == 0:
                await asyncio.sleep(0)
