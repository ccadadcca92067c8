"""The parameters of Multi-ProbCut: how an evaluator's shallow searches predict its deep ones.

For each stage of the game, depth and check, the deep value is taken to be a linear function of the
shallow one, with an error whose standard deviation is the spread.
"""

import functools
import json
import logging
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from moyo.errors import MoyoError
from moyo.games.evaluation import Evaluation
from moyo_helpers.alpha_beta.context import CHECKS, PROBCUT_DEPTHS, SLOPE, SPREAD, STAGES
from moyo_helpers.alpha_beta.game import PROVEN, Root
from moyo_helpers.alpha_beta.pruning import GLANCE, LEAST_DEPTH, probe_depth
from moyo_helpers.alpha_beta.searcher import Searcher

Parameters = NDArray[np.float32]  # by stage, depth and check: slope, offset and spread

LEAST_SAMPLES = 20  # with fewer near a stage, nothing is cut there
NEIGHBOUR_WEIGHT = 0.5  # of a sample, for each stage between it and the one being fitted
LEAST_SLOPE = 0.25  # a flatter line predicts too little to cut by
MOST_FILE_BYTES = 2**20


class Sample(NamedTuple):
    stage: int
    values: Sequence[int]  # by depth, from 0


def sample_of(root: Root, searcher: Searcher, depth: int) -> Sample:
    """`searcher` must not be selective."""
    values = [searcher.crew.evaluation.value(root.position)]
    searcher.begin(root)
    values += [found.value for found in searcher.deepen(root, depth)]
    values += values[-1:] * (depth + 1 - len(values))  # the game ends sooner
    return Sample(root.game.stage(root.position), values)


def fit(samples: Sequence[Sample]) -> Parameters:
    """For as many depths as the samples have."""
    samples = [sample for sample in samples if max(map(abs, sample.values)) < PROVEN]
    if len(samples) < LEAST_SAMPLES:
        raise MoyoError(f"ProbCut needs at least {LEAST_SAMPLES} positions, not {len(samples)}")
    stages, values = (np.array(column) for column in zip(*samples, strict=True))
    fitted = np.zeros((STAGES, values.shape[1], CHECKS, 3), np.float32)
    for stage in range(STAGES):
        weights = NEIGHBOUR_WEIGHT ** (stages - stage) ** 2
        if weights.sum() < LEAST_SAMPLES:
            continue
        for depth in range(LEAST_DEPTH, values.shape[1]):
            checks = [
                _line(values[:, s], values[:, depth], weights) for s in (0, probe_depth(depth))
            ]
            if min(check[SLOPE] for check in checks) >= LEAST_SLOPE:
                fitted[stage, depth] = checks
    return fitted


def _line(
    shallow: NDArray[np.int64], deep: NDArray[np.int64], weights: NDArray[np.float64]
) -> tuple[float, ...]:
    (variance, covariance), _ = np.cov(shallow, deep, aweights=weights)
    slope = covariance / variance if variance else 0.0
    offset = np.average(deep - slope * shallow, weights=weights)
    spread = np.sqrt(np.average((deep - slope * shallow - offset) ** 2, weights=weights))
    return slope, offset, spread


def extended(fitted: Parameters) -> Parameters:
    """To depths too dear to sample. A probe of half the depth stays about as good as it was, but
    the error of a glance grows like a random walk."""
    deepest = fitted.shape[1] - 1
    depths = np.arange(PROBCUT_DEPTHS)
    alike = np.minimum(depths, deepest - (depths - deepest) % 2)  # the same side moves last
    parameters = fitted[:, alike]
    parameters[:, 1:, GLANCE, SPREAD] *= np.sqrt(depths[1:] / alike[1:])
    return parameters


def to_text(evaluation: Evaluation, fitted: Parameters) -> str:
    rows = ",\n".join(json.dumps(stage.astype(float).round(3).tolist()) for stage in fitted)
    return f'{{"evaluator": {json.dumps(evaluation.name)}, "parameters": [\n{rows}\n]}}\n'


def with_probcut(evaluation: Evaluation, files: Sequence[Path]) -> Evaluation:
    """With the parameters that were fitted for this very evaluator, if one of the files has any."""
    for path in files:
        try:
            name, parameters = _read(path, path.stat().st_mtime_ns)
        except OSError as error:
            raise MoyoError(f"cannot read {path}: {error.strerror}") from error
        if name == evaluation.name:
            return evaluation._replace(probcut=parameters)
    _say_unfitted(evaluation.name)
    return evaluation


@functools.lru_cache(maxsize=16)
def _read(path: Path, version: int) -> tuple[str, Parameters]:
    try:
        with path.open("rb") as file:
            content = json.loads(file.read(MOST_FILE_BYTES))
        name, fitted = str(content["evaluator"]), np.array(content["parameters"], np.float32)
        stages, depths, *rest = fitted.shape
        if (stages, *rest) != (STAGES, CHECKS, 3) or depths <= LEAST_DEPTH:
            raise ValueError("its table has the wrong shape")
        is_used = fitted[:, :, GLANCE, SPREAD] != 0
        if not (np.abs(fitted) < PROVEN).all() or (fitted[is_used, :, SLOPE] < LEAST_SLOPE).any():
            raise ValueError("its numbers are out of range")
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise MoyoError(f"{path} does not hold ProbCut parameters: {error}") from error
    return name, extended(fitted)


@functools.cache
def _say_unfitted(name: str) -> None:
    logging.getLogger("moyo").warning(
        "ProbCut is off, as it is not fitted to the evaluator %s; `moyo train probcut` does that",
        name,
    )
