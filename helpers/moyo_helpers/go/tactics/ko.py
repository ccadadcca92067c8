"""From a search's verdicts to an answer, with ko.

The first reading lets nobody retake a ko at once. If that mattered to the loser, a second gives the
loser ko threats. A fight that this turns round is a ko: good for the first reading's winner.
"""

from collections.abc import Callable

from moyo.games.base import Move, opponent
from moyo.games.go import EMPTY, PASS, Certainty, Outcome, Reading
from moyo_helpers.go.tactics.candidates import AMPLE_THREATS
from moyo_helpers.go.tactics.reader import Terms, Verdict

Read = Callable[[Terms], Verdict]

KO_THREATS = 2  # enough to win a ko in two steps
ENDLESS_THREATS = AMPLE_THREATS + 1  # still ample after retaking a ko at the start
_CUT_IF_UNFINISHED = 4  # divides the second reading's nodes if the first ran out
# In bits of lean. An average underrates a narrow win, which is what questions tend to be about.
_BENEFIT_OF_THE_DOUBT = 0.5
_WEIGHED_SWING = 1.5


def fight(
    read: Read, terms: Terms, proof_nodes: int = 0, swing: float = 0.0, threats: int = KO_THREATS
) -> Reading:
    """The answer for `terms.first`. With `proof_nodes`, it tries to turn an estimate into a proof.

    Two estimates that fall just either side of even do not make a ko, so the threats must move the
    lean by `swing`. Only an answer that no ko touches is ever proved, since threats are not read on
    the board.
    """
    verdicts = [plain := read(terms)]
    outcome, line = Outcome.WORKS if plain.wins else Outcome.FAILS, plain.line
    loser = opponent(terms.first) if plain.wins else terms.first

    def turns(verdict: Verdict) -> bool:
        return verdict.wins != plain.wins and abs(verdict.lean - plain.lean) >= swing

    if plain.needs_ko:
        nodes = terms.nodes if plain.finished else terms.nodes // _CUT_IF_UNFINISHED + 1
        with_threats = terms._replace(nodes=nodes, ko_master=loser, threats=threats)
        verdicts.append(ko := read(with_threats))
        if plain.wins:
            outcome = Outcome.GOOD_KO if turns(ko) else outcome
            line = ko.line if ko.wins else line
        elif turns(ko):  # a direct ko is better, if there is one
            verdicts.append(direct := read(with_threats._replace(threats=1)))
            outcome, line = Outcome.BAD_KO, direct.line if turns(direct) else ko.line
    move = None if outcome == Outcome.FAILS else line[0] if line else Move(PASS)
    spent = sum(verdict.nodes for verdict in verdicts)
    if not all(verdict.finished for verdict in verdicts[:2]):
        return Reading(outcome, move, line, spent, Certainty.UNKNOWN)
    check = plain
    if proof_nodes and not (plain.proved or plain.needs_ko):
        only_move = terms.only_move if move is None else move
        check = read(terms._replace(nodes=proof_nodes, thorough=loser, only_move=only_move))
        spent += check.nodes
    proved = check.proved and check.wins == plain.wins and not check.needs_ko
    return Reading(outcome, move, line, spent, Certainty.PROVED if proved else Certainty.ESTIMATED)


def weighed_fight(read: Read, terms: Terms, proof_nodes: int) -> Reading:
    """`fight`, for the search that weighs, and a goal that the favoured side can never prove."""
    benefit = _BENEFIT_OF_THE_DOUBT if proof_nodes else 0.0

    def read_fully(asked: Terms) -> Verdict:
        if asked.thorough != EMPTY:
            return read(asked if asked.thorough == terms.favoured else asked._replace(nodes=1))
        verdict = read(asked._replace(nodes=terms.nodes))  # haste would find kos that are not there
        return verdict._replace(wins=verdict.lean + benefit > 0)

    return fight(read_fully, terms, proof_nodes, _WEIGHED_SWING, ENDLESS_THREATS)
