"""Local reading. Start with `sight`, through which kernels look at the board so that reuse is exact.

`chains` lists the chains and `ladders` chases them. `capture` answers `attack` and `defend` by the
search in `proof`, over the moves that `candidates` proposes.
"""
