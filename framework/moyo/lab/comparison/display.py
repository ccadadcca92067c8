"""A comparison in words and as a table, for the terminal and for pages alike."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from moyo.lab.comparison.cases import Case
from moyo.lab.comparison.results import FAULTS, Comparison, Row
from moyo.lab.wording import Table, aligned, counted, duration, paragraphs, tabulated

SIGNIFICANT = 0.05
_LISTED = 10  # of each kind of case; JSON has them all


def as_text(comparison: Comparison) -> str:
    figures = aligned(table(comparison)) if comparison.cases else []
    return paragraphs(
        [heading(comparison)], figures, list(verdicts(comparison)), list(details(comparison))
    )


def heading(comparison: Comparison) -> str:
    suites = list(dict.fromkeys(case.suite for case in comparison.cases))
    source = suites[0] if len(suites) == 1 else f"{len(suites)} files"
    source = f" from {source}" if suites else ""
    asked = counted(len(comparison.cases), "case")
    return f"{comparison.type}: {asked}{source}, {len(comparison.skipped):,} skipped"


def table(comparison: Comparison) -> Table:
    return tabulated([_cells(row) for row in comparison.rows])


def _cells(row: Row) -> dict[str, object]:
    share, time = row.accuracy, row.seconds
    spread = (
        f" ± {100 * (time.high / time.value - 1):.0f}%"
        if time.value > 0 and time.high < math.inf
        else ""
    )
    return {
        "implementation": row.name,
        "solved": row.scored and f"{row.solved}/{row.scored}",
        "% (95% interval)": row.scored
        and f"{100 * share.value:.1f} ({100 * share.low:.1f}-{100 * share.high:.1f})",
        "right winner": row.right_winner is not None and str(row.right_winner),
        **{fault: row.counts[fault] and str(row.counts[fault]) for fault in FAULTS},
        "mean time": duration(time.value) and duration(time.value) + spread,
        "p95 time": duration(row.seconds_p95),
        "dependencies": duration(row.dependency_seconds),
        "nodes": row.nodes and f"{row.nodes:,.0f}",
        "peak memory": row.peak_memory is not None and f"{row.peak_memory / 1e6:,.0f} MB",
    }


def verdicts(comparison: Comparison) -> Iterator[str]:
    first, *others = comparison.rows
    for row in others if first.scored else ():
        won, lost, p_value = row.against(first)
        verdict = "better than" if won > lost else "worse than"
        verdict = verdict if p_value < SIGNIFICANT else "not clearly different from"
        chance = "p < 0.001" if p_value < 0.001 else f"p = {p_value:.2g}"
        yield f"{row.name} is {verdict} {first.name}: {won} gained, {lost} lost, {chance}"
    if others and (unscored := len(comparison.cases) - first.scored):
        disputed = len(comparison.disagreements)
        yield f"They disagree on {disputed:,} of {counted(unscored, 'unscored case')}"
    for row in comparison.rows if comparison.changes else ():
        found = comparison.changes.get(row.name)
        kinds = found._asdict().items() if found else ()
        counts = [f"{len(cases)} {kind.replace('_', ' ')}" for kind, cases in kinds if cases]
        news = ", ".join(counts) or ("no change" if found else "it is not in the baseline")
        yield f"{row.name} against the baseline: {news}"


def details(comparison: Comparison) -> Iterator[str]:
    for name, found in comparison.changes.items():
        for kind in ("newly_failing", "changed", "newly_passing"):
            title = f"{kind.replace('_', ' ').capitalize()} for {name}"
            yield from _listing(title, getattr(found, kind), most=None)
    disputed = [_dispute(comparison, case) for case in comparison.disagreements]
    yield from _listing("Disagreements", disputed)
    faults = [
        f"{case} ({row.name}): {outcome.status}: {' '.join(outcome.answer.split())}"
        for row in comparison.rows
        for case, outcome in row.outcomes.items()
        if outcome.status in ("error", "crash", "timeout")
    ]
    yield from _listing("Faults", faults)
    yield from _listing("Skipped", [f"{count:,}: {why}" for why, count in skips(comparison)])


def skips(comparison: Comparison) -> list[tuple[str, int]]:
    """Reasons with their counts, the commonest first. Foreign questions share one line."""
    reasons = Counter(skipped.reason for skipped in comparison.skipped).most_common()
    foreign = [(why.partition(" does not answer "), count) for why, count in reasons]
    foreign = [(parts, count) for parts, count in foreign if parts[1]]
    others = [(why, count) for why, count in reasons if " does not answer " not in why]
    if not foreign:
        return others
    (judge, verb, _), total = foreign[0][0], sum(count for _, count in foreign)
    questions = ", ".join(f"{parts[2]} ({count:,})" for parts, count in foreign)
    return [(judge + verb + questions, total), *others]


def _dispute(comparison: Comparison, case: Case) -> str:
    answers = (f"{name}: {outcome.answer}" for name, outcome in comparison.outcomes(case).items())
    return f"{case.name} {case.question}: " + " ".join("; ".join(answers).split())


def _listing(title: str, lines: Sequence[str], most: int | None = _LISTED) -> Iterator[str]:
    if lines:
        yield f"{title}:"
        yield from (f"  {line}" for line in lines[:most])
    if most and len(lines) > most:
        yield f"  and {len(lines) - most:,} more; --json has them all"
