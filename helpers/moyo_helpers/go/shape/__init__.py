"""How likely a professional is to play each move: a sum of learned weights, through a softmax.

Start with `prior`, which adds the weights up. `features` picks them for a move, from its distances
and liberties, the small `views` around it, and the nested `diamonds` that have been learned.
"""
