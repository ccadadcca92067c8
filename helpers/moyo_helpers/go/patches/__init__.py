"""A small part of the board, cut out as a graph on which every set of points is one integer.

`sets` handles whole boards in the same way, in plain Python. `patch` cuts the graph out, and
`graph` plays on it in kernels. Races and boundaries are read on patches, and since a patch holds
all that its reader knows, it is also the reading's key in the memo.
"""
