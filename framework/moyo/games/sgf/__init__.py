"""SGF, for any game whose moves are points. Start with `syntax`, which splits text into nodes.

`reading` makes records of them, `writing` is the way back, `letters` names the points, and `markup`
holds marks and labels. `values` reads numbers and results; what they mean is left to each game.
"""
