"""Named arrays in .npz files, such as learned weights."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from moyo.errors import MoyoError
from moyo.folders import write_atomically

Arrays = dict[str, NDArray[Any]]
MOST_BYTES = 256 * 2**20  # of a file, decompressed


def write_arrays(path: Path, arrays: Mapping[str, Any], *, compress: bool = True) -> None:
    packed = io.BytesIO()
    (np.savez_compressed if compress else np.savez)(packed, allow_pickle=False, **arrays)
    write_atomically(path, packed.getvalue())


def read_arrays(path: Path, what: str, most_bytes: int = MOST_BYTES) -> Arrays:
    """`what` is what the file should be, for the message if it is not."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > most_bytes:
                raise ValueError("it is too large")
        with np.load(path) as saved:
            return {name: np.asarray(array) for name, array in saved.items()}
    except OSError as error:
        raise MoyoError(f"cannot read {path}: {error.strerror or error}") from error
    except Exception as error:  # zipfile, its decompressors and numpy share no narrower class
        raise MoyoError(f"{path} is not {what}: {error}") from error
