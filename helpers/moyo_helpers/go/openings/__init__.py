"""Opening knowledge. Start with `book`, which stores positions under their symmetries.

`dictionary` is the joseki helper, and `own_dictionary` reads a user's SGF for it. `corners` finds a
board's corners in it, and `ladders` the lines that a ladder decides. `whole_board` is the fuseki
helper, and `big_points` goes on where its book ends.
"""
