"""The workbench's server. Start with `app`, which lists every route.

A `shelf` holds the saved games, and opens each as a `sitting`: the game, its clocks, and whoever
is watching. The calls that work on one are declared with `calls.call` in `moves`, `study` and
`inspection`, and arrive over HTTP or through a `viewer`'s WebSocket. Engine work waits its turn at
the sitting's `analyst`, off the event loop. `guard` refuses other sites and oversized requests.
"""
