"""Learned networks: their files, and which rules each is for."""

import dataclasses
import functools
import hashlib
import io
import logging
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from moyo.blackboard.types import helper_type
from moyo.errors import MoyoError
from moyo.folders import write_atomically
from moyo.games.evaluation import Evaluation
from moyo.games.tafl.rules import Repetition, Rules
from moyo.games.tafl.rules_strings import rules_string
from moyo.games.tafl.variants import rules_from
from moyo_helpers.tafl.network import HIDDEN, Learned, evaluation_of, row_count

BUNDLED = Path(__file__).with_name("networks")
MOST_BYTES = 2**23  # of a network, unpacked; the largest board's has a tenth of this
KEPT_EVALUATIONS = 16  # rule sets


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
    packed = io.BytesIO()
    np.savez_compressed(packed, rules=essence(rules), **learned._asdict())
    write_atomically(path, packed.getvalue())


def read_network(path: Path) -> tuple[str, Learned]:
    """The essence of its rules, and its weights."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise ValueError("it is too large")
        with np.load(path) as saved:
            rules = rules_from(str(saved["rules"]))
            learned = Learned(*(saved[name] for name in Learned._fields))
        shapes = [(row_count(rules), HIDDEN), (2, HIDDEN), (2, HIDDEN)]
        if [(part.shape, part.dtype) for part in learned] != [(each, np.int16) for each in shapes]:
            raise ValueError("its weights have the wrong shape")
    except OSError as error:
        raise MoyoError(f"cannot read {path}: {error.strerror or error}") from error
    except (KeyError, ValueError, EOFError, MemoryError, zipfile.BadZipFile, zlib.error) as error:
        raise MoyoError(f"{path} is not a network that `moyo train tafl` made: {error}") from error
    return essence(rules), learned
