"""Making a review: a quick look at every move, and then a long one at those that seem costly."""

import logging
import math
import threading
import time
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from moyo.blackboard.choice import Choice
from moyo.blackboard.claims import Claim
from moyo.blackboard.effort import Effort, Watcher
from moyo.blackboard.explanation import Explanation, candidates_of, explain
from moyo.games.base import NOBODY, RESIGN, Position, Turn
from moyo.games.game_type import GameType
from moyo.games.record import Record
from moyo.play.engine import Engine, check_effort
from moyo.review.review import MISTAKE, Note, Outlook, Review

SECONDS = 0.2  # for each move, on average and all told

_QUICK_SHARE = 0.25  # of the effort for a move, that the first search gets
_LEAST_SHARE = 0.25  # of the whole time, that second looks get however slow the advisers were
_SUSPECT_SHARE = 0.1  # of the moves, at most
_FEWEST_SUSPECTS = 3
_SUSPECT = MISTAKE / 3  # a cost
_SEARCHES = 3  # in a second look: before the move, after it, and after the engine's


class _View(NamedTuple):
    outlook: Outlook
    best: tuple[int, ...] = ()
    is_proved: bool = False


class Reviewer:
    """Iterating makes `review`, and yields each note as it is made or revised.

    `time` and `visits` are for each move on average. Setting `stop` ends it after the search in
    hand. Raises IllegalMove at once for a record that cannot be replayed.
    """

    def __init__(
        self,
        engine: Engine,
        record: Record,
        *,
        time: float | None = None,
        visits: int | None = None,
        stop: threading.Event | None = None,
    ) -> None:
        self.review = Review(engine.game, record)
        check_effort(time, visits, None, None)
        self._engine, self._stop = engine, stop or threading.Event()
        self._seconds, self._visits = time or (None if visits else SECONDS), visits
        self._turns = list(_turns(engine.game, record))
        self._views: dict[Position, _View] = {}
        moves = len(self._turns)
        self._most_suspects = min(max(round(_SUSPECT_SHARE * moves), _FEWEST_SUSPECTS), moves)
        self.done, self.total = 0, moves + self._most_suspects  # the total may fall

    def __iter__(self) -> Iterator[Note]:
        self._engine.prepare()
        notes, began = self.review.notes, time.monotonic()
        quick = self._effort(self._seconds and _QUICK_SHARE * self._seconds, _QUICK_SHARE)
        for position, move in self._turns:
            if self._stop.is_set():
                return
            notes.append(self._first_look(position, move, quick))
            self.done += 1
            yield notes[-1]
        if notes and not self.review.has_figures:
            label = self._engine.blackboard.graph.modules["move"].label
            logging.getLogger("moyo").warning("%s gives no win rates to find mistakes by", label)
        unsure = (at for at, note in enumerate(notes) if not note.is_checked)
        costliest = sorted(unsure, key=lambda at: -notes[at].cost)
        suspects = [at for at in costliest[: self._most_suspects] if notes[at].cost >= _SUSPECT]
        self.total = self.done + len(suspects)
        allowed = len(notes) * (self._seconds or 0.0)
        deadline = max(began + allowed, time.monotonic() + _LEAST_SHARE * allowed)
        for at in suspects:
            left = max(self.total - self.done, self._most_suspects // 2)
            seconds = quick.seconds and (deadline - time.monotonic()) / (_SEARCHES * left)
            share = (1 - _QUICK_SHARE) * len(notes) / (_SEARCHES * self._most_suspects)
            effort = self._effort(seconds and max(seconds, quick.seconds or 0.0), share)
            revised = self._second_look(notes[at], effort)
            if self._stop.is_set():
                return
            notes[at] = revised
            self.done += 1
            yield revised

    def finish(self) -> Review:
        for _note in self:
            pass
        return self.review

    def _effort(self, seconds: float | None, share_of_visits: float) -> Effort:
        visits = self._visits and math.ceil(share_of_visits * self._visits)
        effort = self._engine.effort._replace(analyses=True, lines=1, may_resign=False)
        return effort._replace(seconds=seconds, visits=visits)

    def _first_look(self, position: Position, move: int, effort: Effort) -> Note:
        following = position.play(move)
        played, statuses = (
            self._explain(position, move, effort),
            self._statuses(following, move, effort),
        )
        before = self._views.get(position) or self._view(position, effort)
        after = self._view(following, effort, before)
        self._views = {following: after}
        if not self.review.notes:
            self.review.start = before.outlook
        best = after if before.best[:1] in ((), (move,)) else before
        if after.is_proved and not best.is_proved:  # the engine's move may have a proof as well
            best = self._view(position.play(before.best[0]), effort, before)
        loss = _loss(position, best.outlook, after.outlook)
        is_certain = best.is_proved and after.is_proved
        note = Note(position, played, after.outlook, before.best, loss, statuses, is_certain)
        return self._with_better(note, effort) if is_certain else note

    def _second_look(self, note: Note, effort: Effort) -> Note:
        """Both moves are judged by equal searches of the positions after them."""
        position, move = note.position, note.played.move
        before = self._view(position, effort)
        if before.best[:1] in ((), (move,)):
            loss = _loss(position, note.outlook, note.outlook)
            return replace(note, best=before.best, loss=loss, is_checked=True)
        choice = before.best[0]
        instead = self._view(position.play(choice), effort, before)
        after = self._view(position.play(move), effort, before)
        loss = _loss(position, instead.outlook, after.outlook)
        note = replace(
            note, outlook=after.outlook, best=(choice, *instead.best), loss=loss, is_checked=True
        )
        return self._with_better(note, effort)

    def _with_better(self, note: Note, effort: Effort) -> Note:
        better = self._explain(note.position, note.best[0], effort) if note.is_mistake else None
        return replace(note, better=better)

    def _explain(self, position: Position, move: int, effort: Effort) -> Explanation:
        return explain(self._engine.blackboard, position, move, effort)

    def _statuses(self, position: Position, move: int, effort: Effort) -> tuple[Claim, ...]:
        names = self._types_with("statuses")
        analysis = self._engine.blackboard.analyse(position, names, effort)
        return tuple(claim for name in names for claim in analysis.statuses(name, move))

    def _types_with(self, method: str) -> list[str]:
        modules = self._engine.blackboard.graph.modules.values()
        return [module.name for module in modules if hasattr(module.type.result, method)]

    def _view(self, position: Position, effort: Effort, earlier: _View | None = None) -> _View:
        if position.over:
            view = _final_view(position, earlier)
        else:
            view = _view_of(position, self._choose(position, effort))
        if self._engine.game.lead_unit:
            return view
        return view._replace(outlook=Outlook(view.outlook.win_rate))  # such a lead counts nothing

    def _choose(self, position: Position, effort: Effort) -> Choice:
        blackboard, solvers = self._engine.blackboard, self._types_with("solved")
        analysis = blackboard.analyse(position, solvers, effort)
        for name in solvers:
            if proved := analysis.solved(name):
                return proved
        # The advisers go first and in full, so that the short search never cuts them off.
        move = blackboard.graph.modules["move"]
        blackboard.analyse(position, move.needs + move.advisers, effort)
        return self._engine.think(position, effort, Watcher(stop=self._stop))[Choice]


def _view_of(position: Position, choice: Choice) -> _View:
    chosen = next((each for each in candidates_of(choice) if each.move == choice.move), None)
    best = () if choice.move == RESIGN else (chosen and chosen.line) or (choice.move,)
    figures = (None if x is None else float(x) for x in (choice.win_rate, choice.score))
    outlook = Outlook(*figures).seen_by(position.to_move)
    return _View(outlook, tuple(map(int, best)), is_proved=bool(chosen and chosen.exact))


def _turns(game: GameType, record: Record) -> Iterator[tuple[Position, int]]:
    """Each move of the game, with the position in which it was made."""
    position = game.start(record.setup)
    for node in record.line():
        following = game.advance(position, node.step)
        if isinstance(node.step, Turn):
            yield position.with_turn(node.step.side), node.step.move
        position = following


def _final_view(position: Position, earlier: _View | None) -> _View:
    if position.needs_agreement:  # the count would take dead pieces for living ones
        return _View(earlier.outlook if earlier else Outlook())
    winner, margin, _how = position.result()
    if winner == NOBODY:
        return _View(Outlook(0.5, 0.0), is_proved=True)
    return _View(Outlook(1.0, margin).seen_by(winner), is_proved=True)


def _loss(position: Position, best: Outlook, actual: Outlook) -> Outlook:
    return best.seen_by(position.to_move).above(actual.seen_by(position.to_move))
