"""Othello on the alpha-beta helper.

`adapter` gives it the rules. `book` comes before it in a game, and `finishing` after it.
"""
