"""One tree search for every evaluator of Go. Start with `player`, which tells a whole move.

`searching` runs the loop, whose steps are `descent`, `replay`, the evaluator, `valuation` and
`backup`, all on the arrays of `tree`. `root` sets the priors there and ranks the moves; `ending`
passes and resigns, by the count in `counting`; `reuse` carries a tree to the next move; `levels`
plays weakly on purpose. `no_search` is the council, which shares only the root and the ending.
"""
