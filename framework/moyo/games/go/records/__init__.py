"""Game records: SGF, GIB and NGF are read, and SGF is written. Start with `files`.

`moyo.games.sgf` has SGF's syntax. Here `terms` interprets the game information, `servers` brings
GIB and NGF into SGF's form, and `reading` and `writing` see to handicaps.
"""

from moyo.games.go.records.files import read_records
from moyo.games.go.records.reading import parse_sgf
from moyo.games.go.records.writing import write_sgf

__all__ = ["parse_sgf", "read_records", "write_sgf"]
