"""Names, and the sessions that prove them. Only digests of sessions' tokens are kept."""

import hashlib
import re
import secrets
import time
from collections.abc import Callable
from typing import NamedTuple

from moyo.blackboard.codec import pack, unpack
from moyo.errors import MoyoError
from moyo_apps.server.club import limits
from moyo_apps.server.club.ledger import Ledger
from moyo_apps.server.club.limits import Allowances
from moyo_apps.server.club.members import Member
from moyo_apps.server.club.passwords import HASHER, Passwords
from moyo_apps.server.club.ratings import Rating
from moyo_apps.server.replies import Busy, Forbidden, NotFound

OWNER, SERVER = "owner", "server"
_RESERVED = (OWNER, SERVER, "moyo", "begwho", "endwho")  # the last two bracket a list of names

# Kana, ideographs and hangul, but no Greek or Cyrillic, whose letters would pass for Latin ones.
_LETTER = r"A-Za-z0-9\u3041-\u3096\u30a1-\u30fa\u30fc\u4e00-\u9fff\uac00-\ud7a3"
_NAME = re.compile(rf"[{_LETTER}][{_LETTER}_.-]{{0,23}}")


class NameTaken(MoyoError):
    """Somebody else has that name."""


class Session(NamedTuple):
    member: Member
    began: float


class Accounts:
    def __init__(self, ledger: Ledger, is_engaged: Callable[[Member], bool]) -> None:
        """A guest's name is theirs while they are here, or `is_engaged` to play."""
        self.passwords = Passwords()
        self._ledger, self._is_engaged = ledger, is_engaged
        self._newcomers = Allowances(limits.NEWCOMERS_FROM_AN_ADDRESS, "too many new names")
        self.by_id = {
            number: Member(number, name, password, unpack(ratings, dict[str, Rating]), seen)
            for number, name, password, ratings, seen in ledger.query("SELECT * FROM members")
        }
        self._by_name = {member.name.lower(): member for member in self.by_id.values()}
        self._guests = {member for member in self.by_id.values() if member.is_guest}
        self._sessions: dict[bytes, Session] = {}
        self._digests: dict[Member, list[bytes]] = {}  # the oldest first
        for digest, number, began in ledger.query("SELECT * FROM sessions ORDER BY began"):
            self._remember(digest, Session(self.by_id[number], began))

    def named(self, name: str) -> Member:
        if member := self._by_name.get(name.lower()):
            return member
        raise NotFound(f"nobody here is called {name}")

    def session_of(self, token: str) -> tuple[Member, bytes]:
        digest = _digest(token)
        session = self._sessions.get(digest)
        if session is None or time.time() - session.began > limits.ACCOUNT_SESSION:
            raise Forbidden("log in first")
        return session.member, digest

    def guest(self, name: str, address: str) -> Member:
        self._check_free(name)
        self._check_room(address, len(self._guests) < limits.GUESTS)
        return self._add(name, None)

    async def register(self, name: str, password: str, address: str) -> Member:
        self._check_free(name)
        _check_length(password)
        self._check_room(address, len(self.by_id) - len(self._guests) < limits.ACCOUNTS)
        hashed = await self.passwords.hash(password, address)
        self._check_free(name)  # again, since others were served meanwhile
        return self._add(name, hashed)

    async def log_in(self, name: str, password: str, address: str) -> Member:
        member = self._by_name.get(name.lower())
        if member is None or member.is_guest:  # names are no secret: the lobby shows them
            raise NotFound(f"no account is called {name}")
        await self._check_password(member, password, address)
        return member

    async def change_password(self, member: Member, old: str, new: str, address: str) -> None:
        """It ends all the member's sessions."""
        _check_length(new)
        hashed = await self.passwords.hash(new, address)
        await self._check_password(member, old, address)
        self._set_password(member, hashed)

    def reset_password(self, name: str) -> str:
        """Give an account a random password. The owner's is made if need be."""
        password, is_new = secrets.token_urlsafe(12), name == OWNER and not self.has_owner
        member = self._add(OWNER, "") if is_new else self.named(name)
        if member.is_guest:
            raise NotFound(f"no account is called {name}")
        self._set_password(member, HASHER.hash(password))
        return password

    @property
    def has_owner(self) -> bool:
        return OWNER in self._by_name

    def begin_session(self, member: Member) -> str:
        token, session = secrets.token_urlsafe(32), Session(member, time.time())
        self._remember(_digest(token), session)
        row = (_digest(token), member.id, session.began)
        self._ledger.write("INSERT INTO sessions VALUES (?, ?, ?)", *row)
        if len(self._digests[member]) > limits.SESSIONS_OF_A_MEMBER:
            self.end_session(self._digests[member][0])
        return token

    def end_session(self, digest: bytes) -> None:
        member = self._sessions.pop(digest).member
        self._digests[member].remove(digest)
        self._ledger.write("DELETE FROM sessions WHERE digest = ?", digest)
        for visitor in [each for each in member.visitors if each.session == digest]:
            visitor.dismiss("you have been logged out")

    def can_return(self, member: Member) -> bool:
        return not member.is_guest or bool(self._digests.get(member))

    def save(self, member: Member) -> None:
        if member.id in self.by_id:
            row = (member.id, member.name, member.password, pack(member.ratings), member.seen)
            self._ledger.write("INSERT OR REPLACE INTO members VALUES (?, ?, ?, ?, ?)", *row)

    def forget_old_guests(self) -> None:
        for guest in list(self._guests):
            patience = limits.GUEST_SESSION if self.can_return(guest) else 0
            if guest.seconds_away > patience and not self._is_engaged(guest):
                self._forget(guest)

    async def _check_password(self, member: Member, given: str, address: str) -> None:
        hashed = member.password
        await self.passwords.check(hashed, given, address, member.name)
        if member.password != hashed:
            raise Forbidden("that password has just been changed")

    def _check_free(self, name: str) -> None:
        if not _NAME.fullmatch(name):
            raise MoyoError(
                "a name is up to 24 letters and digits, with . _ or - after the first, and no space"
            )
        holder = self._by_name.get(name.lower())
        if name.lower() in _RESERVED or (holder and self._holds_name(holder)):
            raise NameTaken(f"the name {name} is taken")

    def _holds_name(self, member: Member) -> bool:
        is_expected = self.can_return(member) and member.seconds_away < limits.NAME_HELD
        return bool(
            not member.is_guest or member.visitors or is_expected or self._is_engaged(member)
        )

    def _check_room(self, address: str, has_room: bool) -> None:
        if not has_room:
            raise Busy("the server has no room for another name")
        self._newcomers.take_unless_local(address)

    def _add(self, name: str, password: str | None) -> Member:
        if earlier := self._by_name.get(name.lower()):
            self._forget(earlier)
        member = Member(secrets.randbits(62), name, password)
        self.by_id[member.id] = self._by_name[name.lower()] = member
        if member.is_guest:
            self._guests.add(member)
        self.save(member)
        return member

    def _forget(self, guest: Member) -> None:
        self._end_sessions(guest)
        del self.by_id[guest.id], self._by_name[guest.name.lower()]
        self._guests.remove(guest)
        self._ledger.write("DELETE FROM members WHERE id = ?", guest.id)

    def _set_password(self, member: Member, hashed: str) -> None:
        member.password = hashed
        self._end_sessions(member)
        self.save(member)

    def _end_sessions(self, member: Member) -> None:
        for digest in list(self._digests.get(member, ())):
            self.end_session(digest)
        self._digests.pop(member, None)

    def _remember(self, digest: bytes, session: Session) -> None:
        self._sessions[digest] = session
        self._digests.setdefault(session.member, []).append(digest)


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()


def _check_length(password: str) -> None:
    shortest, longest = limits.PASSWORD_LENGTHS
    if not shortest <= len(password) <= longest:
        raise MoyoError(f"a password has {shortest} to {longest} characters")
