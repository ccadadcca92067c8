"""Capturing races.

Start with `answers`, which is what modules use, and `reader`. `extent` cuts a race out of the
board, `sides` holds the theory of counting liberties, `moves` orders the moves, and `search`
reads them. `guided` asks an evaluator about races that are still open.
"""
