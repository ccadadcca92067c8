"""Othello's trainers: of the `patterns`, of `probcut`, and of the opening `book`.

The patterns are made by `fitting` to `lessons`, which come from recorded games and `self_play`.
"""
