"""OpenTafl's game records (.otg).

Start with `syntax`, which cuts the text into tags and turns. `reading` makes a record of those and
`writing` does the reverse; both get tags and clocks from `notes`.
"""

from moyo.games.tafl.records.reading import parse_otg, read_records
from moyo.games.tafl.records.writing import write_otg

__all__ = ["parse_otg", "read_records", "write_otg"]
