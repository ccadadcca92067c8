"""Implementations of one type, side by side on suites. Start with `run`.

`suites` finds and selects the `cases`, and `records` makes them out of problems and games. Each
of the `entrants` goes through the `trial`, whose workers do the `asking`. `results` adds it up,
`baseline` holds it against an earlier run, and `display` and `page` show it. `memory` gauges a
worker, and `saved` keeps a run for the workbench.
"""
