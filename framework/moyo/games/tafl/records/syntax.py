"""The text of an .otg file, cut into tags and turns. Knows no rules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from moyo.errors import BadRecord

MOST_CHARACTERS = 32 * 2**20  # in a file
MOST_MOVES = 500_000  # in a game, with its variations
MOST_IN_A_LINE = 10_000  # moves from the start
MOST_TAGS = 1000
MOST_NESTING = 100  # variations within variations

FILLER = "....."  # stands for a move that a variation shares with the line that it leaves

_TAG = re.compile(r"\[[ \t]*([\w-]{1,40})[ \t]*:")
_RULES = re.compile(r"\[[ \t]*rules[ \t]*:", re.IGNORECASE)
_NUMBER = r"(?a:[0-9]{1,6}(?:[a-z](?:\.[0-9]{1,6}\.[0-9]{1,6}[a-z])*+)?+)"
_LIKE_A_MOVE = r"[a-z]{1,2}[0-9]{1,2} ?[-^=\u2010-\u2015]{0,2} ?[a-z][0-9]"
_MOVE = rf"\.\.|---|[a-z]{{1,2}}[0-9]{{1,2}}[-^=]|{_LIKE_A_MOVE}"
_TURN = re.compile(rf"({_NUMBER})(?:\.|(?<=[a-z]))[ \t]*+(?={_MOVE})", re.IGNORECASE)
_NEXT_TURN = re.compile(rf"(?:^|\])[ \t]*+{_TURN.pattern}", re.IGNORECASE | re.MULTILINE)
_NEXT_PART = re.compile(rf"{_NEXT_TURN.pattern}|(?:^|\])[ \t]*+{_TAG.pattern}", _NEXT_TURN.flags)
_WORD = re.compile(r"[^\s\[]+")
_GAP, _SPACE = re.compile(r"[^\S\n]*"), re.compile(r"\s*")
_PROSE = re.compile(r"\[+(?=\[)|\[?[^\n\[]*")
_ANY_MOVE = re.compile(rf"\b{_LIKE_A_MOVE}", re.IGNORECASE)

# The format has no escapes, so the characters that would end a text go as character references.
_SPECIAL = re.compile(r"[\]|\r]|&(?=#[0-9]{2,3};)")
_REFERENCE = re.compile(r"&#(13|38|4[89]|5[0-7]|93|124);")


@dataclass
class WrittenTurn:
    line: int  # of the text
    address: str  # "7" on the main line, or as in "3b.2.1a"
    fillers: int = 0
    moves: list[str] = field(default_factory=list)
    commentary: str | None = None

    def comments(self) -> list[str]:
        """One for each move, still escaped. Bars that are one too many belong to the text."""
        parts = (self.commentary or "").split("|")
        spare = parts[: min(self.fillers, max(len(parts) - len(self.moves), 0))]
        del parts[: next((at for at, part in enumerate(spare) if part.strip()), len(spare))]
        while parts and not parts[-1].strip():
            parts.pop()
        last = len(self.moves) - 1
        parts += [""] * (last - len(parts))
        return [*parts[:last], "|".join(parts[last:])]


@dataclass
class WrittenGame:
    tags: dict[str, list[str]] = field(default_factory=dict)
    turns: list[WrittenTurn] = field(default_factory=list)


def escaped(text: str) -> str:
    return _SPECIAL.sub(lambda special: reference(special[0]), text)


def reference(character: str) -> str:
    return f"&#{ord(character)};"


def unescaped(text: str) -> str:
    return _REFERENCE.sub(lambda number: chr(int(number[1])), text)


class Source:
    """The text of one file."""

    def __init__(self, text: str, name: str) -> None:
        if len(text) > MOST_CHARACTERS:
            raise BadRecord(f"{name} holds more than {MOST_CHARACTERS // 2**20} MB; split it")
        self.text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
        self._at = self._counted = 0
        self._lines = 1  # as far as they have been counted
        self._words = self._tags = 0  # in this game

    def games(self) -> Iterator[WrittenGame]:
        text, game = self.text, WrittenGame()
        while self._take(_SPACE) or self._at < len(text):
            tag = _TAG.match(text, self._at)
            awaits_comment = bool(game.turns) and game.turns[-1].commentary is None
            if awaits_comment and text.startswith("[", self._at) and not self._opens_game():
                game.turns[-1].commentary = self._bracketed(self._at + 1)
            elif tag:
                name = tag[1].lower()
                if game.turns or ("rules" in game.tags and name in game.tags):
                    yield game
                    game, self._words, self._tags = WrittenGame(), 0, 0
                self._tags += 1
                if self._tags > MOST_TAGS:
                    raise self._refusal(f"a game has at most {MOST_TAGS:,} tags")
                game.tags.setdefault(name, []).append(unescaped(self._bracketed(tag.end())))
            elif _TURN.match(text, self._at):
                if not game.tags:
                    raise self._refusal("moves come before any [rules:...] tag")
                game.turns.append(self._turn())
            elif self._at < len(text):
                self._pass_over(in_game=bool(game.tags))
        if game.tags:
            yield game

    def _line(self) -> int:
        self._lines += self.text.count("\n", self._counted, self._at)
        self._counted = self._at
        return self._lines

    def _refusal(self, problem: str) -> BadRecord:
        return BadRecord(f"line {self._line()}: {problem}")

    def _take(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self.text, self._at)
        self._at = found.end() if found else self._at
        return found[0] if found else ""

    def _opens_game(self) -> bool:
        """Whether the bracket here is the next game's first tag, and not a comment."""
        if not _TAG.match(self.text, self._at):
            return False
        turn = _NEXT_TURN.search(self.text, self._at)
        return bool(_RULES.search(self.text, self._at, turn.start() if turn else len(self.text)))

    def _bracketed(self, start: int) -> str:
        """People leave a ] in a text, so it ends at the last one before the next tag or turn."""
        if (first := self.text.find("]", start)) < 0:
            raise self._refusal("this [ is never closed; is the file cut short?")
        following = _NEXT_PART.search(self.text, first)
        end = self.text.rfind("]", first, following.start() + 1 if following else None)
        self._at = end + 1
        return self.text[start:end]

    def _turn(self) -> WrittenTurn:
        turn = WrittenTurn(self._line(), self._take(_TURN).lower().rstrip(". \t"))
        if turn.address.count(".") > 2 * MOST_NESTING:
            raise self._refusal(f"variations nest more than {MOST_NESTING} deep")
        while not _TURN.match(self.text, self._at) and (word := self._take(_WORD)):
            if word.strip(".") or turn.moves:
                turn.moves.append(word)
            else:
                turn.fillers += 1
            self._take(_GAP)
            self._words += 1
            if self._words > MOST_MOVES:
                raise self._refusal(f"a game has at most {MOST_MOVES:,} moves")
        return turn

    def _pass_over(self, in_game: bool) -> None:
        """Text around a game is no part of it, but a move must never be lost that way."""
        prose = self._take(_PROSE).lstrip("[")
        if in_game and _ANY_MOVE.search(prose):
            raise self._refusal(
                f"{prose[:40]!r} is neither a turn, such as '7. a4-a5 d5-d3', "
                "nor a comment in square brackets"
            )
