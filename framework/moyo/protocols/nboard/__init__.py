"""NBoard's protocol, version 2, for Othello: `engine` answers it, and `player` drives an engine."""
