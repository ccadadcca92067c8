"""Connections, below any protocol: how many are let in, and when a stuck one is cut off."""

import asyncio
import ipaddress
from collections import defaultdict
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

from moyo_apps.server.limits import CONNECTIONS, CONNECTIONS_FROM_AN_ADDRESS, STUCK_SECONDS

Transport = asyncio.WriteTransport


def is_loopback(address: str) -> bool:
    """A proxy's visitors are not: it says where they come from."""
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return False


def address_of(transport: Transport) -> str:
    """It is empty if the other end left before it was let in."""
    return str((transport.get_extra_info("peername") or ("",))[0])


class Doors:
    def __init__(self) -> None:
        # By address: each connection, and what it was waiting for when last looked at.
        self._open: defaultdict[str, dict[Transport, object]] = defaultdict(dict)
        self._count = 0

    def admits(self, transport: Transport) -> bool:
        """If not, the connection has been cut."""
        address = address_of(transport)
        most = CONNECTIONS if is_loopback(address) else CONNECTIONS_FROM_AN_ADDRESS
        if len(self._open[address]) >= most or self._count >= CONNECTIONS:
            self._forget_closed(address)
        if len(self._open[address]) >= most or self._count >= CONNECTIONS:
            transport.abort()
            return False
        self._open[address][transport] = None
        self._count += 1
        return True

    async def keep(self) -> None:
        """For ever. A connection is cut if it waits for the same thing twice running."""
        while True:
            await asyncio.sleep(STUCK_SECONDS)
            for address, connections in list(self._open.items()):
                for transport, earlier in connections.items():
                    connections[transport] = _awaited(transport)
                    if earlier is not None and earlier == connections[transport]:
                        transport.abort()
                self._forget_closed(address)

    def http_protocol(self) -> type[asyncio.Protocol]:
        doors = self

        class Http(H11Protocol):
            def connection_made(self, transport: Any) -> None:
                super().connection_made(transport)
                doors.admits(transport)

        return Http

    def _forget_closed(self, address: str) -> None:
        connections = self._open[address]
        for transport in list(connections):
            if transport.is_closing() and not transport.get_write_buffer_size():
                del connections[transport]
                self._count -= 1
        if not connections:
            del self._open[address]


def _awaited(transport: Transport) -> object:
    """What the other end has yet to do: read so many bytes, or finish a request."""
    if unsent := transport.get_write_buffer_size():
        return unsent
    protocol = None if transport.is_closing() else transport.get_protocol()
    if isinstance(protocol, H11Protocol):
        cycle = protocol.cycle
        if cycle is None or cycle.response_complete or cycle.more_body:
            return cycle, cycle and len(cycle.body) // 2**16
    return None
