"""Othello on the alpha-beta helper. `adapter` gives it the rules, and `player` makes a move."""
