"""Networks' errors against a teacher, on the positions that training keeps aside. Needs PyTorch.

python benchmarks/go_network_errors.py [NETWORK...] [--teacher FILE] [--precision fp32]
"""

import argparse
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch

from moyo_apps.train.go.library import load_scores
from moyo_apps.train.go.network.exams import mark, set_exams
from moyo_apps.train.go.network.settings import Corpus
from moyo_apps.train.go.network.teacher import Teacher
from moyo_helpers.go.network.runtime import BUNDLED, load_network
from public_data import DATA


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("networks", nargs="*", type=Path, default=[BUNDLED])
    parser.add_argument("--teacher", type=Path, default=DATA / "go/nets/g170e-b10c128.bin.gz")
    parser.add_argument("--precision", default="auto")
    arguments = parser.parse_args()
    corpus = Corpus(arguments.teacher, DATA / "go/games")
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(1) as threads:
        _, games = load_scores(corpus.games, corpus.games_per_file, Path(folder, "games.npz"))
        exams = set_exams(Teacher(corpus.teacher, torch.device("cpu")), games, threads)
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
