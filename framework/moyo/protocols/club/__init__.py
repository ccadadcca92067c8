"""The client's side of the game server: a `link` to it, and a `bot` that plays over one."""
