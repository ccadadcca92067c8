"""Game information as people and programs write it: size, rules, komi, handicap and result."""

import re

from moyo.errors import BadRecord, MoyoError
from moyo.games.collection import Notify
from moyo.games.go.game_type import GO
from moyo.games.go.rules import Ko, nearest_rules, rules_named
from moyo.games.record import Record
from moyo.games.sgf.syntax import Properties
from moyo.games.sgf.values import number, result_in

# What a Record holds in its own fields, and what describes only the file it came from.
HEADER = ("GM", "FF", "CA", "AP", "SZ", "RU", "KM", "HA", "PB", "PW", "RE")

_FOX_WRITERS = ("foxwq", "yuanyu")
_FOX_STONES = (2.5, 4.0)  # no komi in points lies between these; 3.75 stones are 7.5 points

_OTHER_SPELLINGS = {
    "japanese": ("japan", "jpn", "日本", "日本ルール", "日本规则", "日韩规则"),
    "korean": ("korea", "한국", "韩国规则"),
    "chinese": ("china", "chinesekgs", "chineseogs", "中国", "中国ルール", "中国规则"),
    "aga": ("american", "bga", "british", "french"),
}
_NEAREST = {"goe": "new-zealand", "ing": "new-zealand", "agabutton": "aga"}
_KATAGO = re.compile(r"ko(simple|positional|situational)score(area|territory)tax[a-z]+?sui([01]).*")


def blank_record(header: Properties, notify: Notify, usual_rules: str | None = None) -> Record:
    """A record with these terms, players and result, and no moves yet."""
    given = {name: values[0].strip() for name, values in header.items()}
    if (given.get("GM") or "1") != "1":
        raise BadRecord(f"GM[{given['GM'][:20]}] is not a game of Go, which is GM[1]")
    rules = _rules(given["RU"], notify) if given.get("RU") else None
    komi, handicap = number(given.get("KM", "")), number(given.get("HA") or "0")
    if handicap is None or not handicap.is_integer():
        raise BadRecord(f"HA[{given['HA'][:20]}] is not a number of handicap stones")
    if komi and any(writer.lower().startswith(_FOX_WRITERS) for writer in header.get("AP", ())):
        komi = _fox_komi(komi)
    size = "".join(given.get("SZ", "").split()) or None
    setup = GO.setup(size, rules or usual_rules, komi, int(handicap))
    if rules is None and given.get("RU"):
        notify(f"the rules {given['RU'][:60]!r} are unknown; assuming {setup.rules} rules")
    if komi is None and given.get("KM"):
        notify(f"the komi {given['KM'][:20]!r} is not a number; assuming {setup.komi:g}")
    record = Record(
        setup,
        players=(given.get("PB", ""), given.get("PW", "")),
        result=result_in(given.get("RE", "")),
        assumed=("rules",) * (rules is None) + ("komi",) * (komi is None),
    )
    if record.result is None and given.get("RE"):
        record.root.extras["RE"] = [given["RE"]]
    return record


def _fox_komi(komi: float) -> float:
    """Fox writes hundredths, and under Chinese rules counts stones, each worth two points."""
    if komi % 25 == 0:
        komi /= 100
    return komi * 2 if _FOX_STONES[0] < abs(komi) < _FOX_STONES[1] else komi


def _rules(text: str, notify: Notify) -> str | None:
    spelling = re.sub(r"[\W_]|rules?\b", "", text.lower())
    for name, spellings in _OTHER_SPELLINGS.items():
        if spelling in spellings:
            return name
    if katago := _KATAGO.fullmatch(spelling):
        ko, territory, suicide = Ko[katago[1].upper()], katago[2] == "territory", katago[3] == "1"
        nearest = nearest_rules(ko, territory, suicide).name
    elif spelling in _NEAREST:
        nearest = _NEAREST[spelling]
    else:
        try:
            return rules_named(spelling).name
        except MoyoError:
            return None
    notify(f"the rules {text[:60]!r} are read as the nearest set, {nearest}")
    return nearest
