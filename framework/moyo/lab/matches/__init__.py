"""Matches between line-ups and outside engines. Start with `run`.

`entrants`, `pairing` and `openings` decide who plays whom from where. In a worker, `game` plays one
game between `seats`. `folder` saves it, `tally` counts it, and `result` and `display` show it.
`configuration` sees that a resumed match is the same match.
"""
