"""Fitting Multi-ProbCut to an evaluator, on positions from its own careless games."""

import itertools
import random
from collections.abc import Iterator
from pathlib import Path

from moyo.blackboard.blackboard import Blackboard
from moyo.blackboard.lineup import Lineup
from moyo.folders import write_atomically
from moyo.games.othello import OTHELLO, Board, Evaluator
from moyo.games.othello.discs import DISC
from moyo.lab.progress import Progress
from moyo_helpers.alpha_beta.context import SPREAD
from moyo_helpers.alpha_beta.levels import Level, drawn
from moyo_helpers.alpha_beta.probcut import fit, sample_of, to_text
from moyo_helpers.alpha_beta.pruning import LEAST_DEPTH, PROBE
from moyo_helpers.alpha_beta.searcher import Searcher
from moyo_helpers.othello.search.adapter import KERNELS, STYLE, root_of

CARELESS = Level(1, 0.5)  # a search, too, mostly sees positions that follow a mistake or two
SAMPLED_SHARE = 0.2  # of a game's positions


def train_probcut(
    lineup: Lineup, output: Path, positions: int, depth: int, seed: int
) -> dict[int, float]:
    """Gives, by depth, the error of the shallow search in discs, averaged over the stages."""
    with Blackboard(lineup, threads=1) as blackboard:
        start = OTHELLO.start(OTHELLO.setup())
        evaluation = blackboard.analyse(start, ("evaluator",))[Evaluator].evaluation()
    searcher, samples = Searcher(KERNELS, evaluation, selective=False), []
    with Progress(positions, "positions") as progress:
        for board in itertools.islice(careless_play(searcher, random.Random(seed)), positions):
            samples.append(sample_of(root_of(board), searcher, depth))
            progress.advance()
    fitted = fit(samples)
    write_atomically(output, to_text(evaluation, fitted).encode())
    spreads = {ply: fitted[:, ply, PROBE, SPREAD] for ply in range(LEAST_DEPTH, depth + 1)}
    return {ply: float(row[row > 0].mean() / DISC) for ply, row in spreads.items() if row.any()}


def careless_play(searcher: Searcher, chance: random.Random) -> Iterator[Board]:
    """Some of the positions of one game after another."""
    while True:
        board = OTHELLO.start(OTHELLO.setup())
        while not board.over:
            if chance.random() < SAMPLED_SHARE and not board.must_pass:
                yield board
            lines = searcher.search(root_of(board), CARELESS.depth, lines=STYLE.lines).lines
            board = board.play(drawn(lines, CARELESS, STYLE, chance.getrandbits(32)).moves[0])
