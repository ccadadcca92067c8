"""What `moyo serve` runs. Start with `app`: it joins the `workbench` and the game server, `club`.

Games come from the `house`, with its `offers`, or from `uploads`, and `saved` lists them.
The `shelf` opens each as a `sitting`: the game, its clocks, and whoever is watching. The calls that
work on one are declared with `calls.call` in `moves`, `study`, `reviews`, `inspection` and `cases`,
and arrive over HTTP or through a `viewer`'s WebSocket. Engine work waits at its `analyst`.

`doors` limits connections, `guard` refuses other sites and oversized requests, `access` keeps the
workbench for its owner, and `choices` refuses any file or program.
"""
