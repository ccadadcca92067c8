"""Positions in OBF as cases for the lab, judged by the scores in the file."""

import functools
from collections.abc import Iterator, Mapping
from pathlib import Path

from moyo.games.othello.game_type import OTHELLO
from moyo.games.othello.records.trees import scored_moves
from moyo.games.othello.types.endgame import Outcome
from moyo.lab.comparison.cases import BEST_MOVE, Case, Expected, Line


def read_suite(path: Path, suite: str) -> Iterator[Case]:
    """`endgame` is asked to solve each position, and any other type for its best move."""
    for number, record in enumerate(OTHELLO.read(path), 1):
        nodes, name = record.line(), f"{suite}:{number}"
        steps = tuple(node.step for node in nodes if node.step)
        line = functools.partial(Line, record.setup, steps)
        side = OTHELLO.side_name(OTHELLO.replay(record.setup, steps).to_move).lower()
        scored = scored_moves(nodes[-1]).items()
        scores = {OTHELLO.move_name(move).upper(): round(score) for move, score in scored}
        playing = Case(suite, name, f"{BEST_MOVE} {side}", _best_move(scores), line)
        yield Case(suite, name, f"solve {side}", _ending(scores), line, otherwise=playing)


def _best_move(scores: Mapping[str, int]) -> Expected | None:
    best = "|".join(move for move in scores if scores[move] == max(scores.values()))
    return Expected(best, f"({best})") if best else None


def _ending(scores: Mapping[str, int]) -> Expected | None:
    """A best move with the score or, if no score is claimed, any move with the best outcome."""
    if not scores:
        return None
    score = max(scores.values())
    outcome = Outcome.between(score, score)
    best = [move for move, own in scores.items() if own == score]
    good = [move for move, own in scores.items() if Outcome.between(own, own) == outcome]
    # A list that ends before any worse move may have left out others as good.
    exact, rough = (r"\w+" if len(m) == len(scores) else f"({'|'.join(m)})" for m in (best, good))
    pattern = f"({exact} {outcome.value} {score}|{rough} {outcome.value})"
    return Expected(f"{'|'.join(best)} {outcome.value} {score}", pattern)
