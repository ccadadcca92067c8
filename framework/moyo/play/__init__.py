"""Playing a game. Start with `game`, which joins a `tree` of moves to an `engine`.

The `referee` runs a game between two `players` under their `clocks`, and `files` reads and
writes records.
"""
