"""A local search for one goal, guided by any evaluator.

Start with `reading.py`, which turns a search into a verdict. `search.py` is one search: it grows a
`graph.py` of positions with the kernels in `steering.py`. `arena.py` prepares the board that the
evaluator is shown, and `focus.py` says where the fight may be played. `answers.py` and `crux.py`
answer the questions of `life_and_death` with it.
"""
