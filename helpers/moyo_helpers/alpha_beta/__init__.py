"""One alpha-beta search for any game of two sides.

Start with `game`, which says what a game supplies. `tree` is the search itself, over the kernels
of `stepping`, `ordering`, `pruning` and `table`; `searcher` deepens it, and `player` makes a move
of it under a budget.
"""
