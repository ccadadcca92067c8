"""Tafl's implementations, a file for each module type. Each is thin over the helpers."""
