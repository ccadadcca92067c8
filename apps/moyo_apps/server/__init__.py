"""What `moyo serve` runs. Start with `app`: it joins the `workbench` and the game server, `club`.

The rest is shared by those two. Games come from the `house`, with its `offers`, or from `uploads`.
A call brings `arguments` and gets `replies`, which hold `views` of games. Engine work waits at an
`analyst`, and a side's time runs on a `stopwatch`.

`doors` limits connections, `guard` refuses other sites and oversized requests, `access` keeps the
workbench for its owner, and `choices` refuses any file or program. `limits` has the numbers, and
`collector` keeps garbage collection off the clocks.
"""
