"""The Go Text Protocol, from both ends.

As an engine, start with `server`, which reads requests in the `wire` format and has a `session`
answer them. The commands are plain functions in `general`, `timing`, `streaming` and `tools`,
which `engine` puts together with a game's own, in `go` or `othello`.

As a controller, start with `controller`; `player` and `stand_in` put an outside engine to use.
`follower` brings it to any position, and `timekeeper` tells it the clocks.

`regression` reads files of GTP commands as suites for the lab.
"""
