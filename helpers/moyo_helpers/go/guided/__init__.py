"""A local search for one goal, guided by any evaluator.

Start with `reading.py`, which turns searches into verdicts. `search.py` is one search, made from
the pieces of the whole-board one and the kernels in `steering.py`. `arena.py` chooses the board
that the evaluator is shown, and `focus.py` the points on which the fight may be played.
"""
