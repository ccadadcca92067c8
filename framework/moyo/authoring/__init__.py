"""Tools for the author of a module: `starter` writes one, and `contract` tests it."""
