"""What a table's audience is told. docs/protocols/server.md describes each field."""

from typing import TYPE_CHECKING

from moyo.games.base import FIRST, SECOND, Position, Turn
from moyo.games.game_type import GameType
from moyo_apps.server import views
from moyo_apps.server.club.archive import Card, Ending
from moyo_apps.server.club.members import Event

if TYPE_CHECKING:
    from moyo_apps.server.club.table import Table


class History:
    """Each step with what it changed on the board, so that a spectator needs no rules."""

    def __init__(self, game: GameType, position: Position) -> None:
        first, *later = reversed(list(position.history()))
        self._game, self._occupants = game, first.occupants()
        self.start = views.pieces(game, first)
        self.steps: list[Event] = []
        for each in later:
            self.add(each)

    def add(self, position: Position) -> Event:
        game, step = self._game, position.step
        before, after = self._occupants, position.occupants()
        changed = {point for point, _kind in before.items() ^ after.items()}
        told: Event = {"changes": {game.point_name(at): after.get(at, 0) for at in changed}}
        if isinstance(step, Turn):
            told |= {"side": step.side, "move": game.move_name(step.move)}
            if game.origin(step.move) is not None:
                told["route"] = views.route(game, position, step.move)
        else:
            told["to_move"] = position.to_move
        self._occupants = after
        self.steps.append(told)
        return told

    def take_back(self, moves: int, position: Position) -> None:
        self.steps, self._occupants = self.steps[:-moves], position.occupants()


def entry(game: GameType, number: int, card: Card, ending: Ending | None) -> Event:
    """A line in a list of games."""
    return {
        "table": number,
        "terms": card.terms.entry(game),
        "players": [sitter.name for sitter in card.sitters],
        "began": card.began,
        "protected": card.password is not None,
        "tournament": card.tournament,
        "result": ending and game.result_text(ending.result),
    }


def whole(table: "Table") -> Event:
    game, setup = table.game, table.card.terms.setup
    return state(table) | {
        "event": "table",
        "entry": entry(game, table.number, table.card, table.ending),
        "description": views.description(game, setup),
        "title": views.title(game),
        "terms": views.terms(game, setup),
        "rules": game.rules_in_words(setup),
        "players": [player.member.entry() for player in table.players.values()],
        "has_engine": table.has_engine,
        "start": table.history.start,
        "steps": list(table.history.steps),
        "chat": list(table.chat),
    }


def move(table: "Table", step: Event) -> Event:
    return state(table) | {"event": "move", "step": step}


def state(table: "Table") -> Event:
    game, position, referee = table.game, table.tree.position, table.referee
    used = referee.pondered + table.stopwatch.seconds
    told = {
        "event": "state",
        "table": table.number,
        "phase": table.phase,
        "move_number": position.move_number,
        "to_move": position.to_move,
        "notes": [game.side_notes(position, side) for side in (FIRST, SECOND)],
        "clocks": [views.clock(clock) for clock in referee.clocks().values()],
        "seconds_used": round(used, 3),
        "clock_runs": table.clock_runs,
    }
    exceptional = {
        "caption": game.caption(position),
        "request": table.request and dict(zip(("favour", "side"), table.request, strict=True)),
        "help": table.card.help,
        "disputed": referee.is_disputed,
        "away": [side for side, player in table.players.items() if not player.is_here],
    }
    return told | {key: value for key, value in exceptional.items() if value} | _outcome(table)


def _outcome(table: "Table") -> Event:
    if ending := table.ending:
        is_counted = ending.result.how == "count"
        return {
            "result": views.result(table.game, ending.result),
            "rating_changes": [round(change) for change in ending.rating_changes],
        } | ({"count": count(table, frozenset(ending.dead))} if is_counted else {})
    if table.phase == "counting":
        proposed = (player.dead for player in table.players.values())
        return {"proposals": [None if dead is None else count(table, dead) for dead in proposed]}
    return {}


def count(table: "Table", dead: frozenset[int]) -> Event:
    game, position = table.game, table.tree.position
    owners = game.owners(position, dead)
    return {
        "dead": [game.point_name(point) for point in sorted(dead)],
        "owners": {game.point_name(point): side for point, side in owners.items()},
        "result": views.result(game, position.result(dead)),
    }
