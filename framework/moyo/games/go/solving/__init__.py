"""Solving a problem through the questions of `life_and_death`, whichever module answers them.

Start with `solver.py`. `target.py` finds the group that a problem is about, with the geometry in
`enclosure.py`, and `tree.py` grows the variations.
"""
