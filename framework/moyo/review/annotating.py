"""A review as a record: the game with all that it had, and comments and variations added."""

import copy
import itertools

from moyo.blackboard.drawing import Drawing
from moyo.games.base import Turn
from moyo.games.record import Node, Record
from moyo.language import _
from moyo.review.review import Note, Review

_VARIATION = 8  # moves


def annotated(review: Review, signature: str = "") -> Record:
    """A copy of the record. The signature ends the first comment."""
    record = copy.deepcopy(review.record)
    events = review.events
    nodes = [node for node in record.line() if isinstance(node.step, Turn)]
    for node, note in zip(nodes, review.notes, strict=False):
        lines = [review.outlook_in_words(note.outlook), note.verdict]
        lines += [f"- {words}" for words in note.played.words]
        changes = (e.claim for e in events if e.note is note and e.claim not in note.played.claims)
        _add_comment(node, *lines, *(f"- {claim.words}" for claim in changes))
        if note.is_mistake and node.parent:
            _add_variation(review, node.parent, note)
    worst = [f"{note.title}: {note.loss_in_words}" for note in review.costliest]
    _add_comment(record.root, *[_("The costliest mistakes")] * bool(worst), *worst, signature)
    return record


def _add_comment(node: Node, *lines: str) -> None:
    if ours := "\n".join(filter(None, lines)):
        node.comment = "\n\n".join(filter(None, [node.comment, f"Moyo: {ours}"]))


def _add_variation(review: Review, parent: Node, note: Note) -> None:
    """After those that the record has, so that its main line stays."""
    node, position = parent, note.position
    for move in itertools.islice(note.best, _VARIATION):
        if position.over or not position.is_playable(move):
            break
        node, position = node.add(Turn(position.to_move, move)), position.play(move)
        if node.parent is parent:
            reasons = note.better.words if note.better else []
            _add_comment(node, _("The better move"), *(f"- {words}" for words in reasons))
            marks = note.better.drawing.marks if note.better else {}
            review.game.mark_up(position.setup, node, Drawing(marks=marks))
