import gzip

import numpy as np
import pytest
from tiny_model import TinyModel, random_features

from moyo.errors import MoyoError
from moyo_helpers.go.network import model_file
from moyo_helpers.go.network.runtime import load_network


def assert_matches(model, path):
    network = load_network(path, precision="fp32")
    for height, width in [(19, 19), (5, 8), (2, 2)]:
        spatial, global_features = random_features(2, height, width)
        found = network.run(spatial, global_features)
        for output, expected in zip(
            found, model.answers(spatial[1], global_features[1]), strict=True
        ):
            np.testing.assert_allclose(output[1], expected, atol=2e-4)


@pytest.mark.parametrize("version", range(8, 16))
def test_every_version_gives_the_answers_of_its_slow_twin(version, tmp_path):
    model = TinyModel(version, "MISH", seed=version)
    assert_matches(model, model.save(tmp_path / "net.bin.gz"))


@pytest.mark.parametrize("activation", ["IDENTITY", "RELU", "SILU"])
def test_every_activation_is_computed(activation, tmp_path):
    model = TinyModel(15, activation)
    assert_matches(model, model.save(tmp_path / "net.bin"))


@pytest.mark.parametrize("name", ["net.txt", "net.txt.gz", "NET (1)"])
@pytest.mark.parametrize(("start", "line_end"), [(b"", b"\n"), (b"\xef\xbb\xbf\r\n", b"\r\n")])
def test_text_files_are_read_however_they_were_saved(name, start, line_end, tmp_path):
    model = TinyModel(text=True)
    model.content = start + model.content.replace(b"\n", line_end)
    assert_matches(model, model.save(tmp_path / name))


GOOD = TinyModel(15).content
REFUSED = {
    "version 7": TinyModel(7).content,
    "version 16": TinyModel(16).content,
    "is a transformer": TinyModel(15, blocks=["transformer_attention_block"]).content,
    "human-SL": TinyModel(15, meta=1).content,
    "ACTIVATION_GELU": TinyModel(15, "GELU").content,
    "dilated_block": TinyModel(blocks=["dilated_block"]).content,
    "is truncated": GOOD[: len(GOOD) // 2],
    "file is truncated": gzip.compress(GOOD)[:-100],
    "damaged: CRC": gzip.compress(GOOD)[:-8] + bytes(8),
    "not finite": GOOD.replace(b"0.001", b"nan", 1),
    "9 channels, not 8": GOOD.replace(b"norm\n8", b"norm\n9", 1),
    "over 1000 blocks": GOOD.replace(b"trunk\n3", b"trunk\n99999999", 1),
    "not a KataGo model": b"(;GM[1]SZ[19];B[dd])",
    "is not a KataGo model": b"",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_other_files_are_refused_by_name(cause, tmp_path):
    path = tmp_path / "net.bin.gz"
    path.write_bytes(REFUSED[cause])
    with pytest.raises(MoyoError, match=f"net.bin.gz: .*{cause}"):
        load_network(path)


def test_a_file_that_unpacks_to_too_much_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(model_file, "MAX_FILE_BYTES", len(GOOD) - 1)
    with pytest.raises(MoyoError, match="too large"):
        load_network(TinyModel(15).save(tmp_path / "net.bin.gz"))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(MoyoError, match=r"gone\.bin\.gz: there is no such file"):
        load_network(tmp_path / "gone.bin.gz")
