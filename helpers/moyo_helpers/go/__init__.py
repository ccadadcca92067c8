"""Helpers for Go: tactical readers, playouts, the tree search and the network runtime."""
