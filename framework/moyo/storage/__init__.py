"""Game files: SQLite holding msgpack. Start with `game_file`; `rows` has the format.

`database` makes each commit survive a crash, and `lock` keeps out a second writer.
"""
