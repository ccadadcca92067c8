"""From a record of Go to SGF."""

from moyo.games.go.game_type import GO
from moyo.games.go.points import BLACK
from moyo.games.go.records.reading import is_handicap
from moyo.games.record import Record
from moyo.games.sgf.values import decimal
from moyo.games.sgf.writing import plain_opening, write_game

_RULES_NAMES = {"aga": "AGA", "new-zealand": "NZ"}  # as the SGF standard spells them


def write_sgf(record: Record) -> str:
    """The game with its variations, as FF[4] text to be saved in UTF-8."""
    *_, rules, komi, handicap = record.setup
    terms = {
        "GM": "1",
        "RU": _RULES_NAMES.get(rules, rules.title()),
        "KM": decimal(komi),
        "HA": str(handicap or ""),
    }
    opening = plain_opening(record.root)  # other programs look for a handicap in the root
    if opening and not record.root.children[0].children and is_handicap(opening.pieces):
        opening = opening._replace(to_move=opening.to_move or BLACK)  # else White gets the turn
    return write_game(GO, record, terms, opening)
