"""`compare`: choose the entrants and the cases, put each through its trial, and gather the rows."""

import functools
import logging
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from moyo.blackboard.effort import Effort
from moyo.blackboard.implementations import Implementation
from moyo.blackboard.lineup import Lineup
from moyo.errors import MoyoError
from moyo.lab.comparison.asking import Terms
from moyo.lab.comparison.baseline import Baseline, changes
from moyo.lab.comparison.cases import ANSWERED, Case, Skipped
from moyo.lab.comparison.entrants import Entrant, entrants_for, judges_for
from moyo.lab.comparison.records import Use
from moyo.lab.comparison.results import Comparison, Row
from moyo.lab.comparison.suites import Suite, read_suites, select
from moyo.lab.comparison.trial import NotReady, Trial
from moyo.lab.progress import Progress
from moyo.lab.provenance import provenance
from moyo.play.engine import Engine
from moyo.play.which_game import which_game

_LARGEST = 10**9


def compare(
    suites: Suite | Iterable[Suite],
    type: object,
    implementations: str | Implementation | Iterable[str | Implementation] = (),
    *,
    through: object | None = None,
    game: str | None = None,
    lineup: Lineup | str | os.PathLike[str] = "default",
    use: Mapping[Any, Any] | None = None,
    options: Mapping[str, Any] | None = None,
    plugins: Iterable[object] = (),
    time: float | None = None,
    visits: int | None = None,
    threads: int | None = None,
    seed: int = 0,
    limit: int | None = None,
    sample: int | None = None,
    per_game: int | None = None,
    time_limit: float | None = None,
    baseline: str | os.PathLike[str] | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    progress: bool = True,
    command: str | None = None,
) -> Comparison:
    """Run implementations of a module type or helper type on suites; by default, all of them.

    The arguments are those of `moyo compare`. `command` is what a report gives to repeat the run.
    """
    command = command or _as_call(locals())
    _check(limit=limit, sample=sample, per_game=per_game, time_limit=time_limit)
    suites = [suites] if isinstance(suites, str | os.PathLike) else list(suites)
    alone = isinstance(implementations, str | Implementation)
    chosen: list[Any] = [implementations] if alone else list(implementations)  # type: ignore[arg-type]
    if not isinstance(lineup, Lineup):
        given = [each for each in chosen if isinstance(each, Implementation)]
        plugins = [*plugins, *dict.fromkeys(given)]
        game = which_game(game, files=suites, players=chosen, lineup=lineup, plugins=plugins)
        lineup = Lineup.load(lineup, game, plugins)
    lineup = lineup.changed(use, options)
    with Engine(lineup, time=time, visits=visits, threads=threads or 1, seed=seed) as engine:
        effort = engine.effort
    compared = lineup.registry.type(type)
    judges = judges_for(lineup, compared, through)
    entrants = entrants_for(judges.lineup, compared, chosen)
    saved = None if baseline is None else Baseline.read(Path(baseline))

    found = read_suites(engine.game, suites, Use(judges.question_for_games, per_game, seed))
    obstacle = functools.lru_cache(maxsize=4096)(judges.obstacle)
    cases, skipped = select(found, lambda case: obstacle(case.question), limit, sample, seed)
    names = {case.name for case in cases} | {each.name for each in skipped}
    entries = saved.entries_for(compared.name, [x.name for x in entrants], names) if saved else {}

    trials: dict[str, Trial] = {}
    total, entrant = len(cases) * len(entrants), entrants[0]
    with Progress(total, "cases", status=lambda: entrant.name, show=progress) as shown:
        for entrant in entrants:
            seconds = time_limit or _time_limit(entrant, judges.names, effort)
            terms = Terms(entrant.lineup, compared.name, judges.names, effort, seed, seconds)
            try:
                (trial := Trial(terms, cases, shown)).run(workers, cluster)
                trials[entrant.name] = trial
            except NotReady as error:
                if chosen or entrant.name in entries or entrant is entrants[0]:
                    raise MoyoError(f"{entrant.name} cannot run: {error}") from error
                logging.getLogger("moyo").warning("%s is left out: %s", entrant.name, error)

    rows, cases = _rows(trials, cases, skipped)
    lineups = {each.name: each.lineup for each in entrants if each.name in trials}
    record = provenance(command, lineups, seed, max(x.workers for x in trials.values()), cluster)
    record["effort"] = {
        "seconds": effort.seconds,
        "visits": effort.visits,
        "threads": effort.threads,
    }
    comparison = Comparison(engine.game, compared.name, rows, cases, skipped, record)
    for name, entry in entries.items():
        comparison.changes[name] = changes(
            entry, comparison[name].outcomes, {x.name for x in skipped}
        )
    return comparison


def _time_limit(entrant: Entrant, judges: tuple[str, ...], effort: Effort) -> float:
    limits = [entrant.lineup.graph.module(name).options["time_limit"] for name in judges]
    thinks = any(entrant.lineup.graph.module(name).takes_effort for name in judges)
    return float(max(limits) + thinks * (effort.seconds or 0))


def _rows(
    trials: dict[str, Trial], cases: list[Case], skipped: list[Skipped]
) -> tuple[list[Row], list[Case]]:
    """A case that turned out to be at fault, as with an illegal move, joins the skipped ones."""
    invalid = {
        number: outcome.answer
        for trial in trials.values()
        for number, outcome in trial.outcomes.items()
        if outcome.status == "invalid"
    }
    skipped += [Skipped(cases[number].name, why) for number, why in sorted(invalid.items())]
    valid = {number: case for number, case in enumerate(cases) if number not in invalid}
    scored = sum(case.expected is not None for case in valid.values())
    winners = {
        x.name: x.expected.winner for x in valid.values() if x.expected and x.expected.winner
    }
    rows = []
    for name, trial in trials.items():
        outcomes = {case.name: trial.outcomes[number] for number, case in valid.items()}
        right_winner = sum(
            outcomes[case].status in ANSWERED and outcomes[case].answer.upper().startswith(winner)
            for case, winner in winners.items()
        )
        rows.append(Row(name, outcomes, scored, trial.memory, right_winner if winners else None))
    return rows, list(valid.values())


def _check(**numbers: float | None) -> None:
    for name, number in numbers.items():
        if number is not None and not 0 < number < _LARGEST:
            raise MoyoError(f"{name.replace('_', '-')} must be above 0, and below {_LARGEST:,}")


def _as_call(arguments: dict[str, Any]) -> str:
    def written(value: Any) -> str:
        if isinstance(value, list | tuple):
            return f"[{', '.join(map(written, value))}]"
        if isinstance(value, Implementation):
            return value.written.__name__
        if isinstance(value, Lineup | os.PathLike):
            return repr(value.name if isinstance(value, Lineup) else os.fspath(value))
        return getattr(value, "__name__", None) or repr(value)

    defaults = compare.__kwdefaults__ or {}
    given = (
        f"{name}={written(arguments[name])}"
        for name in ("suites", "type", "implementations", *defaults)
        if arguments[name] != defaults.get(name, ())
    )
    return f"moyo.lab.compare({', '.join(given)})"
