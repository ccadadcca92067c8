"""Read KataGo's model files: words, with the weights as more words or as binary runs."""

import gzip
import math
import re
import zlib
from codecs import BOM_UTF8
from pathlib import Path

import numpy as np

from moyo_helpers.go.network.contract import (
    GLOBAL_FEATURES,
    MAX_FILE_BYTES,
    SPATIAL_FEATURES,
    BadNetwork,
)
from moyo_helpers.go.network.layers import (
    Activation,
    Architecture,
    Block,
    Bottleneck,
    Conv,
    Dense,
    Floats,
    Norm,
    PolicyHead,
    Pooling,
    ValueHead,
)

VERSIONS = range(8, 16)
NAMES_ACTIVATIONS = 11  # the first version that does so
STATES_SCORE_UNITS = 13
HAS_OPTION_FIELDS = HAS_DEEPER_PASS = 15
OLD_SCORE_UNITS = (20.0, 20.0, 20.0)
MAX_BLOCKS = 1000
MAX_NESTING = 4
MAX_DILATION = 19
ACTIVATIONS: dict[str, Activation] = {
    "ACTIVATION_IDENTITY": "identity",
    "ACTIVATION_RELU": "relu",
    "ACTIVATION_MISH": "mish",
    "ACTIVATION_SILU": "silu",
}
HEADER = re.compile(rb"\s*\S{1,200}\s+(\d{1,4})\s+\d{1,4}\s+\d{1,4}\s")  # name, version, inputs
WORD = re.compile(rb"\s*(\S{1,200})")
BINARY_RUN = re.compile(rb"\s*@BIN@")
GZIP_MAGIC = b"\x1f\x8b"
CHUNK_BYTES = 1 << 24


def read_model(path: Path) -> Architecture:
    """The network in a `.bin` or `.txt` model file, gzipped or not."""
    try:
        return _Reader(_contents(path)).model()
    except EOFError:
        raise BadNetwork("the file is truncated") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise BadNetwork(f"it is damaged: {error}") from None


def _contents(path: Path) -> bytearray:
    contents = bytearray()
    with path.open("rb") as raw:
        stream = gzip.GzipFile(fileobj=raw) if raw.peek().startswith(GZIP_MAGIC) else raw
        while chunk := stream.read(CHUNK_BYTES):
            if not contents:
                _Reader(bytearray(chunk))  # so that the wrong kind of file is refused at once
            contents += chunk
            if len(contents) > MAX_FILE_BYTES:
                raise BadNetwork(f"it is too large (over {MAX_FILE_BYTES:,} bytes unpacked)")
    return contents


class _Reader:
    """A cursor in a model file. Each layer is told how many channels it must take and give."""

    def __init__(self, data: bytearray) -> None:
        self.data = data
        self.at = len(BOM_UTF8) if data.startswith(BOM_UTF8) else 0
        self.blocks_read = 0
        header = HEADER.match(data, self.at)
        if header is None:
            raise BadNetwork("it is not a KataGo model file (and an ONNX file must end in .onnx)")
        self.version = int(header[1])
        if self.version not in VERSIONS:
            raise BadNetwork(
                f"it is a version {self.version} KataGo model; Moyo reads the convolutional "
                f"networks of versions {VERSIONS[0]} to {VERSIONS[-1]}, and no transformers"
            )

    def word(self) -> str:
        found = WORD.match(self.data, self.at)
        if found is None:
            raise EOFError
        self.at = found.end()
        return found[1].decode("ascii", "replace")

    def integers(self, count: int) -> list[int]:
        words = [self.word() for _ in range(count)]
        if not all(word.isdigit() for word in words):
            raise BadNetwork(f"it is damaged: expected whole numbers before byte {self.at}")
        return [int(word) for word in words]

    def floats(self, *shape: int) -> Floats:
        count = math.prod(shape)
        if count > len(self.data) - self.at:
            raise EOFError
        if run := BINARY_RUN.match(self.data, self.at):
            self.at = run.end() + count * np.float32().itemsize
            if self.at > len(self.data):
                raise EOFError
            values = np.frombuffer(self.data[run.end() : self.at], "<f4")
        else:
            try:
                values = np.fromiter((float(self.word()) for _ in range(count)), np.float32)
            except ValueError:
                raise BadNetwork(f"it is damaged: expected a number at byte {self.at}") from None
        if not np.isfinite(values).all():
            raise BadNetwork(f"it is damaged: a weight before byte {self.at} is not finite")
        return values.reshape(shape)

    def check_channels(self, name: str, found: int, expected: int | None) -> None:
        if found == 0 or expected not in (None, found):
            raise BadNetwork(f"layer {name!r} has {found} channels, not {expected or 'some'}")

    def conv(self, takes: int, gives: int | None = None) -> Conv:
        name = self.word()
        rows, columns, inputs, outputs, down, across = self.integers(6)
        self.check_channels(name, inputs, takes)
        self.check_channels(name, outputs, gives)
        if rows * columns % 2 == 0 or not 0 < down * across <= MAX_DILATION**2:
            raise BadNetwork(f"layer {name!r} has an impossible filter shape")
        weight = self.floats(rows, columns, inputs, outputs).transpose(3, 2, 0, 1)
        return Conv(weight, dilation=(down, across))

    def activation(self) -> Activation:
        self.word()
        kind = self.word() if self.version >= NAMES_ACTIVATIONS else "ACTIVATION_RELU"
        if kind not in ACTIVATIONS:
            raise BadNetwork(f"its activation {kind!r} is not supported")
        return ACTIVATIONS[kind]

    def norm(self, channels: int) -> Norm:
        name = self.word()
        self.check_channels(name, self.integers(1)[0], channels)
        epsilon = self.floats(1)
        has_scale, has_bias = self.integers(2)
        mean, variance = self.floats(channels), self.floats(channels) + epsilon
        if (variance <= 0).any():
            raise BadNetwork(f"layer {name!r} has a variance that is not positive")
        scale = (self.floats(channels) if has_scale else 1) / np.sqrt(variance)
        bias = (self.floats(channels) if has_bias else 0) - scale * mean
        return Norm(scale, bias, self.activation())

    def dense(self, takes: int, gives: int | None = None) -> Dense:
        name = self.word()
        inputs, outputs = self.integers(2)
        self.check_channels(name, inputs, takes)
        self.check_channels(name, outputs, gives)
        return Dense(self.floats(inputs, outputs))

    def dense_with_bias(self, takes: int, gives: int | None = None) -> Dense:
        weight = self.dense(takes, gives).weight
        self.check_channels(self.word(), self.integers(1)[0], weight.shape[1])
        return Dense(weight, self.floats(weight.shape[1]))

    def hidden(self, takes: int) -> Dense:
        return self.dense_with_bias(takes)._replace(activation=self.activation())

    def pooling(self, takes: int, gives: int) -> Pooling:
        conv = self.conv(takes)
        return Pooling(conv, self.norm(len(conv.weight)), self.dense(3 * len(conv.weight), gives))

    def blocks(self, count: int, channels: int, depth: int = 0) -> tuple[Block | Bottleneck, ...]:
        self.blocks_read += count
        if self.blocks_read > MAX_BLOCKS or depth > MAX_NESTING:
            raise BadNetwork(f"it has over {MAX_BLOCKS} blocks, or nests over {MAX_NESTING} deep")
        return tuple(self.block(channels, depth) for _ in range(count))

    def block(self, channels: int, depth: int) -> Block | Bottleneck:
        kind, _name = self.word(), self.word()
        if kind.startswith("transformer"):
            raise BadNetwork("it is a transformer; Moyo reads only convolutional networks")
        if kind not in ("ordinary_block", "gpool_block", "nested_bottleneck_block"):
            raise BadNetwork(f"its block kind {kind!r} is not supported")
        nested = self.integers(1)[0] if kind == "nested_bottleneck_block" else None
        norm1, conv1 = self.norm(channels), self.conv(channels)
        middle = len(conv1.weight)
        if nested is not None:
            inner = self.blocks(nested, middle, depth + 1)
            return Bottleneck(norm1, conv1, inner, self.norm(middle), self.conv(middle, channels))
        pooling = self.pooling(channels, middle) if kind == "gpool_block" else None
        return Block(norm1, conv1, self.norm(middle), self.conv(middle, channels), pooling)

    def policy_head(self, channels: int) -> PolicyHead:
        """Keeps the first policy; from version 12 on an optimistic one follows it."""
        self.word()
        conv1 = self.conv(channels)
        middle = len(conv1.weight)
        pooling, norm, conv2 = self.pooling(channels, middle), self.norm(middle), self.conv(middle)
        pooled = len(pooling.dense.weight)
        hidden = [self.hidden(pooled)] if self.version >= HAS_DEEPER_PASS else []
        last = self.dense(hidden[0].weight.shape[1] if hidden else pooled, len(conv2.weight))
        conv2 = conv2._replace(weight=conv2.weight[:1])
        return PolicyHead(conv1, pooling, norm, conv2, (*hidden, Dense(last.weight[:, :1])))

    def value_head(self, channels: int, score_units: tuple[float, float, float]) -> ValueHead:
        self.word()
        conv = self.conv(channels)
        middle = len(conv.weight)
        norm, hidden = self.norm(middle), self.hidden(3 * middle)
        width = hidden.weight.shape[1]
        value = self.dense_with_bias(width, 3)
        scores = self.dense_with_bias(width, 4 if self.version == VERSIONS[0] else 6)
        assert scores.bias is not None
        order = [2, 0, 1]  # the file has mean, deviation, lead
        score = Dense(scores.weight[:, order], scores.bias[order])
        return ValueHead(conv, norm, hidden, value, score, self.conv(middle, 1), score_units)

    def model(self) -> Architecture:
        self.word()
        _version, spatial_features, global_features = self.integers(3)
        self.check_channels("spatial input", spatial_features, SPATIAL_FEATURES)
        self.check_channels("global input", global_features, GLOBAL_FEATURES)
        score_units = OLD_SCORE_UNITS
        if self.version >= STATES_SCORE_UNITS:
            _, mean, deviation, lead, *_ = self.floats(7).tolist()
            score_units = (lead, mean, deviation)
        if self.version >= HAS_OPTION_FIELDS:
            metadata, *options = self.integers(8)
            if metadata:
                raise BadNetwork("it is a human-SL network, which needs the players' metadata")
            if any(options):
                raise BadNetwork("it asks for a variant of the input features that Moyo lacks")
        self.word()
        count, channels, *_ = self.integers(6)
        if self.version >= HAS_OPTION_FIELDS and any(self.integers(6)):
            raise BadNetwork("its trunk ends in an RMS norm, as transformers do, not a batch norm")
        return Architecture(
            self.conv(SPATIAL_FEATURES, channels),
            self.dense(GLOBAL_FEATURES, channels),
            self.blocks(count, channels),
            self.norm(channels),
            self.policy_head(channels),
            self.value_head(channels, score_units),
        )
