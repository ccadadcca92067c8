"""A match's result as text, and as a page."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from moyo.blackboard.drawing import Drawing, Mark
from moyo.errors import MoyoError
from moyo.games.base import FIRST, SECOND, Turn
from moyo.lab import statistics
from moyo.lab.matches.entrants import Entrant
from moyo.lab.matches.folder import REPORT
from moyo.lab.matches.game import Conditions, Outcome, pace
from moyo.lab.matches.tally import Tally
from moyo.lab.report import Dot, Series, chart, diagram, page
from moyo.lab.report.charts import WIDE
from moyo.lab.statistics import Interval
from moyo.lab.wording import Table, aligned, counted, duration, paragraphs, tabulated

if TYPE_CHECKING:
    from moyo.lab.matches.result import MatchResult

_UNEQUAL = 1.25  # one player's time for a move over another's, that deserves a remark
_NOTICEABLE_SECONDS = 0.02
_LEAST_ELO_SHOWN = 50.0
_MOST_CURVES = 16
_WITH_FORFEITS = ", counting forfeits"


def signed(elo: float) -> str:
    return "-" if math.isnan(elo) else f"{elo:+z.0f}"


def with_interval(elo: Interval) -> str:
    if math.isnan(elo.value):
        return "unknown"
    return f"{signed(elo.value)} ({signed(elo.low)} to {signed(elo.high)})"


def conditions_in_words(conditions: Conditions, entrants: Sequence[Entrant]) -> str:
    setup, control = conditions.setup, conditions.control
    game = conditions.counter.lineup.registry.game
    parts = [f"{game.title or game.name} {setup.width}x{setup.height}"]
    parts += [f"{game.rules_title(setup)} rules"] if len(game.rule_names) > 1 else []
    parts += [f"komi {setup.komi:g}"] if setup.komi else []
    parts += [f"handicap {setup.handicap}"] if setup.handicap else []
    parts += [f"clock {control}"] if control else []
    paces = dict.fromkeys(pace(x) for x in entrants if x.time or (x.visits and not x.command))
    parts += [" against ".join(paces)] if paces else []
    parts += [f"referee {conditions.counter.name}"] if conditions.is_referee else []
    return ", ".join(parts)


def status(tallies: Sequence[Tally]) -> str:
    """For the progress line."""
    failed, first = sum(tally.failed for tally in tallies), tallies[0]
    parts = [f"{failed} failed"] if failed else []
    if len(tallies) == 1 and first.pairs:
        parts += [f"{first.wins}-{first.draws}-{first.losses}", f"Elo {with_interval(first.elo)}"]
        if test := first.test_data():
            parts.append(f"LLR {test['llr']:.2f}")
    return ", ".join(parts)


def text(result: "MatchResult") -> str:
    return paragraphs(
        [f"{result.conditions}; {counted(result.games, 'game')}"],
        aligned(_pairing_table(result), left=2),
        aligned(_player_table(result)),
        summary(result),
        [f"Records and {REPORT}: {result.folder}"],
    )


def summary(result: "MatchResult") -> list[str]:
    return [*_forfeits(result), *(words for words, _ in _verdicts(result)), *_cautions(result)]


def html(result: "MatchResult") -> str:
    names, kind = result.names, "Ablation of" if result.ablation else "Gauntlet of"
    if len(result.pairings) == 1 and not result.ablation:
        title = " against ".join(names)
    elif not _is_round_robin(result):
        title = f"{kind} {names[0]}"
    else:
        title = f"Round robin of {len(names)} players"
    return page(
        "match.html",
        title,
        result.provenance,
        result=result,
        forfeits=list(_forfeits(result)),
        verdicts=list(_verdicts(result)),
        cautions=list(_cautions(result)),
        pairings=_pairing_table(result),
        players=_player_table(result),
        cross=_cross_table(result),
        curves=_curves(result),
        incidents=[(outcome, _final_diagram(result, outcome)) for outcome in result.incidents],
    )


def _is_round_robin(result: "MatchResult") -> bool:
    return len(result.pairings) >= len(result.names)


def _pairing_table(result: "MatchResult") -> Table:
    def games(count: int, forfeits: int) -> str:
        return f"{count} ({forfeits} by forfeit)" if forfeits else str(count)

    rows = [
        {
            "Player": result.names[each.pairing[0]],
            "Opponent": result.names[each.pairing[1]],
            "Won": games(each.wins, each.wins_by_forfeit),
            "Drawn": str(each.draws),
            "Lost": games(each.losses, each.losses_by_forfeit),
            **{
                f"As {result.game.side_name(side)}": "-".join(map(str, each.record_as(side)))
                for side in (FIRST, SECOND)
            },
            "Repeated": each.repeated,
            "Void": each.void,
            "Rules disagreed": each.disagreements,
            "Pairs": str(each.pairs),
            "Score": each.pairs and f"{each.score.value:.1%}",
            "Elo (95% interval)": with_interval(each.elo),
        }
        for each in result.pairings
    ]
    return tabulated(rows)


def _player_table(result: "MatchResult") -> Table:
    rated, players = _is_round_robin(result), result.players
    rows = [
        {
            "Player": each.name,
            "Rating (95% interval)": rated and with_interval(each.rating),
            "Time a move": duration(each.seconds_per_move),
            "Forfeits": ", ".join(counted(n, kind) for kind, n in each.forfeits.items()) or "none",
        }
        for each in (sorted(players, key=lambda each: -each.rating.value) if rated else players)
    ]
    return tabulated(rows)


def _forfeits(result: "MatchResult") -> Iterator[str]:
    """Who forfeited, and what is left of each such pairing without those games."""
    for tally in (each for each in result.pairings if each.mishaps):
        first, second = names = [result.names[player] for player in tally.pairing]
        counts = (sum(tally.forfeits(player).values()) for player in tally.pairing)
        blamed = (f"{name} forfeited {n}" for name, n in zip(names, counts, strict=True) if n)
        rest = "No pair was played out."
        if pairs := tally.played_out:
            rest = (
                f"In the {counted(pairs.total(), 'pair')} with no forfeit, {first} scores "
                f"{statistics.score(pairs).value:.1%}, Elo {with_interval(statistics.elo(pairs))}."
            )
        yield (
            f"{' and '.join(blamed)} of {counted(tally.games, 'game')} between {first} and "
            f"{second}. A forfeit counts as a loss. {rest}"
        )


def _verdicts(result: "MatchResult") -> Iterator[tuple[str, bool]]:
    """Sentences that sum the match up, and whether each is a finding."""
    if _is_round_robin(result) and not result.pairings[0].sprt:
        best, next_best, *_ = sorted(result.players, key=lambda each: -each.rating.value)
        clear = best.rating.low > next_best.rating.high
        doubt = "" if clear else f", but its interval overlaps that of {next_best.name}"
        doubt = _WITH_FORFEITS * any(tally.mishaps for tally in result.pairings) + doubt
        yield f"{best.name} has the highest rating{doubt}.", clear
        return
    for tally in result.pairings:
        first, second = (result.names[player] for player in tally.pairing)
        elo, caveat = tally.elo, _WITH_FORFEITS * bool(tally.mishaps)
        clear = elo.low > 0 or elo.high < 0
        if test := tally.test_data():
            found = {"H1": "accepts H1", "H0": "accepts H0", None: "is undecided"}[tally.verdict]
            low, high = test["bounds"]
            yield (
                f"{first} against {second}: the SPRT of H0 {test['elo0']:g} Elo against H1 "
                f"{test['elo1']:g} {found} after {counted(test['pairs'], 'pair')} "
                f"(LLR {test['llr']:.2f}, bounds {low:.2f} and {high:.2f}){caveat}.",
                tally.verdict is not None,
            )
        elif result.ablation:
            adviser = second.removeprefix("without ")
            yield f"{adviser} is worth {with_interval(elo)} Elo{caveat}.", clear
        elif clear:
            better, worse = (first, second) if elo.low > 0 else (second, first)
            least = elo.low if elo.low > 0 else -elo.high
            yield f"{better} is stronger than {worse}, by at least {least:.0f} Elo{caveat}.", True
        else:
            yield f"These games do not show which is stronger, {first} or {second}.", False


def _cautions(result: "MatchResult") -> Iterator[str]:
    void, repeated, disputed = (
        sum(getattr(tally, name) for tally in result.pairings)
        for name in ("void", "repeated", "disputed")
    )
    if first := next((each for each in result.incidents if each.failed), None):
        yield f"The first failure was in game {first.number}. {first.remark}"
    if first := next((each for each in result.incidents if each.disagreed), None):
        games = counted(sum(tally.disagreements for tally in result.pairings), "game")
        yield (
            f"A disagreement over the rules ended {games}, won by neither side and left out of "
            f"Elo with their pairs. The first was game {first.number}. {first.remark}"
        )
    if void:
        yield f"Left out of Elo, with their pairs: {counted(void, 'void game')}."
    if repeated:
        yield f"Left out of Elo, with their pairs: {counted(repeated, 'repeat')} of earlier games."
    if any(tally.is_finished and not tally.verdict for tally in result.pairings):
        yield "The SPRT gave up, since pair after pair had a void or a repeated game."
    if disputed:
        yield f"Dead pieces were disputed in {counted(disputed, 'game')}."
    if lost := sum(tally.endings["time"] for tally in result.pairings):
        yield f"Lost on time: {counted(lost, 'game')}."
    timed = sorted((x.seconds_per_move, x.name) for x in result.players if x.seconds_per_move)
    if timed and timed[-1][0] > max(_UNEQUAL * timed[0][0], _NOTICEABLE_SECONDS):
        (least, quickest), (most, slowest) = timed[0], timed[-1]
        yield f"Time was not equal: {slowest} took {most / least:,.1f} times as long as {quickest}."


def _cross_table(result: "MatchResult") -> list[list[tuple[str, str, str] | None]]:
    """By row and column: the row's score, its wins, draws and losses, and a CSS class."""
    table: list[list[tuple[str, str, str] | None]] = [
        [None for _ in result.names] for _ in result.names
    ]
    for tally in result.pairings:
        (first, second), (value, low, high) = tally.pairing, tally.score
        for row, column, share, won, lost, bounds in (
            (first, second, value, tally.wins, tally.losses, (low, high)),
            (second, first, 1 - value, tally.losses, tally.wins, (1 - high, 1 - low)),
        ):
            style = "good" if bounds[0] > 0.5 else "bad" if bounds[1] < 0.5 else ""
            shown = f"{share:.0%}" if tally.pairs else "-"
            table[row][column] = (shown, f"{won}-{tally.draws}-{lost}", style)
    return table


def _curves(result: "MatchResult") -> list[str]:
    """A chart for each pairing, all on one scale."""
    series, later = [], [-_LEAST_ELO_SHOWN, _LEAST_ELO_SHOWN]
    for tally in [each for each in result.pairings if each.pairs][:_MOST_CURVES]:
        history = [*(old for old in tally.history if old.total() < tally.pairs), tally.pair_scores]
        dots = [Dot(2 * each.total(), *statistics.elo(each)) for each in history]
        # The first few pairs say almost nothing, and would squash the rest of the curve.
        later += [y for dot in dots[len(dots) // 5 :] for y in dot[1:] if y and math.isfinite(y)]
        series.append(Series(" against ".join(result.names[p] for p in tally.pairing), dots))
    span, width = (min(later), max(later)), WIDE if len(series) == 1 else WIDE // 2
    return [chart([each], "Games counted", "Elo", y_range=span, width=width) for each in series]


def _final_diagram(result: "MatchResult", outcome: Outcome) -> str:
    with suppress(MoyoError):  # the record may have been deleted since
        record = next(result.game.read(result.record_of(outcome)))
        position = result.game.replay(record.setup, record.steps())
        dead, disputed, last = set(outcome.dead), set(outcome.disputed), position.step
        marked: dict[Mark, set[int]] = {
            "circle": {last.move} if isinstance(last, Turn) else set(),
            "cross": dead - disputed,
            "square": dead & disputed,
            "triangle": disputed - dead,
        }
        marks = {point: mark for mark, points in marked.items() for point in points}
        return diagram(result.game, position, Drawing(marks, text=outcome.remark))
    return ""
