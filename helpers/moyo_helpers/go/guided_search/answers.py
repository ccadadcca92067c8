"""The questions of `life_and_death`: proved where the classical reader can, searched otherwise.

The two err in different places. The classical reader is exact inside an eye space and guesses at
escapes, and the evaluator is the other way round. So an unproved classical answer still counts: it
moves the bar that the search must clear.
"""

from typing import NamedTuple

from moyo import Memo, Move
from moyo.games.base import opponent
from moyo.games.go import PASS, Board, Certainty, Fate, Outcome, Reading
from moyo.games.go.solving.enclosure import ByPoint
from moyo_helpers.go.guided_search.arena import Evaluate
from moyo_helpers.go.guided_search.reading import Contest, stakes_on
from moyo_helpers.go.life_and_death.answers import Owl, Stones, outcome_of_move, playable_line
from moyo_helpers.go.life_and_death.frame import frame_of
from moyo_helpers.go.life_and_death.reading import is_seki, read
from moyo_helpers.go.life_and_death.rules import ATTACKER, DEFENDER

# Under half, since an evaluator expects less of a side than it gets by playing on in earnest.
BAR = 0.4
_SWAY = {Outcome.WORKS: -0.2, Outcome.FAILS: 0.2}  # of the bar, by the classical estimate
_BETTER_THAN_KO = 0.75
_GLANCE = 8  # divides the visits, for choosing among moves that work


class GuidedOwl(NamedTuple):
    board: Board
    evaluate: Evaluate
    nodes: int  # for the classical reader
    visits: int

    def attack(self, stones: Stones) -> Reading:
        return self.read(stones, opponent(self.board[stones[0]]))

    def defend(self, stones: Stones) -> Reading:
        return self.read(stones, self.board[stones[0]])

    def after(self, move: int, player: int, stones: Stones) -> Outcome:
        """What this move gets its player."""

        def reply(later: Board, left: Stones) -> Reading:
            return self._replace(board=later).read(left, opponent(player))

        return outcome_of_move(self.board, move, player, stones, reply)

    def fate(self, stones: Stones) -> Fate:
        colour, attack = self.board[stones[0]], self.attack(stones)
        if attack.outcome:
            return Fate.of(colour, stones, attack, self.defend(stones))
        seki = is_seki(frame_of(self.board, stones), self.nodes)
        return Fate.of(colour, stones, attack, None, seki=seki)

    def read(self, stones: Stones, first: int, stakes: ByPoint | None = None) -> Reading:
        """`stakes` are a problem's, which may go beyond the group."""
        board, owl = self.board.with_turn(first), Owl(self.board, Memo(), "read", self.nodes)
        guess = owl.defend(stones) if first == board[stones[0]] else owl.attack(stones)
        if guess.certainty == Certainty.PROVED:
            return self._more_natural(board, stones, guess)
        if stakes is None:
            contest = Contest(board, self.evaluate, stakes_on(board, stones), BAR)
        else:
            contest = Contest(board, self.evaluate, stakes, BAR, is_tight=True)
        if not guess.certainty:
            return contest.read(self.visits)
        contest.suggested = guess.move
        if guess.outcome in _SWAY or frame_of(board, stones).ways_out:
            contest.bar += _SWAY.get(guess.outcome, 0.0)
            return contest.read(self.visits)
        # To an evaluator a ko looks like doubt, so only a clear win overrules an enclosed one.
        contest.bar = _BETTER_THAN_KO
        found = contest.read(self.visits)
        return found if found.outcome == Outcome.WORKS else guess

    def _more_natural(self, board: Board, stones: Stones, proof: Reading) -> Reading:
        """The prover stops at any move that works. The evaluator's is better, if it works too."""
        if proof.outcome != Outcome.WORKS or proof.move == Move(PASS):
            return proof
        contest = Contest(board, self.evaluate, stakes_on(board, stones), BAR)
        move, frame = contest.read(self.visits // _GLANCE + 1).move, frame_of(board, stones)
        if move is None or move == proof.move or not frame.empty >> move & 1:
            return proof
        side = DEFENDER if board.to_move == board[stones[0]] else ATTACKER
        other = read(frame, side, self.nodes, move)
        if (other.outcome, other.certainty) != (Outcome.WORKS, Certainty.PROVED):
            return proof
        return other._replace(line=playable_line(board, other.line, board.to_move))
