"""Rebuilding what Moyo has learned of Othello."""
