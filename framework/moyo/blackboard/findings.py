"""What each module found at each position: recent ones in memory, and all in the game file."""

import itertools
import logging
import threading
import zlib
from collections import OrderedDict
from dataclasses import dataclass
from typing import Any, Protocol

from moyo.blackboard.codec import pack, unpack
from moyo.blackboard.graph import Module
from moyo.blackboard.memo import Readings, readings_from_data, readings_to_data
from moyo.games.base import Position

POSITIONS_IN_MEMORY = 512
_LARGEST_FINDING = 64 * 2**20  # bytes, once decompressed

log = logging.getLogger("moyo")


@dataclass(slots=True)
class Finding:
    result: Any
    packed: bytes  # the result
    readings: Readings
    state: bytes | None
    terms: bytes  # the seed and effort that it was found under, where they matter
    complete: bool  # no advice was missing
    seconds: float = 0.0
    reused: int = 0  # readings that the memo had
    fresh: int = 0  # readings that had to be made

    def to_bytes(self) -> bytes:
        kept = (self.packed, readings_to_data(self.readings), self.state, self.terms, self.complete)
        return zlib.compress(pack((*kept, self.seconds, self.reused, self.fresh)), 1)

    @classmethod
    def from_bytes(cls, content: bytes, module: Module) -> "Finding":
        """Raises ValueError if it is damaged."""
        try:
            inflater = zlib.decompressobj()
            packed, readings, *rest = unpack(inflater.decompress(content, _LARGEST_FINDING))
            if not inflater.eof:
                raise ValueError("it is cut short")
            result = unpack(packed, module.type.result)
            return cls(result, packed, readings_from_data(readings), *rest)
        except (zlib.error, TypeError, IndexError) as error:
            raise ValueError(str(error)) from error


class Store(Protocol):
    """Where findings outlive the process."""

    def labels_at(self, position: bytes) -> dict[str, str]:
        """By module key: the label of each module with a finding here."""

    def load_finding(self, position: bytes, key: str) -> bytes:
        """Empty if it cannot be read."""

    def save_finding(self, position: bytes, key: str, label: str, content: bytes) -> None: ...


class Findings:
    def __init__(self, store: Store | None) -> None:
        self.store = store
        self._sheets: OrderedDict[bytes, dict[str, Finding]] = OrderedDict()
        self._lock = threading.Lock()

    def sheet(self, position: Position) -> dict[str, Finding]:
        """By module key: what is in memory for this position."""
        with self._lock:
            sheet = self._sheets.get(position.key)
            if sheet is None:
                sheet = self._sheets[position.key] = {}
                if len(self._sheets) > POSITIONS_IN_MEMORY:
                    self._sheets.popitem(last=False)
            else:
                self._sheets.move_to_end(position.key)
            return sheet

    def restore(self, position: Position, module: Module) -> Finding | None:
        """From the file. A damaged finding is as good as none."""
        if not self.store or module.key not in self.store.labels_at(position.key):
            return None
        try:
            return Finding.from_bytes(self.store.load_finding(position.key, module.key), module)
        except ValueError:
            log.warning(
                "what %s saved at move %d is damaged; it starts afresh",
                module.label,
                position.move_number,
            )
            return None

    def save(self, position: Position, module: Module, finding: Finding) -> None:
        if self.store and not module.type.is_board:
            self.store.save_finding(position.key, module.key, module.label, finding.to_bytes())

    def nearest(
        self, position: Position, module: Module, if_played: bool = False
    ) -> tuple[Position, Finding] | None:
        """The module's finding at the latest earlier position that has one.

        With `if_played`, a choice of move counts only if the game went on with that move.
        """
        for later, earlier in itertools.pairwise(position.history()):
            finding = self._sheets.get(earlier.key, {}).get(module.key)
            labels = self.store.labels_at(earlier.key) if self.store else {}
            if finding is None and module.label in labels.values():
                if module.key not in labels and module.implementation.main.state is not None:
                    log.warning("what %s saved is out of date; it starts afresh", module.label)
                if not (finding := self.restore(earlier, module)):
                    return None
            if finding and (not if_played or later.step == (earlier.to_move, finding.result.move)):
                return earlier, finding
        return None
