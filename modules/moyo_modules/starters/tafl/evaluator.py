from moyo import implements
from moyo.games.evaluation import Evaluation
from moyo.games.tafl import ATTACKERS, DEFENDERS, Evaluator, State, evaluation_of


# With `@kernel` above it this is compiled into the search, and runs far faster.
def lead(state: State, defender: float) -> float:
    for_defenders = defender * state.count[DEFENDERS] - state.count[ATTACKERS]
    return float(for_defenders if state.to_move == DEFENDERS else -for_defenders)


@implements(Evaluator.evaluation)
def starter(*, defender: float = 2.0) -> Evaluation:
    """Count the pieces, with a defender worth more than an attacker."""
    return evaluation_of(lead, defender)
