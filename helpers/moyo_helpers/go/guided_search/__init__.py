"""A local search for one goal, guided by any evaluator.

Start with `reading.py`, which turns searches into verdicts. `search.py` is one search, made from
the pieces of the whole-board one and the kernels in `steering.py`. `arena.py` prepares the board
that the evaluator is shown, and `focus.py` says where the fight may be played. `answers.py` and
`crux.py` answer the questions of `life_and_death` with it.
"""
