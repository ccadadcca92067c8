"""Converted networks, kept in the cache folder under a key of all that they depend on."""

import contextlib
import hashlib
import logging
import platform
from pathlib import Path

from moyo.errors import StorageError
from moyo.folders import cache_folder, write_atomically
from moyo_helpers.go.network import sessions
from moyo_helpers.go.network.contract import MAX_FILE_BYTES, BadNetwork

CONVERTER = (
    *("calibration.npz", "calibration.py", "conversion.py", "graph.py"),
    *("model_file.py", "onnx_file.py", "quantize.py", "rounding.py", "surgery.py"),
)
CHECKSUM_BYTES = hashlib.sha256().digest_size
MAX_KEPT = 32

log = logging.getLogger("moyo")


def _fingerprint(path: Path) -> str:
    """A digest of a network's content, whatever its file is called."""
    if not path.is_file():
        raise BadNetwork("there is no such file")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise BadNetwork(f"it is too large (over {MAX_FILE_BYTES:,} bytes)")
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def key_of(path: Path, provider: str, precision: str) -> str:
    """What identifies the answers of this network, converted and run on this machine."""
    from llvmlite import binding

    processor = platform.machine(), binding.get_host_cpu_features().flatten()
    digest = hashlib.sha256(
        repr((_fingerprint(path), provider, precision, processor, sessions.VERSION)).encode()
    )
    for name in CONVERTER:
        digest.update(Path(__file__).with_name(name).read_bytes())
    return digest.hexdigest()[:32]


def fetch(key: str) -> bytes | None:
    """The model kept under this key, if it is there and whole."""
    path = _place(key)
    try:
        content = path.read_bytes()
    except OSError:
        return None
    model = content[CHECKSUM_BYTES:]
    if hashlib.sha256(model).digest() != content[:CHECKSUM_BYTES]:
        log.warning("%s is damaged, so the network is converted again", path)
        return None
    with contextlib.suppress(OSError):
        path.touch()
    return model


def keep(key: str, model: bytes) -> None:
    """Save a model, and drop those that have gone unused for longest."""
    path = _place(key)
    try:
        write_atomically(path, hashlib.sha256(model).digest() + model)
    except StorageError as error:
        log.warning("cannot keep the converted network, so each start converts it: %s", error)
    with contextlib.suppress(OSError):  # another process may be tidying too
        kept = sorted(path.parent.glob(f"*{path.suffix}"), key=lambda each: each.stat().st_mtime)
        for stale in kept[:-MAX_KEPT]:
            stale.unlink()


def _place(key: str) -> Path:
    return cache_folder() / "networks" / f"{key}.converted"
