"""Networks' errors against a teacher, from games that none learned from. Needs PyTorch.

python benchmarks/go_network_errors.py [NETWORK...] [--teacher FILE] [--precision fp32]
"""

import argparse
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch

from moyo.games.go import GO
from moyo_apps.train.go.library import ordinary
from moyo_apps.train.go.network.exams import mark, set_exams
from moyo_apps.train.go.network.games import scores_of
from moyo_apps.train.go.network.teacher import Teacher
from moyo_helpers.go.network.runtime import BUNDLED, load_network
from public_data import COUNTED_GAMES, DATA


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("networks", nargs="*", type=Path, default=[BUNDLED])
    parser.add_argument("--teacher", type=Path, default=DATA / "go/nets/g170e-b10c128.bin.gz")
    parser.add_argument("--precision", default="auto")
    arguments = parser.parse_args()
    games = scores_of(ordinary(GO.read(COUNTED_GAMES)))
    with ThreadPoolExecutor(1) as threads:
        exams = set_exams(Teacher(arguments.teacher, torch.device("cpu")), games, threads)
        for path in arguments.networks:
            network = load_network(path, precision=arguments.precision)
            for exam, errors in mark(network, exams, threads).items():
                print(
                    path.name,
                    exam,
                    *(f"{name} {error}" for name, error in errors.items()),
                    sep=", ",
                )


if __name__ == "__main__":
    main()
