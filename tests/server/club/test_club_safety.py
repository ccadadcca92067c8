import asyncio
import json
import socket
import sqlite3
from contextlib import closing, suppress

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from clubbing import PASSWORD, meeting, play, sit_down
from moyo.errors import StorageError
from moyo.protocols.club.link import Disconnected, Refused
from moyo_apps.server import doors
from moyo_apps.server.club import limits
from moyo_apps.server.club.accounts import Accounts
from moyo_apps.server.club.club import Club
from moyo_apps.server.club.ledger import Ledger
from moyo_apps.server.club.passwords import Passwords
from moyo_apps.server.replies import Busy, Forbidden
from waiting import PATIENCE, eventually


def post(server, way, headers=None, **given):
    response = server.http.post(f"/api/club/{way}", json=given, headers=headers)
    server.http.cookies.clear()
    return response


def test_a_name_is_one_persons_whatever_its_case(server):
    server.account("Ann").close()
    bob = server.guest("bob")
    for name in ("ann", "BOB", "owner", "Moyo", "server", "ENDWHO"):
        assert "taken" in post(server, "guest", name=name).json()["error"]
        assert "taken" in post(server, "register", name=name, password=PASSWORD).json()["error"]
    for name in ("", "a b", "\N{CYRILLIC SMALL LETTER A}nn", "x" * 25, "-", "ann\n"):
        assert "a name is" in post(server, "guest", name=name).json()["error"]
    bob.close()
    eventually(lambda: post(server, "guest", name="bob").is_success)
    assert server.guest("本因坊").name == "本因坊"


def test_neither_passwords_nor_tokens_are_stored(server, tmp_path):
    token = post(server, "register", name="ann", password=PASSWORD).json()["token"]
    dump = "".join(sqlite3.connect(tmp_path / "server.sqlite").iterdump())
    assert "$argon2id$" in dump and PASSWORD not in dump
    assert token not in dump and token.encode().hex().upper() not in dump
    assert (tmp_path / "server.sqlite").stat().st_mode & 0o077 == 0


def test_wrong_passwords_are_soon_refused_unheard(server):
    server.account("ann")
    tries = limits.WRONG_PASSWORDS_FROM_AN_ADDRESS.burst
    assert all(post(server, "login", name="ann", password=PASSWORD).is_success for _ in range(12))
    codes = [post(server, "login", name="ann", password="no").status_code for _ in range(tries + 1)]
    assert codes == [403] * tries + [429]
    assert post(server, "login", name="ann", password=PASSWORD).status_code == 429


def test_a_new_password_ends_the_other_sessions(server):
    here, there = server.account("ann"), server.account("ann")
    here.request("POST", "/api/club/password", json={"old": PASSWORD, "new": "battery staple"})
    with pytest.raises(Disconnected):
        there.until("never")
    with pytest.raises(Refused, match="wrong"):
        there.connect()


def test_a_crowd_at_one_address_gets_in_and_keeps_nobody_else_waiting():
    async def crowd():
        passwords, served = Passwords(), []
        hashed = await passwords.hash(PASSWORD, "here")

        async def log_in(address):
            await passwords.check(hashed, PASSWORD, address, "ann")
            served.append(address)

        addresses = ["club"] * (limits.WAITING_HASHES_OF_AN_ADDRESS + 1) + ["home"]
        return served, await asyncio.gather(*map(log_in, addresses), return_exceptions=True)

    served, outcomes = asyncio.run(crowd())
    assert served.index("home") == 1
    assert [type(error) for error in outcomes if error] == [Busy]


def test_a_login_that_waited_while_the_password_changed_is_refused(tmp_path):
    async def race():
        await accounts.register("ann", PASSWORD, "here")
        waiting = asyncio.create_task(accounts.log_in("ann", PASSWORD, "there"))
        await asyncio.sleep(0)
        accounts.reset_password("ann")
        await waiting

    with closing(Ledger(tmp_path / "server.sqlite")) as ledger:
        accounts = Accounts(ledger, is_engaged=bool)
        with pytest.raises(Forbidden, match="changed"):
            asyncio.run(race())


def test_a_socket_needs_a_login(server):
    with connect(f"ws://127.0.0.1:{server.port}/api/club/socket", proxy=None) as link:
        assert json.loads(link.recv(PATIENCE))["error"] == "log in first"


def test_a_public_server_keeps_every_workbench_address_for_its_owner(tmp_path):
    with meeting(tmp_path, is_public=True) as server:
        ann, paths = server.account("ann"), server.http.get("/api/openapi.json").json()["paths"]
        private = [
            path for path in paths if path.startswith(("/api/games", "/api/lab", "/api/rec"))
        ]
        assert len(private) > 20
        for path in private:
            for method in paths[path]:
                address = path.format(name="x", number=1)
                assert server.http.request(method, address).status_code == 403, path
                with pytest.raises(Refused, match="owner"):
                    ann.request(method, address)
        with server.http.watch("x") as link:
            assert "owner" in json.loads(link.recv(PATIENCE))["error"]
        owner = server.guest("owner", password=server.club.accounts.reset_password("owner"))
        assert owner.request("GET", "/api/games").json()["total"] == 0


def test_only_a_public_server_answers_through_a_proxy_and_never_another_site(tmp_path):
    proxied = {"Host": "go.example", "X-Forwarded-For": "192.0.2.1", "X-Forwarded-Proto": "https"}
    with meeting(tmp_path) as server:
        assert server.http.get("/", headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 403
    with meeting(tmp_path, is_public=True) as server:
        let_in = post(server, "guest", proxied | {"Origin": "https://go.example"}, name="ann")
        assert {"Secure", "HttpOnly", "SameSite=strict"} <= {
            *let_in.headers["set-cookie"].split("; ")
        }
        assert post(server, "guest", proxied | {"Origin": "https://a.example"}, name="b").is_error
        burst = limits.NEWCOMERS_FROM_AN_ADDRESS.burst
        codes = {post(server, "guest", proxied, name=f"g{n}").status_code for n in range(2 * burst)}
        assert codes == {200, 429}


def test_a_flood_is_refused_and_then_dropped(server, monkeypatch):
    monkeypatch.setattr(limits, "CALLS", limits.Rate(10, 0.01))
    ann, refusals = server.guest("ann"), 0
    with pytest.raises(Disconnected):
        for _ in range(1000):
            try:
                ann.call("unwatch", table=1)
            except Refused:
                refusals += 1
    assert refusals >= limits.REFUSALS.burst


@pytest.mark.parametrize("text", ["", "[", "[" * 10**5, '{"id":1,"call":"x"}', b"\0", '{"id":[]}'])
def test_nonsense_gets_an_error_and_the_connection_goes_on(server, text):
    ann = server.guest("ann")
    ann.heard(), ann._open.send(text)
    assert "the server failed" not in ann.event(PATIENCE)["error"]
    assert ann.call("unwatch", table=1) is None


def test_an_oversized_message_ends_the_connection(server):
    ann = server.guest("ann")
    with pytest.raises((Disconnected, ConnectionClosed)):
        ann.call("say", text="x" * 2**19)


def test_a_client_that_stops_reading_is_dropped_while_play_goes_on(server, pair, monkeypatch):
    monkeypatch.setattr(limits, "UNREAD_BYTES", 2**16)
    monkeypatch.setattr(limits, "CALLS", limits.Rate(10**6, 1))
    table, token = sit_down(*pair, size=19), post(server, "guest", name="deaf").json()["token"]
    deaf = socket.socket()
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    deaf.connect(("127.0.0.1", server.port))
    place, login = f"ws://127.0.0.1:{server.port}/api/club/socket", f"Bearer {token}"
    again = json.dumps({"id": 1, "call": "watch", "arguments": {"table": table}})
    member, options = server.club.accounts.named("deaf"), {"max_queue": 1, "close_timeout": 0}
    with connect(place, sock=deaf, additional_headers={"Authorization": login}, **options) as link:
        eventually(lambda: member.visitors)
        while member.visitors:
            with suppress(ConnectionClosed):
                link.send(again)
            pair[0].heard()
        play(table, pair, "C3 D4")
        assert pair[0].until(move_number=2)


def test_idle_and_surplus_connections_are_cut(tmp_path, monkeypatch):
    monkeypatch.setattr(doors, "STUCK_SECONDS", 0.3)
    monkeypatch.setattr(limits, "TEXT_GREETING", 0.1)
    with meeting(tmp_path) as server:
        ann = server.guest("ann")
        with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as idle:
            idle.sendall(b"GET / HTTP/1.1\r\nHost: local")
            assert idle.recv(1) == b""
        assert server.typist().read() == ""
        assert ann.call("unwatch", table=1) is None
        monkeypatch.setattr(doors, "CONNECTIONS", 1)
        with pytest.raises(Disconnected):
            server.guest("bob")


def test_games_pause_while_nothing_can_be_saved_and_no_move_is_told_early(server, pair):
    (ann, bob), table, database = pair, sit_down(*pair, clock="60s"), server.club.ledger._writer
    commit = database.commit

    def fail(statements):
        raise StorageError("the disk is full")

    bob.heard()
    database.commit = fail
    ann._open.send(
        json.dumps(
            {"id": -1, "call": "play", "arguments": {"table": table, "move": "C3", "number": 1}}
        )
    )
    assert bob.event(PATIENCE) == {"event": "trouble", "paused": True}
    assert "cannot save" in bob.refused("resign", table=table)
    assert bob.event(0) is None
    assert not server.club.live[table].stopwatch.is_running and server.club.seconds_open == 0
    database.commit = commit
    assert bob.until("move")["step"]["move"] == "C3"
    assert bob.until("state", clock_runs=True)


def test_two_servers_cannot_share_a_database(server, tmp_path):
    with pytest.raises(StorageError, match="in use"):
        Club(server.club.house, tmp_path / "server.sqlite")
