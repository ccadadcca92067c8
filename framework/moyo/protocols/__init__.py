"""The protocols by which engines and their controllers talk, one to a package.

The files beside the packages know no protocol, and serve them all. An engine speaks on `streams`
while its `preparation` goes on. A controller holds a `conversation` over one of the `links`, and
`outside` makes a player or a module of the engine at the other end.
"""
