"""The owner's workbench: play, study and the lab in a browser. Start with `routes`.

`saved` lists the games, and the `shelf` opens each as a `sitting`: the game, its clocks, and
whoever is watching, who sees it through `sitting_views`. The calls that work on one are declared
with `calls.call` in `moves`, `study`, `reviews`, `inspection` and `cases`, and arrive over HTTP or
through a `viewer`'s WebSocket. `lab` serves saved comparisons and matches.
"""
