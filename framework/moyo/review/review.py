"""What a review finds: a note on each move of a game."""

import math
import statistics
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from moyo.blackboard.claims import Claim
from moyo.blackboard.explanation import Explanation
from moyo.games.base import FIRST, Position, opponent
from moyo.games.game_type import GameType
from moyo.games.record import Record
from moyo.language import _
from moyo.review.statuses import lasting_changes

MISTAKE = 0.15  # a cost; one that was not looked at again must be twice this
_MOST_FOR_POINTS = 2 * MISTAKE  # so that throwing away a game costs more than a rout in a lost one
COSTLIEST = 10  # mistakes


class Outlook(NamedTuple):
    """Who is ahead, for the first side; or what a move lost. None where a line-up does not say."""

    win_rate: float | None = None
    lead: float | None = None

    def seen_by(self, side: int) -> "Outlook":
        if side == FIRST:
            return self
        win_rate, lead = self
        return Outlook(None if win_rate is None else 1 - win_rate, None if lead is None else -lead)

    def above(self, other: "Outlook") -> "Outlook":
        pairs = zip(self, other, strict=True)
        return Outlook(*(None if a is None or b is None else a - b for a, b in pairs))


@dataclass(frozen=True)
class Note:
    position: Position  # before the move
    played: Explanation
    outlook: Outlook  # after it
    best: tuple[int, ...]  # the engine's move, and the line that it expects
    loss: Outlook  # for the mover, against the engine's move
    statuses: tuple[Claim, ...]  # after the move
    is_checked: bool = False  # by a proof, or a second and longer look
    better: Explanation | None = None  # of the engine's move, for a mistake that was checked

    @property
    def number(self) -> int:
        return self.position.move_number + 1

    @property
    def agrees(self) -> bool:
        return self.best[:1] == (self.played.move,)

    @property
    def cost(self) -> float:
        """The win rate lost, and the points too, which still tell when a game is decided."""
        setup = self.position.setup
        rout = 2 * math.sqrt(setup.width * setup.height)  # points that count as a whole game
        return (self.loss.win_rate or 0.0) + min((self.loss.lead or 0.0) / rout, _MOST_FOR_POINTS)

    @property
    def is_mistake(self) -> bool:
        return self.cost >= MISTAKE * (1 if self.is_checked else 2)

    @property
    def title(self) -> str:
        return f"{self.number}. {self.played.title}"

    @property
    def loss_in_words(self) -> str:
        unit, (win_rate, lead) = self.played.game.lead_unit, self.loss
        win_rate, lead = max(win_rate or 0.0, 0.0), max(lead or 0.0, 0.0)
        if not (unit and round(lead, 1)):
            words = _("loses {share} of win rate")
        elif round(win_rate, 2):
            words = _("loses {amount} {unit} and {share} of win rate")
        else:
            words = _("loses {amount} {unit}")
        return words.format(amount=f"{lead:.1f}", unit=unit and _(unit), share=f"{win_rate:.0%}")

    @property
    def verdict(self) -> str:
        """Empty unless it is a mistake."""
        if not self.is_mistake:
            return ""
        words = (
            _("Mistake ({loses}). Better is {move}.")
            if self.is_checked
            else _("Probably a mistake ({loses}). Try {move}.")
        )
        move = self.played.game.move_name(self.best[0])
        return words.format(loses=self.loss_in_words, move=move)


class Event(NamedTuple):
    note: Note
    claim: Claim


class Summary(NamedTuple):
    """Of one side's moves."""

    moves: int
    agreed: int  # with the engine's choice
    mistakes: int
    mean_loss: float | None  # in the game's `lead_unit`


@dataclass
class Review:
    """It can be read, and written out, at any stage."""

    game: GameType
    record: Record
    start: Outlook = field(default_factory=Outlook)
    notes: list[Note] = field(default_factory=list)

    @property
    def has_figures(self) -> bool:
        return any(note.outlook != Outlook() for note in self.notes)

    @property
    def costliest(self) -> list[Note]:
        """The worst first."""
        checked = (note for note in self.notes if note.better)
        return sorted(checked, key=lambda note: -note.cost)[:COSTLIEST]

    @property
    def events(self) -> list[Event]:
        """What the module types hold to be notable, in the order of play."""
        changes = lasting_changes([note.statuses for note in self.notes])
        found = []
        for note, changed in zip(self.notes, changes, strict=True):
            notable = [claim for claim in note.played.claims if claim.section]
            found += [Event(note, claim) for claim in notable + changed]
        return found

    def summary(self, side: int) -> Summary:
        notes = [note for note in self.notes if note.played.side == side]
        losses = [note.loss.lead for note in notes if note.loss.lead is not None]
        return Summary(
            len(notes),
            sum(note.agrees for note in notes),
            sum(note.is_mistake for note in notes),
            max(statistics.fmean(losses), 0.0) if losses else None,
        )

    def outlook_in_words(self, outlook: Outlook) -> str:
        win_rate, lead = outlook
        if lead is None:
            words = "" if win_rate is None else _("{player}: win rate {share}")
        elif win_rate is None:
            words = _("{player}: lead {points}")
        else:
            words = _("{player}: win rate {share}, lead {points}")
        figures = {"share": f"{win_rate or 0:.0%}", "points": f"{lead or 0:+z.1f}"}
        return words.format(player=_(self.game.side_name(FIRST)), **figures)

    def to_data(self) -> dict[str, Any]:
        game, record = self.game, self.record
        sides = {game.side_name(side).lower(): side for side in (FIRST, opponent(FIRST))}
        return {
            "game": game.name,
            "result": record.result and game.result_text(record.result),
            "players": {
                name: {"name": record.players[side - FIRST], **self.summary(side)._asdict()}
                for name, side in sides.items()
            },
            "start": self.start._asdict(),
            "moves": [self.note_as_data(note) for note in self.notes],
            "mistakes": [note.number for note in self.costliest],
            "events": [
                {"number": note.number, "section": _(claim.section), **claim.to_data()}
                for note, claim in self.events
            ],
        }

    def note_as_data(self, note: Note) -> dict[str, Any]:
        return {
            "number": note.number,
            **note.played.to_data(),
            **note.outlook._asdict(),
            "best": [self.game.move_name(move) for move in note.best],
            "loss": note.loss._asdict(),
            "mistake": note.is_mistake,
            "verdict": note.verdict,
            "checked": note.is_checked,
            "better": note.better and note.better.to_data(),
        }
