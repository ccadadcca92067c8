from moyo import Budget, Choice, Position, Seed, implements


@implements(Choice, warm_up=True)
def random(position: Position, budget: Budget, seed: Seed) -> Choice:
    """Any legal move, but for those that would keep a game from ending."""
    return Choice(position.random_move(seed, budget.effort.avoid))
