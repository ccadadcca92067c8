"""The language in which Moyo speaks to people. Programs, over GTP and in JSON keys, get English."""

import functools
import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING

from moyo.errors import unknown

if TYPE_CHECKING:
    from babel.messages import Catalog

ENGLISH = "en"
CATALOGUES = Path(__file__).with_name("locale")

# For each thread and task, since one server speaks to each viewer in their own language.
_language = ContextVar("language", default=ENGLISH)


@functools.cache
def languages() -> tuple[str, ...]:
    return (ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.po")))


def checked_language(name: str) -> str:
    """`ja`, from that or from `ja-JP`."""
    known = {language.lower(): language for language in languages()}
    code = name.lower().replace("-", "_")
    if found := known.get(code) or known.get(code.partition("_")[0]):
        return found
    raise unknown("language", name[:20], languages())


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _language.set(checked_language(language))
    try:
        yield
    finally:
        _language.reset(token)


def spoken() -> str:
    return _language.get()


def _(message: str) -> str:
    return _translations(_language.get()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations(_language.get()).ngettext(singular, plural, count)


def N_(message: str) -> str:  # noqa: N802
    """Mark a message for the catalogues; `_` translates it when it is shown."""
    return message


def is_model_translated(language: str) -> bool:
    return language != ENGLISH and catalogue(language).last_translator == "model-translated"


@functools.cache
def catalogue(language: str) -> "Catalog":
    from babel.messages.pofile import read_po

    with (CATALOGUES / f"{language}.po").open("rb") as file:
        return read_po(file)


@functools.cache
def _translations(language: str) -> gettext.NullTranslations:
    if language == ENGLISH:
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo

    write_mo(compiled := io.BytesIO(), catalogue(language))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
