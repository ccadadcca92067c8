"""The language in which Moyo speaks to people. Programs, over GTP and in JSON keys, get English."""

import functools
import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

DOMAIN = "moyo"
_CATALOGUES = Path(__file__).with_name("locale")

# For each thread and task, since one server speaks to each viewer in their own language.
_language = ContextVar("language", default="en")


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def _(message: str) -> str:
    return _catalogue(_language.get()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(_language.get()).ngettext(singular, plural, count)


def N_(message: str) -> str:  # noqa: N802
    """Mark a message for the catalogues; `_` translates it when it is shown."""
    return message


@functools.cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, _CATALOGUES, [language], fallback=language == "en")
