"""From a file to its games: compression, encoding, and the choice of format."""

import codecs
import gzip
import logging
import lzma
import os
import re
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from moyo.errors import BadRecord
from moyo.games.go.records.reading import records_of
from moyo.games.go.records.servers import USUAL_RULES, split_gib, split_ngf
from moyo.games.go.records.syntax import split_games
from moyo.games.record import Record

MOST_BYTES = 256 * 2**20  # of a file, before and after decompression

_DECOMPRESSORS: dict[str, Callable[..., Any]] = {".xz": lzma.open, ".gz": gzip.open}
_SERVER_FORMATS = {".gib": split_gib, ".ngf": split_ngf}
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_DECLARATION = re.compile(rb"CA\s*\[\s*([\w.:-]{1,40})\s*\]")
# Programs that declare one of these write the larger set that Windows gives that name.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"}


def read_records(path: str | os.PathLike[str]) -> Iterator[Record]:
    """The games in an SGF, GIB or NGF file. Each is parsed when it is asked for."""
    path = Path(path)
    suffix = path.suffix.lower()
    text = _decoded(_contents(path, _DECOMPRESSORS.get(suffix, open)), path)
    if suffix in _DECOMPRESSORS:
        suffix = Path(path.stem).suffix.lower()
    if suffix in _SERVER_FORMATS:
        return records_of(_SERVER_FORMATS[suffix](text), str(path), USUAL_RULES)
    return records_of(split_games(text), str(path))


def _contents(path: Path, opener: Callable[..., Any]) -> bytes:
    too_large = BadRecord(f"{path} holds more than {MOST_BYTES // 2**20} MB; split it")
    try:
        if path.stat().st_size > MOST_BYTES:
            raise too_large
        with opener(path, "rb") as file:
            data: bytes = file.read(MOST_BYTES + 1)
    except EOFError as error:
        raise BadRecord(f"{path}: the compressed file is truncated") from error
    except (OSError, ValueError, lzma.LZMAError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise BadRecord(f"cannot read {path}: {reason}") from error
    if len(data) > MOST_BYTES:
        raise too_large
    return data


def _decoded(data: bytes, path: Path) -> str:
    if data.isascii():
        return data.decode()
    encoding = _declared(data) or _detected(data)
    text = data.decode(encoding, errors="replace")
    if "\ufffd" in text:
        logging.getLogger("moyo").warning("%s: some of its text is not valid %s", path, encoding)
    return text


def _declared(data: bytes) -> str | None:
    """What CA says, unless a byte order mark overrules it or it cannot be true of this file."""
    if data.startswith(_BYTE_ORDER_MARKS) or not (declaration := _DECLARATION.search(data)):
        return None
    try:
        name = codecs.lookup(declaration[1].decode()).name
        possible = name != "ascii" and declaration[0].decode(name, "replace").startswith("CA")
    except (LookupError, ValueError):
        return None
    return _SUPERSETS.get(name, name) if possible else None


def _detected(data: bytes) -> str:
    import chardet

    name = chardet.detect(data)["encoding"]
    return "utf-8" if name in (None, "ascii") else str(name)
