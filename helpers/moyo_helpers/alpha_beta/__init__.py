"""One alpha-beta search for any game of two sides.

Start with `game`, which says what a game supplies. `tree` is the search itself, over the kernels
of `stepping`, `ordering`, `pruning` and `table`; `searcher` deepens it, and `player` makes a move
of it under a budget.

context, crew, memory    what a search works in, its threads, and what lasts to the next move
windows, probcut         the methods at the root, and the parameters of Multi-ProbCut
pace, levels             when to stop, and how to play weakly
grid                     the shortest example of what a game supplies
"""
