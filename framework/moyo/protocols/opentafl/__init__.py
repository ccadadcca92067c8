"""The OpenTafl Engine Protocol, from both ends. `wire` has the lines that both ends use.

As an engine, start with `engine`; `installing` makes OpenTafl find it. As the host, start with
`player`, which speaks through `host`.
"""
