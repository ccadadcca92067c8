"""Weighing advice, in any game. `weighing` turns rated moves into log odds, and `fitting` finds
the weights that best predict good players' moves.
"""
