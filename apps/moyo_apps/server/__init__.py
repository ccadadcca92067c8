"""The workbench's server. Start with `app`, which lists every route.

Games come from the `house` or from `uploads`, and `saved` lists them. The `shelf` opens each as a
`sitting`: the game, its clocks, and whoever is watching. The calls that work on one are declared
with `calls.call` in `moves`, `study`, `reviews`, `inspection` and `cases`, and arrive over HTTP or
through a `viewer`'s WebSocket.

Engine work waits its turn at the sitting's `analyst`, off the event loop.
`guard` refuses other sites and oversized requests, and `choices` any file or program.
"""
