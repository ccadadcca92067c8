"""From a record's file to its bytes or its text: limits, compression and encoding."""

import codecs
import gzip
import logging
import lzma
import re
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from moyo.errors import BadRecord

MOST_BYTES = 256 * 2**20  # of a file, before and after decompression

_HEAD = 2**14  # bytes, by which a file's game and format are known
_DECOMPRESSORS: dict[str, Callable[..., Any]] = {".xz": lzma.open, ".gz": gzip.open}
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_DECLARATION = re.compile(rb"CA\s*\[\s*([\w.:-]{1,40})\s*\]")
# Programs that declare one of these write the larger set that Windows gives that name.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"}


def plain_name(path: Path) -> str:
    """In lower case, and without the suffix of any compression."""
    return (path.stem if path.suffix.lower() in _DECOMPRESSORS else path.name).lower()


def read_text(path: Path) -> str:
    return decoded(read_bytes(path), path)


def read_head(path: Path) -> str:
    return head_of(_read(path, _HEAD))


def head_of(data: bytes) -> str:
    """The start of a file's text, true only in its ASCII characters."""
    return data[:_HEAD].replace(b"\0", b"").decode("ascii", "ignore")


def read_bytes(path: Path) -> bytes:
    if len(data := _read(path, MOST_BYTES + 1)) > MOST_BYTES:
        raise _too_large(path)
    return data


def _read(path: Path, most: int) -> bytes:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise _too_large(path)
        with _DECOMPRESSORS.get(path.suffix.lower(), open)(path, "rb") as file:
            return bytes(file.read(most))
    except EOFError as error:
        raise BadRecord(f"{path}: the compressed file is truncated") from error
    except (OSError, ValueError, lzma.LZMAError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise BadRecord(f"cannot read {path}: {reason}") from error


def _too_large(path: Path) -> BadRecord:
    return BadRecord(f"{path} holds more than {MOST_BYTES // 2**20} MB; split it")


def decoded(data: bytes, path: Path) -> str:
    if data.isascii():
        return data.decode()
    encoding = _declared(data) or _detected(data)
    text = data.decode(encoding, errors="replace")
    if "\ufffd" in text:
        logging.getLogger("moyo").warning("%s: some of its text is not valid %s", path, encoding)
    return text


def _declared(data: bytes) -> str | None:
    """What SGF's CA says, unless a byte order mark overrules it or it cannot be true."""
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
