"""Tafl's rules held against OpenTafl's playouts, and against games between people."""

import csv
import json
import lzma

from moyo.games.base import NOBODY, Edit
from moyo.games.tafl import ATTACKERS, DEFENDERS, TAFL

HUMAN_BRANDUB = "dim:7 name:Brandubh atkf:y ks:c start:/3t3/3t3/3T3/ttTKTtt/3T3/3t3/3t3/"
_MOVERS = {"a": ATTACKERS, "d": DEFENDERS}
_WINNERS = {ATTACKERS: "attackers", DEFENDERS: "defenders", NOBODY: "draw"}
_CAUSES = {
    "king-escaped": "escape",
    "king-captured": "capture",
    "edge-fort": "fort",
    "encircled": "encirclement",
    "repetition": "repetition",
    "defenders-immobile": "no moves",
    "no-attackers-left": "no moves",
}
# The kinds of departure whose written value is a count, and a position. Most others' is a result.
_COUNTS = ("legal-count", "berserk-choice")
_POSITIONS = ("missed-shieldwall", "extra-capture", "missed-king-capture", "extra-king-capture")


def table(path):
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def opentafl_strings(data):
    return {row["variant"]: row["rules"] for row in table(data / "tafl/variants.tsv")}


def playouts(data):
    with lzma.open(data / "tafl/playouts.jsonl.xz") as file:
        return [json.loads(line) for line in file]


def playout_checks(game):
    """Yields (what, ours, what the written rules give, the ply) for all that a playout records.

    After a departure, play goes on from OpenTafl's position.
    """
    board, plies = TAFL.start(TAFL.setup(rules=game["rules"])), game["plies"]
    for ply, (text, their_count, position, _) in enumerate(plies):
        written = {
            each["kind"]: each["written"] for each in game["departures"] if each["ply"] == ply
        }
        count = next((written.pop(kind) for kind in _COUNTS if kind in written), their_count)
        right_position = next(
            (written.pop(kind) for kind in _POSITIONS if kind in written), position
        )
        next_mover = plies[ply + 1][3] if ply + 1 < len(plies) else None
        right_mover, move = written.pop("berserk-turn", next_mover), TAFL.parse_move(text)
        if board.berserker or "=" not in text:  # an edit cannot leave a piece in mid-turn
            yield "count", len(board.legal_moves()), count, ply
        if count >= their_count:
            yield "legal", board.is_playable(move), True, ply
        elif not board.is_playable(move):  # one of the moves that only OpenTafl allows
            board = board.after(Edit(()))
        if board.is_playable(move):
            board = board.play(move)
            yield "position", TAFL.position_text(board), right_position, ply
            winner = next(iter(written.values()), "none" if next_mover else game["result"])
            if right_position == position or written:
                yield (
                    "result",
                    _WINNERS[board.result().winner] if board.over else "none",
                    winner,
                    ply,
                )
            if right_position == position and not next_mover and winner == game["result"] != "none":
                yield "cause", board.result().how, _CAUSES[game["cause"]], ply
            if right_position == position and right_mover and not board.over:
                yield "mover", board.to_move, _MOVERS[right_mover], ply
        if next_mover and (TAFL.position_text(board), board.to_move) != (
            position,
            _MOVERS[next_mover],
        ):
            board = board.after(board.rearranged(position, _MOVERS[next_mover]))


def human_checks(game, strings):
    """The same for a game between people, whose moves list every capture."""
    board = TAFL.start(
        TAFL.setup(rules=strings["copenhagen"] if game["game"] == "copenhagen" else HUMAN_BRANDUB)
    )
    for ply, text in enumerate(game["moves"].split()):
        board = board.play(TAFL.parse_move(text))
        named = text.partition("x")[2].replace("K", "").split("/")
        taken = {TAFL.point_name(square) for square, _ in board.taken}
        yield "captures", taken, set(filter(None, named)), ply
    yield "position", TAFL.position_text(board), game["final_position"], board.move_number
    if board.over and board.result().how != "repetition":  # the sites judge that in their own way
        yield "winner", _WINNERS[board.result().winner], game["winner"], board.move_number


def differences(checks):
    return [check for check in checks if check[1] != check[2]]


def berserk_perft_as_opentafl(board, depth):
    """The count when, as in OpenTafl, a piece that must capture again may make any of its moves."""
    moves = board.legal_moves()
    if board.berserker and not board.over:
        piece, board = board.berserker, board.after(Edit(()))
        moves = [move for move in board.legal_moves() if TAFL.origin(move) == piece]
    if depth == 1:
        return len(moves)
    return sum(berserk_perft_as_opentafl(board.play(move), depth - 1) for move in moves)
