"""From a file to its games: the choice of format."""

import os
from collections.abc import Iterator
from pathlib import Path

from moyo.games.files import plain_name, read_text
from moyo.games.go.records.reading import records_of
from moyo.games.go.records.servers import USUAL_RULES, split_gib, split_ngf
from moyo.games.record import Record
from moyo.games.sgf.syntax import split_games

_SERVER_FORMATS = {".gib": split_gib, ".ngf": split_ngf}


def read_records(path: str | os.PathLike[str]) -> Iterator[Record]:
    """The games in an SGF, GIB or NGF file. Each is parsed when it is asked for."""
    path = Path(path)
    text, suffix = read_text(path), Path(plain_name(path)).suffix
    if suffix in _SERVER_FORMATS:
        return records_of(_SERVER_FORMATS[suffix](text), str(path), USUAL_RULES)
    return records_of(split_games(text), str(path))
