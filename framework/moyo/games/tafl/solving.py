"""Solving a puzzle: a forced win for either side if `king` can prove one, or else the best try."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from moyo.blackboard.blackboard import Blackboard
from moyo.blackboard.choice import Choice
from moyo.blackboard.effort import Budget, Effort, Watcher
from moyo.errors import MoyoError, Unanswered
from moyo.games.base import Position, Turn, opponent
from moyo.games.problem import Problem, Solution
from moyo.games.record import Node, Record
from moyo.games.tafl.game_type import TAFL
from moyo.games.tafl.records.notes import PUZZLE_MODE, PUZZLE_START
from moyo.games.tafl.squares import ATTACKERS
from moyo.games.tafl.types.king import UNPROVED, King, Proof
from moyo.language import _, ngettext
from moyo.play.tree import record_of

SEARCH_SECONDS = 5.0  # for the best try, if no limit is given
PROOF_SHARE = 0.5  # of the time that is left, for each side's proof
OTHER_MOVES = 3  # at one fork of the solution tree


def solve(blackboard: Blackboard, problem: Problem) -> Solution:
    board, _brief, effort, with_tree = problem
    if board.over:
        raise MoyoError(
            "the game is over in this position; choose another with --move, or a puzzle-start tag"
        )
    budget = Budget(effort)
    winner, proof = _proof(blackboard, board, budget)
    if effort.seconds is not None:
        effort = effort.within(max(budget.seconds_left, 0.0))
    if proof.is_proved and proof.line:
        solution = _proved(board, winner, proof)
    else:
        solution = _best_try(blackboard, board, effort, proof.nodes)
    if not with_tree:
        return solution
    grower = _Grower(blackboard, effort, winner if solution.proved else None)
    return replace(solution, record=grower.grow(board, solution))


def _proof(blackboard: Blackboard, board: Position, budget: Budget) -> tuple[int, Proof]:
    """For the side to move if it has one, and otherwise for the other."""
    side, proof, nodes = board.to_move, UNPROVED, 0
    for side in (board.to_move, opponent(board.to_move)) if _has_king(blackboard) else ():
        with suppress(Unanswered):
            proof = _forced_win(blackboard, board, side, budget)
        nodes += proof.nodes
        if proof.is_proved:
            break
    return side, proof._replace(nodes=nodes)


def _forced_win(blackboard: Blackboard, board: Position, side: int, budget: Budget) -> Proof:
    watcher, seconds = Watcher(), min(PROOF_SHARE * budget.seconds_left, threading.TIMEOUT_MAX)
    alarm = threading.Timer(seconds, watcher.stop.set)
    alarm.start()
    try:
        proof: Proof = blackboard.ask(
            King.forced_win, board, side, effort=budget.effort, watcher=watcher
        )
    finally:
        alarm.cancel()
    return proof


def _has_king(blackboard: Blackboard) -> bool:
    return TAFL.solving_type in blackboard.graph.modules


def _proved(board: Position, winner: int, proof: Proof) -> Solution:
    wins, move = winner == board.to_move, TAFL.move_text(board, proof.line[0])
    sentences = [
        _win_in_words(winner, proof.moves),
        (_("The key move is {move}.") if wins else _("The best try is {move}.")).format(move=move),
        _("This is proved."),
        *[_("No win is quicker.")] * proof.is_shortest,
    ]
    line = tuple(map(int, proof.line))
    verdict = "win" if wins else "loss"
    return Solution(line[0], verdict, " ".join(sentences), True, line, nodes=proof.nodes)


def _win_in_words(winner: int, moves: int) -> str:
    if winner == ATTACKERS:
        words = ngettext(
            "The attackers win in {count} move.", "The attackers win in {count} moves.", moves
        )
    else:
        words = ngettext(
            "The defenders win in {count} move.", "The defenders win in {count} moves.", moves
        )
    return words.format(count=moves)


def _best_try(blackboard: Blackboard, board: Position, effort: Effort, nodes: int) -> Solution:
    effort = effort._replace(seconds=SEARCH_SECONDS) if effort.is_open_ended else effort
    choice = blackboard.get(Choice, board, effort._replace(may_resign=False))
    board.check(move := int(choice.move))
    line = next((each.line for each in choice.candidates if each.move == move), ()) or (move,)
    words = _("No forced win was found for either side.") + " "
    words += _("The best try is {move}.").format(move=TAFL.move_text(board, move))
    return Solution(move, "unknown", words, False, line, nodes=nodes + choice.visits)


class _Grower:
    """The main line, with the alternatives that `king` settles at a glance."""

    def __init__(self, blackboard: Blackboard, effort: Effort, winner: int | None) -> None:
        self._blackboard, self._effort, self._winner = blackboard, effort, winner
        self._budget = Budget(Effort(effort.seconds))

    def grow(self, board: Position, solution: Solution) -> Record:
        record = record_of(board.setup, board.steps())
        top = record.current = record.line()[-1]
        top.comment, top.extras[PUZZLE_START] = solution.words, []
        record.root.extras[PUZZLE_MODE] = ["loose"]
        for node, position in _add_line(top, board, solution.line):
            if self._winner and (node is top or position.to_move != self._winner):
                self._add_others(node, position, self._winner)
        return record

    def _add_others(self, node: Node, board: Position, winner: int) -> None:
        """The winner's other solutions, quickest first; the loser's defences, longest first."""
        wins = board.to_move == winner
        proofs = sorted(self._proofs(node, board, winner), key=lambda each: each[1].moves)
        for move, proof in (proofs if wins else proofs[::-1])[:OTHER_MOVES]:
            if wins or proof.moves > 1:
                _add_line(node, board, (move, *proof.line))
                node.children[-1].comment = _("This wins too.") if wins else ""

    def _proofs(self, node: Node, board: Position, winner: int) -> Iterator[tuple[int, Proof]]:
        for move in board.legal_moves():
            if self._budget.spent():
                return
            if node.children[0].step != (board.to_move, move):
                after = board.play(move)
                if after.over:
                    proof = Proof(after.result().winner == winner)
                else:
                    king = self._blackboard.get(King, after, self._effort)
                    proof = king.win if after.to_move == winner else king.loss
                if proof.is_proved:
                    yield move, proof


def _add_line(node: Node, board: Position, line: Sequence[int]) -> list[tuple[Node, Position]]:
    """Gives each place from which a move was made."""
    places = []
    for move in line:
        places.append((node, board))
        node, board = node.add(Turn(board.to_move, int(move))), board.play(move)
    if board.over:
        node.comment = TAFL.verdict(board.result())
    return places
