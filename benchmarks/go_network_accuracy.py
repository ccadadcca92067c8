"""How close Moyo's answers are: in fp32 to KataGo's `kata-raw-nn`, and by default to fp32's.

    python benchmarks/go_network_accuracy.py [NETWORK...] [--positions N] [--katago PROGRAM]

Positions come from professional games, under every rule set and with varied komi. On a board of
another shape, a game keeps the moves that fit. Exits with 1 if fp32 is off by more than 1e-3.
"""

import argparse
import json
import lzma
import re
import shutil
import subprocess
import tempfile
from itertools import cycle
from pathlib import Path

import numpy as np
from pysgf import GoGame

from moyo.games.base import Setup
from moyo.games.go.board import Board
from moyo.games.go.leaf import leaves_of
from moyo.games.go.points import BLACK, PASS, WHITE, point_at, point_name
from moyo.games.go.rules import RULES
from moyo_helpers.go.network.calibration import Error, error_between
from moyo_helpers.go.network.evaluation import SYMMETRIES, TRANSPOSE, Evaluation
from moyo_helpers.go.network.features import encode
from moyo_helpers.go.network.runtime import load_network
from public_data import DATA

SIZES = [(19, 19), (9, 9), (13, 13), (19, 19), (13, 9), (19, 19), (7, 19), (7, 7), (19, 19), (3, 4)]
GAME_FILES = {9: "pro-9x9", 13: "pro-13x13", 19: "pro-19x19-2020-on"}
KOMIS = (7.5, 6.5, 7.0, 6.5, 0.5, 0.0, -12.5, 31.0)
PASS_SHARE = 0.2  # of positions that have a pass among their last moves
TOLERANCE = 1e-3
KATAGO_SETTINGS = """
logAllGTPCommunication = false
logSearchInfo = false
logToStderr = false
numSearchThreads = 1
maxVisits = 1
rules = tromp-taylor
rootPolicyOptimism = 0
gtpForceMaxNNSize = true # or KataGo loads the network again for each size
"""


def real_boards(count, data=DATA, sizes=SIZES):
    random = np.random.default_rng(0)
    games = {}
    for size, name in GAME_FILES.items():
        with lzma.open(data / "go" / "games" / f"{name}.sgf.xz", "rt") as lines:
            games[size] = cycle([line for _, line in zip(range(count), lines, strict=False)])
    boards = []
    for _, (width, height) in zip(range(count), cycle(sizes)):
        source = min(size for size in games if size >= max(width, height))
        rules, komi = str(random.choice(list(RULES))), float(random.choice(KOMIS))
        board = Board.empty(Setup("go", width, height, rules, komi))
        node = GoGame.parse(next(games[source]))
        while node.children:
            node = node.children[0]
            point = point_at(*node.move.coords) if node.move.coords else PASS
            side = BLACK if node.move.player == "B" else WHITE
            if point in board and side == board.to_move and board.legal_mask()[point]:
                board = board.play(point)
        line = list(board.history())
        board = line[random.integers(len(line))]
        if random.random() < PASS_SHARE:
            board = board.play(PASS)
            if random.integers(2) and (moves := board.legal_moves()[1:]):
                board = board.play(random.choice(moves))
        boards.append(board)
    return boards


def symmetry_for(index, board):
    return index % (SYMMETRIES if board.width == board.height else TRANSPOSE)


def katago_answers(program, network, boards):
    """For each board: the policy, win rate, lead and ownership, for the side to move."""
    commands = []
    for index, board in enumerate(boards):
        rules = {
            "ko": board.rules.ko.name,
            "scoring": "TERRITORY" if board.rules.territory else "AREA",
            "tax": "SEKI" if board.rules.territory else "NONE",
            "suicide": board.rules.suicide,
            "friendlyPassOk": board.rules.removes_dead and not board.rules.territory,
            "whiteHandicapBonus": "0",
        }
        commands += [f"rectangular_boardsize {board.width} {board.height}", "clear_board"]
        commands += [f"kata-set-rules {json.dumps(rules)}", f"komi {board.white_bonus}"]
        commands += [f"play {' BW'[side]} {point_name(move)}" for side, move in board.steps()]
        commands += [f"kata-raw-nn {symmetry_for(index, board)}"]
    with tempfile.TemporaryDirectory() as folder:
        settings = Path(folder, "gtp.cfg")
        settings.write_text(KATAGO_SETTINGS)
        command = [program, "gtp", "-model", Path(network).resolve(), "-config", settings]
        replies = subprocess.run(
            command, input="\n".join(commands), text=True, capture_output=True, check=True
        ).stdout
    if refusal := re.search(r"^\?.*", replies, re.MULTILINE):
        raise SystemExit(f"KataGo refused a command: {refusal[0]}")
    for board, reply in zip(boards, replies.split("symmetry")[1:], strict=True):
        fields = re.findall(r"([a-z][A-Za-z]+)((?:\s+(?:NAN|-?[\d.]+))+)", reply)
        said = {name: np.nan_to_num(np.array(numbers.split(), float)) for name, numbers in fields}
        sign = 1 if board.to_move == WHITE else -1
        yield (
            np.append(said["policy"], said["policyPass"]),
            0.5 + sign * (said["whiteWin"] - said["whiteLoss"]) / 2,
            sign * said["whiteLead"],
            sign * said["whiteOwnership"],
        )


def differences_from_katago(program, path, boards):
    """For each board, the largest difference in policy, win rate, lead and ownership."""
    network, differences = load_network(path, precision="fp32"), []
    for index, theirs in enumerate(katago_answers(program, path, boards)):
        board = boards[index]
        leaves = leaves_of([board])
        Evaluation(network, symmetry_for(index, board))(leaves)
        points = np.reshape(board.points, (board.height, board.width))[::-1].ravel()
        (leaf,) = leaves
        ours = leaf.policy[[*points, PASS]], leaf.win_rate, leaf.score, leaf.ownership[points]
        differences.append([np.abs(a - b).max() for a, b in zip(ours, theirs, strict=True)])
    return np.array(differences)


def report_default_precision(path, boards):
    exact, default = load_network(path, precision="fp32"), load_network(path)
    print(f"  by default, {default.description}")
    by_size, turned = {}, []
    for board in boards:
        spatial, rest = position = encode(leaves_of([board]))
        answer = exact.run(*position)
        error = error_between(answer, default.run(*position), position)
        by_size.setdefault(f"{board.width}x{board.height}", []).append(error)
        mirrored = exact.run(spatial[..., ::-1].copy(), rest)
        policy = mirrored.policy[0, :-1].reshape(board.height, -1)[:, ::-1]
        mirrored.policy[0, :-1] = policy.ravel()
        mirrored = mirrored._replace(ownership=mirrored.ownership[..., ::-1])
        turned.append(error_between(answer, mirrored, position))
    for size, errors in by_size.items():
        print(f"  {size:>5}, {len(errors):3} positions: {Error(*np.mean(errors, axis=0))}")
    print(f"  for scale, fp32 on the mirrored board: {Error(*np.mean(turned, axis=0))}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("networks", nargs="*", default=sorted(DATA.glob("go/nets/*.gz")))
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--katago", default=shutil.which("katago"))
    parser.add_argument("--fp32-only", action="store_true")
    arguments = parser.parse_args()
    if not (DATA / "go").is_dir():
        return print("skipped: the public data is missing; set MOYO_DATA")
    boards, matches = real_boards(arguments.positions), True
    for path in map(Path, arguments.networks):
        print(f"{path.name}, {len(boards)} positions")
        if arguments.katago and path.suffix != ".onnx":
            worst = differences_from_katago(arguments.katago, path, boards).max(axis=0)
            shown = (f"{name} {each:.1e}" for name, each in zip(Error._fields, worst, strict=True))
            print("  fp32, largest difference from KataGo:", ", ".join(shown))
            matches &= bool(worst.max() <= TOLERANCE)
        else:
            print("  not compared with KataGo, which needs --katago and one of its own files")
        if not arguments.fp32_only:
            report_default_precision(path, boards)
    raise SystemExit(not matches)


if __name__ == "__main__":
    main()
