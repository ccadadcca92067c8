"""Playing a game. Start with `game`, which joins a `tree` of moves to an `engine`.

The `referee` runs a game between two `players` under their `clocks`. `time_use` says how much of
its clock an engine spends, and `recorded_time` how a record keeps it. `files` reads and writes
records. `which_game` and `lineup_flags` work out what a user has asked for.
"""
