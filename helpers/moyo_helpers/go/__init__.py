"""Helpers for Go. Most packages are named after the module type that they serve.

tactics, connection       reading captures, ladders and cuts
life_and_death, semeai    eyes, the lives of groups, and capturing races
territory                 safety, influence, territory and attack
ko, endgame               what a ko and a boundary are worth
board_patches             the small boards that races and boundaries are read on
point_sets                sets of points as bits, which most readers work on
shape, openings           what professionals play
playouts, network         the evaluators
search, guided_search     the tree search, for the whole board and for one fight
"""
