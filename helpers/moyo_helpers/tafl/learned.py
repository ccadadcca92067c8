"""Learned networks: their files, and which rules each is for."""

import dataclasses
import functools
import hashlib
import logging
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from moyo.arrays import read_arrays, write_arrays
from moyo.blackboard.types import helper_type
from moyo.errors import MoyoError
from moyo.games.evaluation import Evaluation
from moyo.games.tafl.rules import Repetition, Rules
from moyo.games.tafl.rules_strings import rules_string
from moyo.games.tafl.variants import rules_from
from moyo_helpers.tafl.network import HIDDEN, Learned, evaluation_of, row_count
from moyo_helpers.tafl.terms import LEVELS, TERMS

BUNDLED = Path(__file__).with_name("networks")
MOST_BYTES = 2**23  # of a network, unpacked; the largest board's has a tenth of this
KEPT_EVALUATIONS = 16  # rule sets
_WHAT = "a network that `moyo train tafl` made"


@functools.lru_cache(KEPT_EVALUATIONS)
def written_evaluation(rules: Rules) -> Evaluation:
    return evaluation_of(rules, None, "written")


@helper_type(name="network", game="tafl")
class Networks:
    """The networks that self-play has fitted, each for one set of rules."""

    def __init__(self, files: Iterable[Path]) -> None:
        self._networks = dict(map(read_network, files))  # a later file wins
        self.evaluation = functools.lru_cache(KEPT_EVALUATIONS)(self._evaluation)

    def _evaluation(self, rules: Rules) -> Evaluation:
        learned = self._networks.get(essence(rules))
        if learned is None:
            logging.getLogger("moyo").warning(
                "no network has learned these rules, so the written evaluator is used; "
                "`moyo train tafl` fits one"
            )
            return written_evaluation(rules)
        digest = hashlib.sha256(b"".join(part.tobytes() for part in learned)).hexdigest()
        return evaluation_of(rules, learned, f"learned-{digest[:8]}")


def essence(rules: Rules) -> str:
    """The rules without what no evaluator sees: their name, who starts, and repetition."""
    plain = dataclasses.replace(
        rules, name="", attackers_first=True, repetition=Repetition.DRAW, defenders_must_vary=False
    )
    return rules_string(plain)


def write_network(path: Path, rules: Rules, learned: Learned) -> None:
    write_arrays(path, {"rules": np.array(essence(rules)), **learned._asdict()})


def read_network(path: Path) -> tuple[str, Learned]:
    """The essence of its rules, and its weights."""
    saved = read_arrays(path, _WHAT, MOST_BYTES)
    if saved.keys() == {"rules", *Learned._fields}:
        rules, learned = rules_from(str(saved.pop("rules"))), Learned(**saved)
        shapes = [(row_count(rules), HIDDEN), (2, HIDDEN), (2, HIDDEN), (3, TERMS, LEVELS)]
        are_whole = all(part.dtype == np.int16 for part in learned)
        if are_whole and [part.shape for part in learned] == shapes:
            return essence(rules), learned
    raise MoyoError(f"{path} is not {_WHAT}")
