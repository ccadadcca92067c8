"""The Go Text Protocol, from both ends.

As an engine, start with `server`, which reads requests in the `wire` format and has a `session`
answer them. The commands are plain functions in `general`, `go`, `timing`, `streaming` and `tools`,
which `engine` puts together.

As a controller, start with `controller`; `player` and `stand_in` put an outside engine to use.
"""
