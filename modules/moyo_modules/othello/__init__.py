"""Othello's implementations, a file for each module type."""
