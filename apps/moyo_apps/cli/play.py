"""The `play` command: who sits where, and in which file. `terminal` has the game itself."""

import logging
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from moyo.errors import MoyoError
from moyo_apps.cli.options import (
    ClusterAddress,
    GameFilePath,
    MoveNumber,
    Pace,
    Team,
    Terms,
    open_game,
    spread,
)
from moyo_apps.cli.records import study

if TYPE_CHECKING:
    from moyo import Game
    from moyo.play.clocks import TimeControl
    from moyo.play.players import Player
    from moyo_apps.cli.terminal.table import Table

_SEAT: dict[str, Any] = {
    "metavar": "PLAYER",
    "help": "person, moyo, a line-up or PROTOCOL:COMMAND.",
}


def play(
    terms: Terms,
    team: Team,
    pace: Pace,
    record: Annotated[
        Path | None,
        typer.Argument(metavar="[RECORD]", help="Play on from this game; a .moyo file is resumed."),
    ] = None,
    move: MoveNumber = None,
    file: GameFilePath = None,
    black: Annotated[str | None, typer.Option("--black", "--attackers", **_SEAT)] = None,
    white: Annotated[str | None, typer.Option("--white", "--defenders", **_SEAT)] = None,
    clock: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="10m, 5m+3s, 10m+5x30s, 10m+25/5m or '600 30/3 3i'."),
    ] = None,
    replays: Annotated[
        bool, typer.Option("--replay", help="Step through the record, from its start or --move.")
    ] = False,
    free_handicap: Annotated[
        bool, typer.Option("--free-handicap", help="Black places the stones.")
    ] = False,
    cluster: ClusterAddress = None,
) -> None:
    """Play in the terminal. You have Black, or the attackers, unless you say otherwise."""
    from moyo.games.base import FIRST, SECOND
    from moyo.play.clocks import TimeControl
    from moyo.play.files import new_game_file
    from moyo.play.players import PERSON
    from moyo.storage.game_file import is_game_file
    from moyo_apps.cli.terminal.replay import Replay
    from moyo_apps.cli.terminal.table import Table

    if clock:
        TimeControl.parse(clock)
    if record and not file and is_game_file(record):
        if not record.exists():
            raise MoyoError(f"there is no game file {record}; to start one, give it with --file")
        record, file = None, record
    team = team.settled(record, file, players=[black, white], rules=terms.rules)
    file = file or new_game_file()
    with ExitStack() as stack:
        # Until the game has begun, a mistake leaves no new file behind.
        unbegun = stack.enter_context(ExitStack())
        is_new = not file.exists()
        where = {"file": file, "free_handicap": free_handicap}
        game = stack.enter_context(
            study(record, move, terms, team, pace, **where)
            if record
            else open_game(terms, team, pace, **where)
        )
        if is_new:
            unbegun.callback(file.unlink)
        spread(game, cluster)
        assert game.file is not None
        replay = Replay(game)
        if move is not None and not record:
            game.tree.go_to(game.record.line(move)[-1])
        if replays:
            replay.open(at_start=move is None)
        elif record and move is None and not (black or white) and replay.pose():
            white = PERSON if replay.solver == SECOND else None
        elif record:
            replay.play_on()
        seats = _seats(black, white, game.file.settings.get("seats"))
        clock = clock or game.file.settings.get("clock")
        table = Table(game, replay)
        players: dict[int, Player] = {
            side: stack.enter_context(closing(_player(seat, game, table, team, pace)))
            for side, seat in zip((FIRST, SECOND), seats, strict=True)
        }
        for player in players.values():
            player.prepare()
        unbegun.pop_all()
        game.file.remember(seats=seats, clock=clock)
        if not any(game.record.players):
            game.tree.amend(players=(players[FIRST].name, players[SECOND].name))
        table.run(players, _noted_control(game, clock))


def _noted_control(game: "Game", clock: str | None) -> "TimeControl | None":
    """It goes into the record too, unless that has one."""
    from moyo.play.clocks import TimeControl
    from moyo.play.recorded_time import control_of, note_control

    control = TimeControl.parse(clock) if clock else None
    if control and game.file and not control_of(game.record):
        note_control(game.record, control)
        game.file.save_node(game.record.root)
    return control


def _seats(black: str | None, white: str | None, saved: tuple[str, str] | None) -> tuple[str, str]:
    from moyo.play.players import ENGINE, PERSON

    if saved and not (black or white):
        for seat in set(saved) - {PERSON, ENGINE}:  # a file never chooses what is run
            logging.getLogger("moyo").warning(
                "Moyo takes the seat of %r; give --black or --white to keep it", seat
            )
        first, second = (PERSON if seat == PERSON else ENGINE for seat in saved)
        return first, second
    black = black or (ENGINE if white == PERSON else PERSON)
    return black, white or (ENGINE if black == PERSON else PERSON)


def _player(seat: str, game: "Game", table: "Table", team: Team, pace: Pace) -> "Player":
    from moyo import Engine
    from moyo.play.players import ENGINE, PERSON, LineupPlayer
    from moyo_apps.cli.terminal.table import Person

    protocols = game.engine.lineup.registry.protocols
    protocol, _, command = seat.partition(":")
    if seat == PERSON:
        return Person(table)
    if seat == ENGINE:
        return LineupPlayer(game.engine)
    if protocol in protocols:
        outsider: Player = protocols[protocol].player(game.type, command)
        return outsider
    return LineupPlayer(
        Engine(replace(team, lineup=seat, game=game.type.name).load(), **vars(pace))
    )
