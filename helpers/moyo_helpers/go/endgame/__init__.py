"""Counting the endgame.

Start with `reader`, which values one boundary. `gaps` finds the boundaries that can be counted,
`search` plays one out, and `estimate` says what a position there is worth. `whole` does that for
every boundary on the board.
"""
