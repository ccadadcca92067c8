"""Local reading. Start with `sight`, through which kernels look at the board, for exact reuse.

A goal fills a `tree` of positions, which either search can grow: `proof`, by proof numbers, or
`weighing`, by the chances that a learned `guide` gives: `features` draws it a picture, which its
`layers` think about with their `weights`. `reader` is how Python calls them, and `ko` makes answers
of their verdicts.

`capturing` is the goal of taking one chain, with the `candidates` in its `surroundings`. `capture`
uses it to answer `attack` and `defend`, `ladders` to chase, and `doubles` for several chains at
once. `techniques` names a capture, `plain` is a small reader with no kernel, and `chains` lists the
chains.
"""
