"""One tree search for every evaluator of Go. Start with `player`, which tells a whole move.

`searching` runs the loop, whose steps are `descent`, `replay`, the evaluator, `valuation` and
`backup`, all on the arrays of `tree`; `transpositions` spares the evaluator a second look. `root`
sets the priors and ranks the moves; `ending` passes, by the count in `counting`, and `resigning`
gives up; `reuse` carries a tree to the next move; `levels` plays weakly on purpose. `no_search` is
the council, which shares only the root and the ending.
"""
