"""Local reading. Start with `sight`, through which kernels look at the board, for exact reuse.

`proof` is the search, over a `tree` of the moves that `candidates` proposes, and `reader` is how
Python calls it. `capture` uses it to answer `attack` and `defend`, and `ladders` to chase.
`plain` is a small reader with no kernel, and `chains` lists the chains.
"""
