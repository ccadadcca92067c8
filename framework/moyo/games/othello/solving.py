"""Solving a position: the best move, and the final score with perfect play."""

from dataclasses import replace

from moyo.blackboard.blackboard import Blackboard
from moyo.blackboard.choice import Choice
from moyo.blackboard.effort import Effort
from moyo.errors import MoyoError
from moyo.games.base import NOBODY, Move, Result, opponent
from moyo.games.othello.bitboards import final_score
from moyo.games.othello.board import Board
from moyo.games.othello.game_type import OTHELLO
from moyo.games.othello.squares import PASS, square_name
from moyo.games.othello.types.endgame import MOST_EMPTIES, Endgame, Ending, Outcome
from moyo.games.problem import Problem, Solution
from moyo.language import _
from moyo.play.tree import record_of


def solve(blackboard: Blackboard, problem: Problem) -> Solution:
    board, _brief, effort, with_tree = problem
    assert isinstance(board, Board)
    ending = _ending(blackboard, board, effort)
    solution = Solution(
        ending.move,
        ending.outcome.value,
        " ".join(_sentences(board, ending)),
        proved=ending.outcome != Outcome.UNKNOWN and ending.estimate is None,
        line=ending.line,
        nodes=ending.nodes,
        figures={"score": ending.score, "estimate": ending.estimate},
    )
    if not with_tree:
        return solution
    last = board
    for move in ending.line:
        last = last.play(move)
    record = record_of(board.setup, last.steps())
    record.line()[-1 - len(ending.line)].comment = solution.words
    return replace(solution, record=record)


def _ending(blackboard: Blackboard, board: Board, effort: Effort) -> Ending:
    if board.over:
        return Ending.exact((), final_score(board.mover, board.other))
    if board.empties <= MOST_EMPTIES:
        question = Endgame.solve if effort.seconds is None else Endgame.estimate
        ending: Ending = blackboard.ask(question, board, board.to_move, effort=effort)
        return ending
    if effort.is_open_ended:
        raise MoyoError(
            f"{board.empties} squares are empty, and at most {MOST_EMPTIES} can be solved; "
            "give --time for an estimate"
        )
    choice: Choice = blackboard.get("move", board, effort._replace(may_resign=False))
    estimate = None if choice.score is None else round(choice.score)
    return Ending(Move(choice.move), Outcome.UNKNOWN, None, estimate, (choice.move,), choice.visits)


def _sentences(board: Board, ending: Ending) -> list[str]:
    sides = {Outcome.WIN: board.to_move, Outcome.LOSS: opponent(board.to_move)}
    margin = None if ending.score is None else abs(ending.score)
    said = [OTHELLO.verdict(Result(sides.get(ending.outcome, NOBODY), margin))]
    if ending.outcome == Outcome.UNKNOWN:
        said = [_("The outcome is not proved.")]
    player = _(OTHELLO.side_name(board.to_move))
    if ending.estimate is not None:
        words = _("The score is only an estimate: about {score} discs for {player}.")
        said.append(words.format(score=f"{ending.estimate:+d}", player=player))
    if ending.move is None:
        said.append(_("The game is over."))
    elif ending.move == Move(PASS):
        said.append(_("{player} must pass.").format(player=player))
    else:
        words = _("The move to try is {move}.") if margin is None else _("The best move is {move}.")
        said.append(words.format(move=square_name(ending.move)))
    return said
