"""The council as a player, and its weights beside each kind of evaluator."""

from pathlib import Path

from moyo import Advice, Budget, Choice, implements
from moyo.games.go import Board, Evaluator
from moyo_helpers.council.weighing import Council
from moyo_helpers.go.search.no_search import take_counsel
from moyo_helpers.go.search.root import Advised

_FITTED = Path(__file__).parents[1] / "councils" / "go"


@implements(Council, default=True)
def beside_patterns(weights: Path | None = None) -> Council:
    """Weights for what the advisers add to the policy of the playouts."""
    return Council.load(weights or _FITTED / "patterns.json")


@implements(Council)
def beside_network(weights: Path | None = None) -> Council:
    """Weights for the little that they add to a network's policy."""
    return Council.load(weights or _FITTED / "network.json")


@implements(Choice, name="council", warm_up=True)
def weigh_advice(
    board: Board, evaluator: Evaluator, advice: Advice, council: Council, budget: Budget
) -> Choice:
    """No search: the evaluator's policy, shifted by every adviser's rated moves."""
    return take_counsel(board, evaluator, Advised.by(council, advice, board), budget.effort)
