"""Judgement: how strong the groups are, who owns what, and the score.

During the game, start with `strength`, which rates each group by the `influence` around it and by
what the readers found; `frameworks` picks out the large spheres. At the end, start with `verdict`,
which turns an evaluator's ownership into dead stones, and counts the board after `finishing` it.
`unconditional` has what holds even if a player always passes.
"""
