"""Games in the terminal. `diagram` draws a position, and `findings` prints an analysis.

`moyo play` opens a `table`, where a person types moves and `commands`, or steps through a `replay`.
"""
