"""Playouts: quick games to the very end.

Start with `evaluation`, which fills in a leaf. `policy` chooses each move of a playout, on the
board in `playout`, from `fights` and `shapes`.
"""
