"""Fitting tafl's networks. Start with `run`, which takes turns at `self_play` and `fitting`."""
