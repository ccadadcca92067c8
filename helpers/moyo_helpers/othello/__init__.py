"""Helpers for Othello. Start with `search`, which fits the game to the alpha-beta search.

`patterns` and `rules_of_thumb` are its evaluators, `book` its openings, and `endgame` its solver.
"""
