"""A question's arguments and reply as text, derived from their annotations.

Points, moves and sides use the game's notation, booleans and integer enums are numbers, and other
enums are their values. Tuples and named tuples are their items with spaces between, leaving out
None and `Unspoken` fields; a tuple of tuples has one on each line.
"""

import enum
import functools
import itertools
import types
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from moyo.blackboard.questions import Question, Stone, ToMove
from moyo.blackboard.types import type_of
from moyo.errors import MoyoError, unknown
from moyo.games.base import RESIGN, Move, Point, Side
from moyo.games.game_type import GameType

T = TypeVar("T")
_UNSPOKEN = "unspoken"
Unspoken = Annotated[T, _UNSPOKEN]  # a field of a reply that its text leaves out; give it a default

_WORDS = (Point, Stone, Move, Side, ToMove, int, float, str, bool)
_COLLECTIONS = (tuple, list, frozenset)


def is_spoken(question: Question) -> bool:
    """Whether the question can be asked and answered in text, as a whole result cannot."""
    parts = spoken_fields(question.reply).values() if hasattr(question.reply, "_fields") else ()
    if type_of(question.reply) or any(get_origin(part) is Callable for part in parts):
        return False
    return all(
        hint in _WORDS or get_origin(hint) is Literal or isinstance(hint, enum.EnumType)
        for hint in question.arguments.values()
    )


def parse_arguments(question: Question, words: Sequence[str], game: GameType) -> tuple[Any, ...]:
    if len(words) != len(question.arguments):
        raise MoyoError(
            f"{question.name} takes {' '.join(question.arguments).upper() or 'nothing'}"
        )
    hints = question.arguments.values()
    return tuple(from_text(word, hint, game) for word, hint in zip(words, hints, strict=True))


def command_text(question: Question, arguments: Sequence[Any], game: GameType) -> str:
    pairs = zip(arguments, question.arguments.values(), strict=True)
    return " ".join([question.name, *(to_text(value, hint, game) for value, hint in pairs)])


def to_text(value: Any, hint: Any, game: GameType) -> str:
    hint = _plain(hint)
    if value is None:
        return ""
    if hint in (Point, Stone):
        return game.point_name(value).upper()
    if hint is Move:
        return "resign" if value == RESIGN else game.move_name(value).upper()
    if hint in (Side, ToMove):
        return game.side_name(value).lower()
    if hasattr(hint, "_fields"):
        words = (
            to_text(getattr(value, name), part, game) for name, part in spoken_fields(hint).items()
        )
        return " ".join(filter(None, words))
    if get_origin(hint) in _COLLECTIONS:
        items = sorted(value) if isinstance(value, frozenset | set) else value
        pairs = zip(items, _item_hints(hint), strict=False)
        words = (to_text(each, item, game) for each, item in pairs)
        return ("\n" if _is_nested(hint) else " ").join(words)
    if isinstance(value, enum.Enum):
        return str(value.value)
    return f"{value:g}" if isinstance(value, float) else str(int(value) if hint is bool else value)


def from_text(text: str, hint: Any, game: GameType) -> Any:
    hint, text = _plain(hint), text.strip()
    if hint in (Point, Stone):
        return game.parse_point(text)
    if hint is Move:
        return RESIGN if text.lower() == "resign" else game.parse_move(text)
    if hint in (Side, ToMove):
        return game.parse_side(text)
    if hasattr(hint, "_fields"):
        fields = spoken_fields(hint)
        pairs = zip(fields.items(), text.split(maxsplit=len(fields) - 1), strict=False)
        given = {name: from_text(word, part, game) for (name, part), word in pairs}
        return hint(**dict.fromkeys(fields) | hint._field_defaults | given)
    if (collection := get_origin(hint)) in _COLLECTIONS:
        parts = text.splitlines() if _is_nested(hint) else text.split()
        items = zip(parts, _item_hints(hint), strict=False)
        return collection(from_text(part, item, game) for part, item in items)
    if hint is bool or get_origin(hint) is Literal or isinstance(hint, enum.EnumType):
        values = (False, True) if hint is bool else get_args(hint) or tuple(hint)
        choices = {to_text(value, hint, game).lower(): value for value in values}
        if text.lower() not in choices:
            raise unknown("word", text, choices)
        return choices[text.lower()]
    try:
        return hint(text)
    except ValueError:
        raise MoyoError(f"{text!r} is not a number") from None


def _item_hints(collection: Any) -> Iterator[Any]:
    return itertools.cycle(hint for hint in get_args(collection) if hint is not ...)


def _is_nested(collection: Any) -> bool:
    return get_origin(get_args(collection)[0]) in _COLLECTIONS


def _plain(hint: Any) -> Any:
    """Without `| None`."""
    if get_origin(hint) in (Union, types.UnionType):
        return next(part for part in get_args(hint) if part is not type(None))
    return hint


@functools.cache
def spoken_fields(reply: type) -> dict[str, Any]:
    hints = get_type_hints(reply, include_extras=True).items()
    return {
        name: hint for name, hint in hints if _UNSPOKEN not in getattr(hint, "__metadata__", ())
    }
