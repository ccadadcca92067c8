"""Pattern tables on disk."""

import functools
import zlib
from pathlib import Path
from typing import Any

from moyo.arrays import Arrays, read_arrays
from moyo.errors import MoyoError
from moyo.games.evaluation import Evaluation
from moyo.kernels.structs import allocate_large, dtype_of
from moyo_helpers.othello.patterns.tables import Tables, evaluate

SHIPPED = Path(__file__).with_name("patterns.npz")
_WHAT = "a file from `moyo train patterns`"


def tables_of(arrays: Arrays) -> Tables:
    tables: Any = allocate_large(Tables)
    for name, array in arrays.items():
        tables[name] = array
    return tables  # type: ignore[no-any-return]


def shipped_tables() -> Tables:
    tables: Tables = evaluation_in(SHIPPED).weights
    return tables


def evaluation_in(path: Path) -> Evaluation:
    try:
        return _read(path, path.stat().st_mtime_ns)
    except OSError as error:
        raise MoyoError(f"cannot read {path}: {error.strerror}") from error


@functools.lru_cache(maxsize=4)
def _read(path: Path, version: int) -> Evaluation:
    layout = dtype_of(Tables)
    arrays = read_arrays(path, _WHAT, most_bytes=2 * layout.itemsize)
    wanted = {name: (layout[name].base, layout[name].shape) for name in layout.names or ()}
    if {name: (array.dtype, array.shape) for name, array in arrays.items()} != wanted:
        raise MoyoError(f"{path} is not {_WHAT}: its tables have other names or shapes")
    tables: Any = tables_of(arrays)
    return Evaluation(evaluate, tables, name=f"patterns {zlib.crc32(tables.tobytes()):08x}")
