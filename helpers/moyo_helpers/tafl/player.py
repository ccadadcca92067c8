"""One move: the search, and what it takes from the advisers."""

from dataclasses import replace

from moyo.blackboard.advice import Advice
from moyo.blackboard.choice import Candidate, Choice
from moyo.blackboard.effort import Budget
from moyo.games.base import RESIGN
from moyo.games.evaluation import Evaluation
from moyo.games.tafl.board import Board
from moyo.games.tafl.types.king import GAME
from moyo_helpers.alpha_beta.levels import FULL_STRENGTH
from moyo_helpers.alpha_beta.memory import Memory
from moyo_helpers.alpha_beta.player import Settings, choose_move
from moyo_helpers.tafl.adapter import root_of


def play(
    board: Board,
    evaluation: Evaluation,
    advice: Advice,
    budget: Budget,
    seed: int,
    memory: Memory,
    settings: Settings,
) -> Choice:
    """Advised moves are searched first, and so win ties. A proved win outranks a mere value."""
    if board.over:
        return Choice(RESIGN)
    avoid, totals = budget.effort.avoid, advice.totals()
    root = root_of(board, avoid, seed)
    root = root._replace(moves=sorted(root.moves, key=lambda move: -totals.get(move, 0.0)))
    choice = choose_move(root, evaluation, budget, seed, memory, settings)

    is_won = choice.candidates[0].exact and choice.win_rate == 1
    proofs = [r for r in advice if r.confidence >= 1 and r.value >= GAME and r.move not in avoid]
    if is_won or not proofs or settings.level < FULL_STRENGTH or settings.depth:
        return choice
    move, score, _, reasons = proofs[0]
    line = next((reason.line for reason in reasons if reason.line), (move,))
    best = Candidate(move, 1, 1.0, score, lower_bound=1.0, line=line, exact=True)
    others = (candidate for candidate in choice.candidates if candidate.move != move)
    return replace(choice, move=move, candidates=(best, *others), win_rate=1.0, score=score)
