"""The protocols by which engines and their controllers talk, one to a package."""
