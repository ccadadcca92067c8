"""Eyes, and life and death. Start with `frame`, which cuts a group's fight out of the board.

`rules` says when such a fight is won. `prover` reads it to the end and `alpha_beta` estimates it;
both order their moves by the `judge`, which scores the `features`. `reading` adds ko and certainty,
`answers` puts that to a real board, and `questions` hands the answers to a module. `eye_spaces`
finds the eye spaces, and `eye_game` values them.

Everything works on sets of points, and `layout` is a board as such sets.
"""
