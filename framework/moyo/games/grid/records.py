"""SGF, with the game's name in GM. The pieces that every game starts with are left out."""

import re
from collections.abc import Iterator
from pathlib import Path

from moyo.errors import BadRecord
from moyo.games.collection import Notify, each_record
from moyo.games.files import read_text
from moyo.games.game_type import GameType
from moyo.games.record import Record
from moyo.games.sgf.reading import NO_GAME, Builder, take_header
from moyo.games.sgf.syntax import Item, split_games
from moyo.games.sgf.values import result_in
from moyo.games.sgf.writing import plain_opening, write_game

_HEADER = ("GM", "FF", "CA", "AP", "SZ", "PB", "PW", "RE")


def is_of(game: GameType, head: str) -> bool:
    return bool(re.search(rf"GM\s*\[\s*{game.name}\s*\]", head, re.IGNORECASE))


def read(game: GameType, path: Path) -> Iterator[Record]:
    def build(items: list[Item], notify: Notify) -> Record:
        header = take_header(items, _HEADER)
        kind, size, black, white, result = (
            header.get(name, [""])[0].strip() for name in ("GM", "SZ", "PB", "PW", "RE")
        )
        if kind.lower() != game.name:
            raise BadRecord(f"GM[{kind[:20]}] is not {game.title}, which is GM[{game.name}]")
        record = Record(game.setup(size), players=(black, white), result=result_in(result))
        return Builder(game, record).build(items, notify)

    return each_record(split_games(read_text(path)), build, str(path), NO_GAME)


def write(game: GameType, record: Record) -> str:
    return write_game(game, record, {"GM": game.name}, plain_opening(record.root))
