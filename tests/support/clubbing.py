"""A real game server on loopback, and people to meet there."""

import socket
from contextlib import ExitStack, contextmanager

import pytest

from moyo import Lineup
from moyo.protocols.club.link import Link, Refused
from moyo_apps.server.app import Server
from moyo_apps.server.club.club import Club
from moyo_apps.server.house import House
from serving import listen, running
from waiting import PATIENCE

PASSWORD = "correct horse"


class Person(Link):
    def until(self, kind=None, where=lambda event: True, **fields):
        while event := self.event(PATIENCE):
            is_kind = kind in (None, event["event"])
            if is_kind and all(event.get(k) == v for k, v in fields.items()) and where(event):
                return event
        raise AssertionError(f"{self.name} never heard {kind} {fields}")

    def heard(self):
        """All the events up to now."""
        self.call("unwatch", table=0)
        return list(iter(lambda: self.event(0), None))

    def watch(self, table, **more):
        self.call("watch", table=table, **more)
        return self.until("table", table=table)

    def refused(self, name, /, **arguments):
        with pytest.raises(Refused) as refusal:
            self.call(name, **arguments)
        return str(refusal.value)

    def lobby(self, name, key, where=bool):
        """An entry of the lobby, once it is as wanted."""
        self.call("lobby")
        found = self.until("lobby", lambda e: str(key) in e[name] and where(e[name][str(key)]))
        return found[name][str(key)]


class Typist:
    """A program that speaks the text protocol."""

    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self._lines = self.socket.makefile(encoding="utf-8")

    def send(self, line):
        self.socket.sendall(f"{line}\r\n".encode())

    def read(self):
        return self._lines.readline().rstrip("\n")

    def ask(self, line):
        self.send(line)
        return self.read()

    def close(self):
        self._lines.close()
        self.socket.close()


class Meeting:
    def __init__(self, http, club, text_port, stack):
        self.http, self.club, self.text_port, self._stack = http, club, text_port, stack
        self.address, self.port = http.address, http.port

    def guest(self, name, **more):
        return self._stack.enter_context(Person(self.address, name, **more))

    def account(self, name, **more):
        return self.guest(name, password=PASSWORD, register=True, **more)

    def typist(self, name=None):
        typist = Typist(self.text_port)
        self._stack.callback(typist.close)
        assert name is None or typist.ask(f"USER {name}") == f"USEROK {name}"
        return typist


@contextmanager
def meeting(folder, port=0, is_public=False, lineup="random"):
    house = House(Lineup.load(lineup), visits=4, threads=1, seed=1)
    club, text = Club(house, folder / "server.sqlite"), listen()
    server = Server(house, club, is_public, text)
    with running(server, port) as http, ExitStack() as stack:
        yield Meeting(http, club, text.getsockname()[1], stack)


def sit_down(first, second, password=None, **terms):
    """A game that both are watching."""
    terms = terms if "game" in terms or "saved" in terms else {"size": 5} | terms
    offer = first.call("challenge", terms=terms, side=1, password=password)["offer"]
    table = second.call("accept", offer=offer, password=password or "")["table"]
    first.watch(table), second.watch(table)
    return table


def play(table, players, moves, made=0):
    for number, move in enumerate(moves.split(), made + 1):
        players[(number - 1) % 2].call("play", table=table, move=move, number=number)
