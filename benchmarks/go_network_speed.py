"""Evaluations per CPU second on one thread, and the time to convert and to load a network.

python benchmarks/go_network_speed.py [NETWORK...] [--seconds S]
"""

import argparse
import os
import tempfile
import time
from itertools import cycle
from pathlib import Path
from unittest import mock

import numpy as np

from moyo.games.go.leaf import leaves_of
from moyo_helpers.go.network.evaluation import Evaluation
from moyo_helpers.go.network.features import encode
from moyo_helpers.go.network.runtime import BUNDLED, load_network
from moyo_helpers.go.network.self_play import opening, play_out
from public_data import DATA

BATCH = 8


def rate(work, batches, seconds):
    work(batches[0])
    began = time.process_time()
    for done, batch in enumerate(cycle(batches), 1):
        work(batch)
        if (spent := time.process_time() - began) > seconds:
            return done * BATCH / spent
    raise ValueError("there are no batches")


def loading_seconds(path):
    """With an empty cache, and then again."""
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, MOYO_CACHE=folder):
        for _ in range(2):
            began = time.process_time()
            load_network(path)
            yield time.process_time() - began


def report(network, game, seconds):
    starts = range(0, len(game) - BATCH + 1, BATCH)
    batches = [leaves_of(game[start : start + BATCH]) for start in starts]
    alone = rate(lambda features: network.run(*features), list(map(encode, batches)), seconds)
    whole = rate(Evaluation(network, remembered=0), batches, seconds)
    cached = rate(Evaluation(network), batches[:1], seconds / 10)
    return f"network {alone:6,.0f}/s, with features {whole:6,.0f}/s, cached {cached:7,.0f}/s"


def main():
    at_hand = [path for path in (BUNDLED, *sorted(DATA.glob("go/nets/*.gz"))) if path.exists()]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("networks", nargs="*", default=at_hand)
    parser.add_argument("--seconds", type=float, default=1.0)
    arguments = parser.parse_args()
    for path in map(Path, arguments.networks):
        cold, warm = loading_seconds(path)
        networks = {each: load_network(path, precision=each) for each in ("auto", "fp32")}
        print(f"{path.name}: converts in {cold:.1f} s, then loads in {warm:.2f} s")
        print(f"  auto is {networks['auto'].description}")
        for size in (19, 9):
            random = np.random.default_rng(0)
            game = list(play_out(networks["auto"], opening(size, size, random), random))
            for precision, network in networks.items():
                print(
                    f"  {size:2}x{size:<2} {precision}: {report(network, game, arguments.seconds)}"
                )


if __name__ == "__main__":
    main()
