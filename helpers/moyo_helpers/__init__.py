"""Algorithms and knowledge that modules share. Each subpackage says where to start reading."""
