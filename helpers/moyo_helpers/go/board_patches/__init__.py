"""A small part of the board, cut out as a graph on which every set of points is one integer.

Start with `patch`, which cuts it out of `stones`; `graph` plays on it in kernels. Races and
boundaries are read on patches. A patch holds all that its reader knows, so it is the reading's key
in the memo, and no footprint is needed.
"""
