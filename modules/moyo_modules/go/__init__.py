"""Go's implementations, each thin over the helpers. Most files are named after their module type.

`network` and `playouts` are the evaluators, `search` and `council` choose the move, and `guided`
is the `life_and_death` that uses an evaluator.
"""
