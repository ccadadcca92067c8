"""A review as one HTML page. Its words are here, and its layout in the lab's `review.html`."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from moyo.blackboard.drawing import Drawing, Mark
from moyo.blackboard.explanation import Explanation, no_reason
from moyo.games.base import FIRST, SECOND, Turn
from moyo.lab.report import diagram, page
from moyo.language import _, spoken
from moyo.review.graph import graph
from moyo.review.review import Event, Note, Review

_STYLES = {FIRST: "first", SECOND: "second"}
_LINE = 7  # moves in a diagram
_REASONS = 3  # for a move
_LEAD_STEP = 4  # points, to which the graph's range is rounded up


def review_page(review: Review, provenance: Mapping[str, Any], signature: str = "") -> str:
    game, record = review.game, review.record
    names = [record.players[side - FIRST] or _(game.side_name(side)) for side in _STYLES]
    sections: dict[str, list[dict[str, Any]]] = {}
    for event in review.events:
        sections.setdefault(_(event.claim.section), []).append(_event(review, event))
    return page(
        "review.html",
        _("{first} against {second}").format(first=names[0], second=names[1]),
        provenance,
        terms=" · ".join(_terms(review)),
        players=[_player(review, side, name) for side, name in zip(_STYLES, names, strict=True)],
        graphs=list(_graphs(review)),
        mistakes=[_mistake(review, note) for note in review.costliest],
        sections=sections,
        moves=[_move(review, note) for note in review.notes],
        signature=signature,
        language=spoken(),
        words={
            "mistakes": _("The costliest mistakes"),
            "key": _("The cross is the move played, the circle the one before; 1 is better."),
            "none": _("No clear mistake was found.")
            if review.has_figures
            else _("This line-up gives no win rates, so it cannot find mistakes."),
            "proved": _("proved"),
            "estimates": _("A reason that is not marked as proved is a module's estimate."),
            "moves": _("Every move"),
            "made": _("How this review was made"),
        },
    )


def _terms(review: Review) -> Iterator[str]:
    record = review.record
    yield review.game.terms_in_words(record.setup, record.assumed)
    if record.result:
        yield review.game.verdict(record.result)


def _player(review: Review, side: int, name: str) -> dict[str, Any]:
    moves, agreed, mistakes, mean_loss = review.summary(side)
    figures = {_("agree with the engine"): f"{agreed / max(moves, 1):.0%}"}
    if mean_loss is not None and (unit := review.game.lead_unit):
        figures[_("{unit} lost a move").format(unit=_(unit))] = f"{mean_loss:.1f}"
    if review.has_figures:
        figures[_("mistakes")] = str(mistakes)
    return {"name": name, "style": _style(side), "figures": figures}


def _graphs(review: Review) -> Iterator[tuple[str, Markup]]:
    first = _(review.game.side_name(FIRST))
    win_rates, leads = zip(review.start, *(note.outlook for note in review.notes), strict=True)
    flags = {
        note.number: (_style(note.played.side), f"{note.title}: {note.loss_in_words}")
        for note in review.costliest
    }
    if any(rate is not None for rate in win_rates):
        title = _("Win rate for {player}").format(player=first)
        heights = [None if rate is None else 2 * rate - 1 for rate in win_rates]
        labels = {2 * quarter / 4 - 1: f"{quarter / 4:.0%}" for quarter in range(5)}
        yield title, graph(heights, labels, flags, title)
    if (known := [abs(lead) for lead in leads if lead is not None]) and review.game.lead_unit:
        title = _("Lead for {player}, in {unit}").format(
            player=first, unit=_(review.game.lead_unit)
        )
        most = _LEAD_STEP * max(math.ceil(max(known) / _LEAD_STEP), 1)
        heights = [None if lead is None else lead / most for lead in leads]
        labels = {half / 2: f"{most * half / 2:+g}" if half else "0" for half in range(-2, 3)}
        yield title, graph(heights, labels, flags, title)


def _mistake(review: Review, note: Note) -> dict[str, Any]:
    game, position, better = review.game, note.position, note.better
    assert better
    marks: dict[int, Mark] = {
        stone: "triangle" for claim in better.claims[:_REASONS] for stone in claim.reason.stones
    }
    if isinstance(position.step, Turn):
        marks[position.step.move] = "circle"
    played = game.destination(note.played.move)
    line = note.best[:_LINE]
    line = line[
        : next((n for n, m in enumerate(line) if n and game.destination(m) == played), None)
    ]
    drawing = Drawing(marks=marks | {note.played.move: "cross"}, lines=(line,), text=note.title)
    return _move(review, note) | {
        "diagram": diagram(game, position, drawing),
        "better": _("Better: {move}").format(move=game.move_name(better.move)),
        "why_better": _reasons(better),
    }


def _event(review: Review, event: Event) -> dict[str, Any]:
    note, claim = event
    drawing = replace(claim.drawing, lines=())
    picture = diagram(review.game, note.position.play(note.played.move), drawing)
    return _move(review, note) | {"diagram": picture, "words": claim.words}


def _move(review: Review, note: Note) -> dict[str, Any]:
    return {
        "number": note.number,
        "title": note.title,
        "style": _style(note.played.side),
        "outlook": review.outlook_in_words(note.outlook),
        "loss": note.loss_in_words if note.is_mistake else "",
        "why": _reasons(note.played),
    }


def _reasons(explanation: Explanation) -> list[tuple[str, bool]]:
    """With whether each is proved."""
    claims = explanation.claims[:_REASONS]
    return [(claim.words, claim.is_proved) for claim in claims] or [(no_reason(), False)]


def _style(side: int) -> str:
    return _STYLES[FIRST if side == FIRST else SECOND]
