"""Othello's records. Start with `files`, which tells the formats apart.

Each format has a file: `lines` (transcripts and OBF), `ggf`, `pgn`, `sgf` and `thor`. They share
`transcript`, which follows a plain list of moves quickly, and `trees`, which takes any other.
"""

from moyo.games.othello.records.files import WRITERS, read_records, recognises
from moyo.games.othello.records.transcript import Transcript, transcript_of

__all__ = ["WRITERS", "Transcript", "read_records", "recognises", "transcript_of"]
