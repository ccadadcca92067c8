"""Reading whether two chains can be cut apart.

Start with `cuts`, which answers `connect` and `disconnect` with the search of `tactics`. `joining`
is that search's goal, and takes its moves from the `ways` between the chains. `grouping` makes
groups of the answers.
"""
