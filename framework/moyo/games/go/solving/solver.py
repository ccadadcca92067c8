"""Find the group, give the verdict, and grow the tree."""

from dataclasses import replace

from moyo.blackboard.blackboard import Blackboard
from moyo.blackboard.effort import Budget, Effort
from moyo.errors import Unanswered
from moyo.games.go.board import Board
from moyo.games.go.game_type import GO
from moyo.games.go.points import point_name
from moyo.games.go.readings import Certainty
from moyo.games.go.solving.target import Reader, find_crux
from moyo.games.go.solving.tree import Grower, line_of, result_in_words
from moyo.games.go.types.life_and_death import Crux, LifeAndDeath, Status
from moyo.games.problem import Problem, Solution
from moyo.language import N_, _

_BASES = {
    Certainty.PROVED: N_("This is proved."),
    Certainty.ESTIMATED: N_("This is an estimate, not a proof."),
    Certainty.UNKNOWN: N_("This is only a guess: the reading did not settle it."),
}


def solve(blackboard: Blackboard, problem: Problem) -> Solution:
    board, brief, effort, with_tree = problem
    assert isinstance(board, Board)
    reader, budget = Reader(blackboard, effort), Budget(Effort(effort.seconds))
    crux = find_crux(reader, board, brief)
    reading, owner = crux.reading, board[crux.stones[0]]
    line, status = line_of(reading), _status(reader, board, crux)
    sentences = [
        _("The target is {stones}.").format(stones=GO.pieces_in_words(crux.stones)),
        result_in_words(board.to_move, owner, reading.outcome.thirds),
    ]
    if status == Status.SEKI:
        sentences.append(_("It is a seki."))
    if line:
        words = _("The key move is {move}.") if reading.outcome else _("The best try is {move}.")
        sentences.append(words.format(move=point_name(line[0])))
    sentences.append(_(_BASES[reading.certainty]))
    solution = Solution(
        int(line[0]) if line else None,
        status.value,
        " ".join(sentences),
        reading.certainty == Certainty.PROVED,
        tuple(map(int, line)),
        crux.stones,
        reader.nodes,
    )
    if not with_tree:
        return solution
    return replace(solution, record=Grower(reader, board, crux, budget.spent).grow(solution.words))


def _status(reader: Reader, board: Board, crux: Crux) -> Status:
    """Of the group, after best play."""
    reading, owner = crux.reading, board[crux.stones[0]]
    if reading.certainty == Certainty.UNKNOWN:
        return Status.UNKNOWN
    if reading.outcome.is_ko:
        return Status.KO
    if bool(reading.outcome) != (board.to_move == owner):
        return Status.DEAD
    is_seki = _is_seki(reader, board, crux) if crux.is_seki is None else crux.is_seki
    return Status.SEKI if is_seki else Status.ALIVE


def _is_seki(reader: Reader, board: Board, crux: Crux) -> bool:
    asked = (LifeAndDeath.fate, crux.reading.played_on(board), crux.stones[0])
    try:
        return bool(reader.blackboard.ask(*asked, effort=reader.effort).status == Status.SEKI)
    except Unanswered:
        return False
