"""How strong the groups are, who owns what, and the score.

During the game, start with `influence`; at its end, with `verdict`.

    influence, surroundings     each side's claim on each point, and what a group can reach
    strength, standing          a group's chance of living, and its status
    frameworks, estimate        the large spheres, and the territory to be expected
    pressure, trials            the moves against a weak group, and for it
    weights                     what `strength` and `trials` have learned
    opinion                     ownership from playouts or a network
    verdict                     dead stones, and the count
    finishing, filling, threats the moves that players leave out before they count
    unconditional               what holds even if a player always passes
"""
