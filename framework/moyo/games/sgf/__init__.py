"""SGF, for any game whose moves are points. Start with `syntax`, which splits text into nodes.

`reading` makes records of them, `writing` is the way back, `letters` names the points, and `markup`
holds marks and labels. What the game information means is left to each game.
"""
