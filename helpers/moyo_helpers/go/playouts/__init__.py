"""Playouts: quick games to the very end, and what they say of a position.

Start with `evaluation`, which fills in a leaf. `policy` chooses each move of a playout, on the
board in `playout`, from `fights` and `shapes`. `prior` rates the moves for a search, by learned
weights of their `features`.
"""
