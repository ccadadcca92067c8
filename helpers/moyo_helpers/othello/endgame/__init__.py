"""The endgame solver. Start with `solver`, then `search`."""
