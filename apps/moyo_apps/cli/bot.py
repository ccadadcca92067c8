"""`moyo bot`: play on a game server, with no window."""

import base64
import itertools
import re
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from moyo.errors import MoyoError
from moyo_apps.cli.options import Json, Pace, Team, Terms, json_lines
from moyo_apps.cli.serve import LOOPBACK, USUAL_PORT

if TYPE_CHECKING:
    from moyo.games.game_type import GameType
    from moyo.protocols.club.bot import Errand
    from moyo.protocols.club.followed import Followed


@dataclass(frozen=True)
class Login:
    name: Annotated[str, Option("--name", metavar="NAME", help="On the server.")] = "bot"
    server: Annotated[str, Option(metavar="URL")] = f"http://{LOOPBACK}:{USUAL_PORT}"
    password: Annotated[
        str | None,
        Option(
            metavar="TEXT",
            envvar="MOYO_PASSWORD",
            help="Of the account. Without one, it plays as a guest.",
        ),
    ] = None
    register: Annotated[bool, Option("--register", help="Open the account if there is none.")] = (
        False
    )


@dataclass(frozen=True)
class Seeking:
    join: Annotated[
        str | None, Option(metavar="NAME", help="Join this opponent's games. [default: host games]")
    ] = None
    tournament: Annotated[
        str | None, Option(metavar="NAME", help="Enter this tournament, and play it out.")
    ] = None
    game_password: Annotated[
        str | None, Option(metavar="TEXT", help="Of the games or the tournament.")
    ] = None
    clock: Annotated[str | None, Option(metavar="TIME", help="Such as 5m+3s, as host.")] = None
    side: Annotated[str | None, Option(metavar="NAME", help="As host. [default: by lot]")] = None
    position: Annotated[
        Path | None, Option(metavar="RECORD", help="As host, start where this game ends.")
    ] = None

    def errand(self, game: "GameType", terms: Terms) -> "Errand":
        from moyo.play.files import first_record
        from moyo.play.tree import record_of
        from moyo.protocols.club.bot import Errand

        if self.join and self.tournament:
            raise MoyoError("give --join or --tournament, not both")
        asked: dict[str, Any] = vars(terms) | {"clock": self.clock}
        if self.position:
            record = first_record(game, self.position)
            line = record_of(record.setup, record.steps())
            asked["saved"] = {"content": base64.b64encode(game.write(line).encode()).decode()}
        if (self.join or self.tournament) and (self.side or any(asked.values())):
            raise MoyoError("only a bot that hosts its games chooses their terms")
        side = game.parse_side(self.side) if self.side else None
        return Errand(asked, side, self.game_password, self.join, self.tournament)


def bot(
    player: Annotated[
        str | None,
        Argument(metavar="[PLAYER]", help="A line-up or an outside engine, as in moyo match."),
    ] = None,
    *,
    login: Login,
    seeking: Seeking,
    games: Annotated[
        int | None, Option(metavar="N", min=1, help="Stop after so many. [default: never]")
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="FOLDER", help="For the records. [default: in the data folder]")
    ] = None,
    terms: Terms,
    team: Team,
    pace: Pace,
    as_json: Json = False,
) -> None:
    """Play on a game server: host games, join somebody's, or enter a tournament.

    \b
      moyo bot --name sensei --size 9 --clock 5m+3s
      moyo bot 'gtp:gnugo --mode gtp' --name gnugo --join sensei --games 2
    """
    from moyo.folders import data_folder, write_atomically
    from moyo.lab.matches.entrants import Shared, entrant
    from moyo.lab.matches.seats import UNTIMED_PATIENCE, started
    from moyo.play.engine import default_threads
    from moyo.protocols.club.bot import Bot
    from moyo.protocols.club.link import Link

    if login.register and not login.password:
        raise MoyoError("--register needs a password: give --password, or set MOYO_PASSWORD")
    team = team.settled(seeking.position, players=[player] if player else [], rules=terms.rules)
    threads = pace.threads or (1 if pace.visits else default_threads())
    choices = (tuple(team.plugins), team.uses, team.options, pace.time, pace.visits, threads)
    chosen = entrant(player or team.lineup or "default", Shared(str(team.game), *choices))
    game, folder = chosen.lineup.registry.game, out or data_folder() / "bot"
    errand = seeking.errand(game, terms)
    folder.mkdir(parents=True, exist_ok=True)
    # The engine is ready before the server hears of it, so no clock pays for compiling.
    with json_lines(as_json) as emit, closing(started(chosen)) as ready:
        ready.set_pace(chosen.time, UNTIMED_PATIENCE)
        with Link(
            login.server, login.name, login.password, register=login.register, bot=True
        ) as link:
            played = Bot(link, game, ready, errand, pace.seed).games()
            for followed, record in itertools.islice(played, games):
                write_atomically(path := folder / _file_name(followed), record)
                (first, second), result = followed.entry["players"], followed.state["result"]
                if as_json:
                    emit(followed.entry | {"result": result["text"], "record": str(path)})
                else:
                    print(f"{first} - {second}: {result['words']} {path}", flush=True)


def _file_name(followed: "Followed") -> str:
    began = datetime.fromtimestamp(followed.entry["began"])
    words = "-".join([f"{began:%Y-%m-%d-%H%M%S}", str(followed.number), *followed.entry["players"]])
    return re.sub(r"[^\w.-]+", "_", words) + followed.game.record_suffix
