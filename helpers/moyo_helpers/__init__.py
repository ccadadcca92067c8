"""Algorithms and knowledge that modules share. Each subpackage says where to start reading.

`go`, `othello` and `tafl` serve one game each. `alpha_beta` and `council` serve any.
"""
