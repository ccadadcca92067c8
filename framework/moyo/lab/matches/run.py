"""`match`: from a request to its games, and from the games to a result."""

import itertools
import json
import logging
import math
import os
import random
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from moyo.blackboard.blackboard import DEFAULT_EFFORT
from moyo.blackboard.lineup import Lineup
from moyo.errors import MoyoError
from moyo.folders import fresh_name
from moyo.games.game_type import Size
from moyo.lab import report
from moyo.lab.executor import Failure, Workers, usable_cores
from moyo.lab.matches import configuration, display, pairing
from moyo.lab.matches.entrants import (
    Entrant,
    Shared,
    ablations,
    distinctly_named,
    entrant,
    untested_advisers,
)
from moyo.lab.matches.folder import REPORT, SUMMARY, MatchFolder, matches_folder
from moyo.lab.matches.game import Conditions, Job, play, salvage
from moyo.lab.matches.openings import Opening, random_openings, recorded_openings
from moyo.lab.matches.result import MatchResult
from moyo.lab.matches.seats import UNTIMED_PATIENCE, introduce
from moyo.lab.matches.tally import Tally
from moyo.lab.progress import Progress
from moyo.lab.provenance import provenance, short_digest
from moyo.lab.statistics import Sprt
from moyo.lab.wording import printable
from moyo.play.clocks import TimeControl
from moyo.play.engine import check_effort
from moyo.play.which_game import which_game

Given = str | Path | Lineup

USUAL_GAMES, SPRT_GAMES, MOST_GAMES = 20, 20_000, 10_000_000  # for each pairing
MOST_PLAYERS = 64
MOST_OPENING_MOVES = 1000
_LONGEST_NAME = 64  # that an engine may give itself

log = logging.getLogger("moyo")


def match(
    *players: Given | Mapping[str, Given],
    games: int | None = None,
    gauntlet: bool = False,
    ablate: bool = False,
    sprt: str | tuple[float, ...] | None = None,
    game: str | None = None,
    size: Size | None = None,
    rules: str | None = None,
    komi: float | None = None,
    handicap: int | None = None,
    openings: str | os.PathLike[str] | None = None,
    opening_moves: int | None = None,
    plugins: Iterable[object] = (),
    use: Mapping[Any, Any] | None = None,
    options: Mapping[str, Any] | None = None,
    time: float | None = None,
    visits: int | None = None,
    clock: str | None = None,
    threads: int | None = None,
    seed: int | None = None,
    referee: Given | None = None,
    timeout: float | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    out: str | os.PathLike[str] | None = None,
    progress: bool = True,
) -> MatchResult:
    """Play a match, or go on with the one in the folder `out`.

    A player is a Lineup, or text as `moyo match` takes it; a dict gives players their names.
    The keywords are that command's options.
    """
    _check(games, opening_moves, timeout)
    check_effort(time, visits, threads, seed)
    test = None if sprt is None else Sprt.parse(sprt)
    control = None if clock is None else TimeControl.parse(clock)
    if time is None and visits is None and control is None:
        time = DEFAULT_EFFORT.seconds
    named = [x for p in players for x in (p.items() if isinstance(p, Mapping) else [("", p)])]
    plugins, playing = tuple(plugins), [given for _, given in named]
    game = which_game(game, files=[openings], players=playing, plugins=plugins, rules=rules)
    shared = Shared(game, tuple(plugins), use or {}, options or {}, time, visits, threads or 1)
    listed = [entrant(given, shared, name) for name, given in named]
    entrants = _field(listed, ablate)
    judge = entrant(referee or "default", shared._replace(use={}, options={}))
    game_type, book = judge.lineup.registry.game, None if openings is None else Path(openings)
    if book and size is None and (first := next(game_type.read(book), None)):
        size = (first.setup.width, first.setup.height)
    setup = game_type.setup(size, rules, komi, handicap or 0)
    game_type.opening(setup)  # refuses a handicap that cannot be placed
    recorded = recorded_openings(game_type, setup, opening_moves, book) if book else []
    arrange = pairing.gauntlet if gauntlet or ablate else pairing.round_robin
    tallies = [Tally(each, test) for each in arrange(len(entrants))]
    path = matches_folder() / fresh_name() if out is None else Path(out).resolve()
    form = {"gauntlet": gauntlet, "ablate": ablate, "opening_moves": opening_moves}

    with Workers(workers, cluster, max(each.threads for each in entrants)) as pool:
        if not cluster:
            _warn_if_crowded(pool, entrants, control)
        entrants = distinctly_named([_introduced(pool, each, timeout) for each in entrants])
        _warn_if_untested(entrants)
        judge = _introduced(pool, judge, timeout) if referee else replace(judge, name="Moyo")
        with MatchFolder(path) as folder:
            seed = folder.settings.get("seed", random.getrandbits(31)) if seed is None else seed
            asked = games or folder.settings.get("games")
            games = asked or (SPRT_GAMES if test else USUAL_GAMES)
            conditions = Conditions(setup, seed, control, timeout, judge, bool(referee))
            digest = book and short_digest(book)
            configuration.settle(folder, entrants, conditions, **form, openings=digest)
            folder.remember(games=asked)
            flags = form | {"openings": book, "games": games, "sprt": test, "workers": workers}
            words = configuration.command(listed, shared, conditions, flags)
            lineups = {each.name: each.command or each.lineup for each in entrants}
            facts = provenance(words, lineups, seed, pool.count, cluster)
            if progress:
                news = f"resuming after {len(folder)} games" if len(folder) else "saving"
                print(f"moyo: {news} in {path} (--out resumes it)", file=sys.stderr, flush=True)

            starts = _openings(conditions, recorded, opening_moves, games)
            _play(pool, folder, entrants, conditions, starts, tallies, games, progress)

            terms = display.conditions_in_words(conditions, entrants)
            result = MatchResult(game_type, setup, terms, [*lineups], tallies, path, facts, ablate)
            result.save_html(path / REPORT)
            report.save(path / SUMMARY, json.dumps(result.to_data(), indent=1))
    return result


def _play(
    pool: Workers,
    folder: MatchFolder,
    entrants: Sequence[Entrant],
    conditions: Conditions,
    openings: Iterator[Opening],
    tallies: Sequence[Tally],
    games: int,
    show: bool,
) -> None:
    """Play each game that the folder lacks, until every pairing has its games or its verdict."""
    by_pairing = {tally.pairing: tally for tally in tallies}

    def decided() -> bool:
        return all(tally.is_finished for tally in tallies)

    def jobs() -> Iterator[Job]:
        rounds = itertools.groupby(pairing.schedule(list(by_pairing), games), lambda x: x.round)
        for (_, fixtures), opening in zip(rounds, openings, strict=False):
            if decided():
                return
            for fixture in fixtures:
                if fixture.number not in folder and not by_pairing[fixture.pairing].is_finished:
                    first, second = fixture.seating
                    yield Job(fixture, (entrants[first], entrants[second]), opening, conditions)

    for tally in tallies:
        tally.catch_up(folder)
    total = games * len(tallies)
    with (
        Progress(total, "games", len(folder), lambda: display.status(tallies), show) as progress,
        closing(pool.run(play, jobs(), UNTIMED_PATIENCE)) as finished,
    ):
        for job, reply in finished:
            outcome, record = salvage(job, reply) if isinstance(reply, Failure) else reply
            configuration.excuse_outputs(folder)
            folder.add(outcome, record, job.game.record_suffix)
            if outcome.failed or outcome.disagreed:
                log.warning("game %d: %s", outcome.number, printable(outcome.remark))
            by_pairing[job.fixture.pairing].catch_up(folder)
            progress.advance()
            if decided():
                break
    for tally in tallies:
        tally.catch_up(folder, final=True)


def _check(games: int | None, opening_moves: int | None, timeout: float | None) -> None:
    if games is not None and not 1 <= games <= MOST_GAMES:
        raise MoyoError(f"games must be from 1 to {MOST_GAMES:,}, not {games}")
    if opening_moves is not None and not 0 <= opening_moves <= MOST_OPENING_MOVES:
        raise MoyoError(f"an opening has 0 to {MOST_OPENING_MOVES} moves, not {opening_moves}")
    if timeout is not None and not 0 < timeout < math.inf:
        raise MoyoError(f"the timeout must be more than 0 seconds, not {timeout}")


def _field(listed: list[Entrant], ablate: bool) -> list[Entrant]:
    if ablate and len(listed) != 1:
        raise MoyoError("an ablation takes one player: the line-up to take apart")
    if not ablate and not 2 <= len(listed) <= MOST_PLAYERS:
        raise MoyoError(
            f"a match takes 2 to {MOST_PLAYERS} players, as in: default 'default --use TYPE=IMPL'"
        )
    return [*listed, *ablations(listed[0])] if ablate else listed


def _warn_if_crowded(pool: Workers, field: list[Entrant], control: TimeControl | None) -> None:
    busy = pool.count * max(each.threads for each in field)
    if busy > usable_cores() and (control or any(each.time for each in field)):
        log.warning("%d threads share %d cores: timed play will be weaker", busy, usable_cores())


def _warn_if_untested(field: list[Entrant]) -> None:
    for player in field:
        if advisers := untested_advisers(player, field):
            log.warning(
                "at %g s a move, %s does not hear %s (see advise_from): give more time, or visits",
                *(player.time, player.name, ", ".join(advisers)),
            )


def _introduced(pool: Workers, player: Entrant, timeout: float | None) -> Entrant:
    """One worker starts each player first: to compile its kernels, and to see that it can start."""
    reply = pool.call(introduce, player, max(timeout or 0, UNTIMED_PATIENCE))
    if isinstance(reply, Failure):
        raise MoyoError(f"{player.name or player.command} cannot start: {reply.message}")
    return replace(player, name=player.name or printable(reply)[:_LONGEST_NAME])


def _openings(
    conditions: Conditions, recorded: list[Opening], moves: int | None, games: int
) -> Iterator[Opening]:
    if not recorded:
        game = conditions.counter.lineup.registry.game
        return random_openings(game, conditions.setup, conditions.seed, moves)
    if 2 * len(recorded) < games:
        log.warning(
            "there are openings for %d games; then they come round again", 2 * len(recorded)
        )
    return itertools.cycle(random.Random(conditions.seed).sample(recorded, len(recorded)))
