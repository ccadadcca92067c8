"""Write small random KataGo model files, each with a slow, obvious twin for its answers."""

import gzip

import numpy as np

ACTIVATIONS = {
    "IDENTITY": lambda x: x,
    "RELU": lambda x: np.maximum(x, 0),
    "MISH": lambda x: x * np.tanh(np.logaddexp(0, x)),
    "SILU": lambda x: x / (1 + np.exp(-x)),
}
ALL_BLOCKS = ("ordinary_block", "gpool_block", "nested_bottleneck_block")


def chain(*layers):
    def apply(x):
        for layer in layers:
            x = layer(x)
        return x

    return apply


def pool(x, for_value=False):
    mean, size = x.mean(axis=(0, 1)), (np.sqrt(x.shape[0] * x.shape[1]) - 14) / 10
    third = mean * (size**2 - 0.1) if for_value else x.max(axis=(0, 1))
    return np.concatenate([mean, mean * size, third])


class TinyModel:
    """Each method writes a layer and returns it as a function of [rows, columns, channels]."""

    def __init__(
        self, version=8, activation="RELU", blocks=ALL_BLOCKS, width=8, text=False, seed=0, meta=0
    ):
        self.version, self.text, self.content = version, text, b""
        self.kind = activation if version >= 11 else "RELU"
        self.random = np.random.default_rng(seed)
        self.words("tiny", version, 22, 19)
        self.units = (21, 22, 23) if version >= 13 else (20, 20, 20)  # mean, deviation, lead
        if version >= 13:
            self.words(20.0, *self.units, 40.0, 0.25, 30.0)
        if version >= 15:
            self.words(meta, *[0] * 7)
        self.words("trunk", len(blocks), *[width] * 5, *([0] * 6 if version >= 15 else []))
        self.first, self.globals = self.conv(22, width, 5), self.dense(19, width)
        self.trunk = chain(*[self.block(kind, width) for kind in blocks], self.norm(width))

        self.words("policy")
        policies = 2 if version >= 12 else 1
        self.p1, self.pooled = self.conv(width, 4, 1), self.pooling(width, 1)
        self.p_bias, self.p2 = self.dense(12, 4), chain(self.norm(4), self.conv(4, policies, 1))
        hidden = [self.dense(12, 4), self.bias(4), self.activation()] if version >= 15 else []
        self.passing = chain(*hidden, self.dense(4 if hidden else 12, policies))

        self.words("value")
        scores = 6 if version >= 9 else 4
        self.v1 = chain(self.conv(width, 4, 1), self.norm(4))
        self.v2 = chain(self.dense(12, 5), self.bias(5), self.activation())
        self.value = chain(self.dense(5, 3), self.bias(3))
        self.score = chain(self.dense(5, scores), self.bias(scores))
        self.owner = self.conv(4, 1, 1)

    def save(self, path):
        path.write_bytes(gzip.compress(self.content, 1) if path.suffix == ".gz" else self.content)
        return path

    def answers(self, spatial, global_features):
        x = self.trunk(self.first(spatial.transpose(1, 2, 0)) + self.globals(global_features))
        pooled, y = self.pooled(x), self.v1(x)
        points = self.p2(self.p1(x) + self.p_bias(pooled))[..., 0]
        hidden = self.v2(pool(y, for_value=True))
        mean, deviation, lead = self.score(hidden)[:3]
        score = np.multiply([mean, np.logaddexp(0, deviation), lead], self.units)[[2, 0, 1]]
        policy = np.append(points, self.passing(pooled)[0])
        return policy, self.value(hidden), score, np.tanh(self.owner(y)[..., 0])

    def words(self, *words):
        self.content += "".join(f"{word}\n" for word in words).encode()

    def floats(self, *shape, mean=0.0, spread=0.3):
        values = self.random.normal(mean, spread, shape).astype("<f4")
        if self.text:
            self.words(" ".join(map(str, values.ravel())))
        else:
            self.content += b"@BIN@" + values.tobytes() + b"\n"
        return values.astype(float)

    def conv(self, inputs, outputs, side=3):
        self.words("conv", side, side, inputs, outputs, 1, 1)
        weight = self.floats(side, side, inputs, outputs, spread=inputs**-0.5 / side)

        def apply(x):
            padded = np.pad(x, [(side // 2,) * 2] * 2 + [(0, 0)])
            taps = np.ndindex(side, side)
            return sum(padded[r:, c:][: x.shape[0], : x.shape[1]] @ weight[r, c] for r, c in taps)

        return apply

    def dense(self, inputs, outputs):
        self.words("dense", inputs, outputs)
        weight = self.floats(inputs, outputs, spread=inputs**-0.5)
        return lambda x: x @ weight

    def bias(self, channels):
        self.words("bias", channels)
        bias = self.floats(channels)
        return lambda x: x + bias

    def activation(self):
        self.words("activation", *([f"ACTIVATION_{self.kind}"] if self.version >= 11 else []))
        return ACTIVATIONS.get(self.kind)

    def norm(self, channels):
        has_scale = int(self.random.random() < 0.7)
        self.words("norm", channels, 0.001, has_scale, 1)
        mean, variance = self.floats(channels), self.floats(channels, mean=1, spread=0.1)
        scale = self.floats(channels, mean=0.7, spread=0.6) if has_scale else 1  # some negative
        bias, activation = self.floats(channels), self.activation()
        return lambda x: activation((x - mean) / np.sqrt(variance + 0.001) * scale + bias)

    def pooling(self, inputs, side):
        return chain(self.conv(inputs, 4, side), self.norm(4), pool)

    def block(self, kind, width):
        self.words(kind, "block")
        if kind == "nested_bottleneck_block":
            self.words(2)
            half = width // 2
            entry = self.norm(width), self.conv(width, half, 1)
            inner = self.block("gpool_block", half), self.block("ordinary_block", half)
            branch = chain(*entry, *inner, self.norm(half), self.conv(half, width, 1))
            return lambda x: x + branch(x)
        norm, conv = self.norm(width), self.conv(width, width)
        pooled = kind == "gpool_block"
        context = chain(self.pooling(width, 3), self.dense(12, width)) if pooled else lambda x: 0
        rest = chain(self.norm(width), self.conv(width, width))
        return lambda x: x + rest(conv(norm(x)) + context(norm(x)))


def random_features(count, height, width, seed=0):
    random = np.random.default_rng(seed)
    spatial = (random.random((count, 22, height, width)) < 0.2).astype(np.float32)
    return spatial, random.normal(0, 0.3, (count, 19)).astype(np.float32)
