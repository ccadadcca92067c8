"""Local reading. Start with `sight`, through which kernels look at the board, for exact reuse.

`proof` is the search, over the `tree` that a goal fills; `reader` is how Python calls it, and `ko`
makes answers of its verdicts. `capturing` is the goal of taking one chain, with the moves that
`candidates` proposes. `capture` uses it to answer `attack` and `defend`, and `ladders` to chase.
`plain` is a small reader with no kernel, and `chains` lists the chains.
"""
