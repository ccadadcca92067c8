"""Othello's module types, a file for each."""
