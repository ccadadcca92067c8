"""The protocols by which engines and their controllers talk, one to a package.

Every controller is a `conversation` over one of the `links`; every engine speaks on `streams`.
"""
