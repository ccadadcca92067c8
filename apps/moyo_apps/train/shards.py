"""Labelled positions on disk. A shard is a numpy file of rows, all of one board size."""

import io
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from moyo.folders import write_atomically
from moyo_apps.train.teacher import Labels
from moyo_helpers.go.network.contract import SPATIAL_FEATURES
from moyo_helpers.go.network.layers import Floats

Rows = NDArray[np.void]
BYTE_LEVELS = 255


def pack(spatial: Floats, globals_: Floats, labels: Labels) -> Rows:
    """Rows with channels last. Hints are most of the bulk, so they become bytes."""
    each = min(labels.policy_hints.shape[1], labels.value_hints.shape[1])
    hints = np.concatenate([labels.policy_hints[:, :each], labels.value_hints[:, :each]], axis=1)
    floor = hints.min(axis=(2, 3), keepdims=True)
    step = np.maximum(hints.max(axis=(2, 3), keepdims=True) - floor, 1e-6) / BYTE_LEVELS
    fields = {
        "planes": np.packbits(spatial.transpose(0, 2, 3, 1).astype(np.uint8), axis=3),
        "globals": globals_,
        "policy": labels.policy.astype(np.float16),
        "value": labels.value,
        "score": labels.score,
        "ownership": labels.ownership.astype(np.float16),
        "hints": np.rint((hints - floor) / step).astype(np.uint8).transpose(0, 2, 3, 1),
        "hint_floor": floor[:, :, 0, 0],
        "hint_step": step[:, :, 0, 0],
    }
    layout = [(name, field.dtype, field.shape[1:]) for name, field in fields.items()]
    rows = np.zeros(len(spatial), np.dtype(layout, align=True))
    for name, field in fields.items():
        rows[name] = field
    return rows


def planes_of(rows: Rows) -> NDArray[np.uint8]:
    """The spatial features, as [N, H, W, 22]."""
    packed = np.ascontiguousarray(rows["planes"])
    return np.unpackbits(packed).reshape(*packed.shape[:3], -1)[..., :SPATIAL_FEATURES]


def save_shard(path: Path, rows: Rows) -> None:
    content = io.BytesIO()
    np.save(content, rows)
    write_atomically(path, content.getvalue())


def open_shard(path: Path) -> Rows:
    rows: Rows = np.load(path, mmap_mode="r")
    return rows
