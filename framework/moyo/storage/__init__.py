"""Game files: SQLite holding msgpack. Start with `game_file`; `rows` has the format."""
