"""Pattern tables by game phase. Start with `tables`, which values a position.

`shapes` finds the rows that a position reads, and `files` keeps the tables on disk.
"""
