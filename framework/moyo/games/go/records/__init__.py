"""Game records: SGF, GIB and NGF are read, and SGF is written. Start with `files`.

`syntax` splits SGF text into nodes, `reading` makes records of them, `terms` interprets the game
information, and `servers` brings GIB and NGF into the same form. `writing` is the way back.
"""

from moyo.games.go.records.files import read_records
from moyo.games.go.records.reading import parse_sgf
from moyo.games.go.records.writing import write_sgf

__all__ = ["parse_sgf", "read_records", "write_sgf"]
