import logging
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnx
import pytest
from tiny_model import TinyModel, random_features

from moyo.errors import MoyoError
from moyo_helpers.go.network import conversion, graph, store
from moyo_helpers.go.network.calibration import load_positions, worst_error
from moyo_helpers.go.network.layers import Conv, Norm
from moyo_helpers.go.network.model_file import read_model
from moyo_helpers.go.network.runtime import load_network

POSITIONS = load_positions()
FITTED, UNSEEN = POSITIONS[:60], POSITIONS[60:80]


@pytest.fixture(autouse=True)
def fewer_positions(monkeypatch):
    monkeypatch.setattr(conversion, "load_positions", lambda: FITTED)


@pytest.fixture
def file(tmp_path):
    return TinyModel(width=32, blocks=["gpool_block"]).save(tmp_path / "net.bin")


def saved(model, path, **options):
    onnx.save(model, path, **options)
    return path


def error_of(path, precision):
    networks = load_network(path, precision="fp32"), load_network(path, precision=precision)
    exact, rough = ([network.run(*each) for each in UNSEEN] for network in networks)
    return worst_error(exact, rough, UNSEEN)


@pytest.mark.parametrize(("activation", "width"), [("RELU", 48), ("MISH", 48), ("IDENTITY", 30)])
@pytest.mark.parametrize("saturates", [False, True])
def test_int8_stays_close_to_fp32(activation, width, saturates, tmp_path, monkeypatch):
    if saturates:
        monkeypatch.setattr(conversion, "products_saturate", lambda: True)
    path = TinyModel(15, activation, width=width).save(tmp_path / "net.bin")
    error = error_of(path, "int8")
    assert 0 < error.policy < 0.005
    assert error.ownership < 0.03
    assert "7-bit" in load_network(path, precision="int8").description or not saturates


def test_only_the_layer_that_int8_would_spoil_stays_in_fp32(tmp_path):
    blocks = ["ordinary_block"] * 3
    network = read_model(TinyModel(width=32, blocks=blocks).save(tmp_path / "net.bin"))
    *others, last = network.blocks
    # The last convolution adds a huge constant and the norm after it takes that off again.
    huge = np.full(32, 300, np.float32)
    last = last._replace(conv2=Conv(last.conv2.weight, huge))
    norm = Norm(network.norm.scale, network.norm.bias - huge * network.norm.scale)
    model = graph.build(network._replace(blocks=(*others, last), norm=norm))
    path = saved(model, tmp_path / "net.onnx")
    assert error_of(path, "int8").ownership > conversion.LIMITS.ownership
    assert error_of(path, "auto").ownership < conversion.LIMITS.ownership
    assert "int8 for 6 of 7" in load_network(path).description


def test_tiny_boards_are_answered_in_fp32_by_default(file):
    default, exact = load_network(file), load_network(file, precision="fp32")
    for side, is_exact in [(6, True), (7, False)]:
        position = random_features(1, side, 9)
        assert (default.run(*position).policy == exact.run(*position).policy).all() == is_exact


def test_a_network_is_converted_once_and_again_when_its_content_changes(file, caplog):
    caplog.set_level(logging.INFO, "moyo")
    first, second = load_network(file), load_network(file)
    assert caplog.text.count("converting") == 1
    assert first.version == second.version
    TinyModel(seed=1).save(file)
    assert load_network(file).version != first.version
    assert caplog.text.count("converting") == 2


@pytest.mark.parametrize("damage", [lambda data: data[:-9] + bytes(8) + b"?", lambda data: b""])
def test_a_damaged_cache_file_is_rebuilt(damage, file, network_cache, caplog):
    load_network(file)
    (kept,) = network_cache.iterdir()
    whole = kept.read_bytes()
    kept.write_bytes(damage(whole))
    load_network(file)
    assert "damaged" in caplog.text
    assert kept.read_bytes() == whole


def test_two_conversions_at_once_leave_one_whole_file(file, network_cache):
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(load_network, [file, file])
    assert first.description == second.description
    assert [path.stem for path in network_cache.iterdir()] == [first.version]
    assert store.fetch(first.version)


def test_a_cache_that_cannot_be_written_is_reported_and_play_goes_on(file, network_cache, caplog):
    network_cache.parent.write_text("in the way")
    assert load_network(file).run(*UNSEEN[0]).value.shape == (1, 3)
    assert "cannot keep" in caplog.text


def test_weights_kept_beside_an_onnx_file_must_be_joined_to_it(file, tmp_path):
    path = saved(graph.build(read_model(file)), tmp_path / "NET.ONNX", save_as_external_data=True)
    with pytest.raises(MoyoError, match="weights in another file"):
        load_network(path)
    assert load_network(saved(onnx.load(path), tmp_path / "joined.onnx")).fits(9, 9)


def test_an_onnx_file_for_one_size_plays_on_that_size_alone(file, tmp_path):
    model = graph.build(read_model(file))
    for side in model.graph.input[0].type.tensor_type.shape.dim[2:]:
        side.dim_value = 9
    network = load_network(saved(model, tmp_path / "nine.onnx"), precision="int8")
    assert network.run(*random_features(3, 9, 9)).policy.shape == (3, 82)
    with pytest.raises(MoyoError, match="only on 9x9"):
        network.run(*random_features(1, 19, 19))


def test_an_onnx_file_with_other_outputs_is_told_what_is_expected(file, tmp_path):
    model = graph.build(read_model(file))
    del model.graph.output[1]
    with pytest.raises(MoyoError, match=r"must take spatial \[N, 22, H, W\].* value \[N, 3\]"):
        load_network(saved(model, tmp_path / "net.onnx"))


def test_a_policy_without_a_pass_is_refused(file, tmp_path):
    model = graph.build(read_model(file))
    (policy,) = (node for node in model.graph.node if node.output == ["policy"])
    del policy.input[1]
    with pytest.raises(MoyoError, match=r"gave policy \[1, 361\]"):
        load_network(saved(model, tmp_path / "net.onnx"))


def test_a_file_that_is_not_onnx_is_refused(file):
    with pytest.raises(MoyoError, match="not a readable ONNX file"):
        load_network(file.rename(file.with_suffix(".onnx")))


def test_an_unknown_provider_or_precision_lists_the_choices(file):
    with pytest.raises(MoyoError, match=r"provider 'abacus'.*CPUExecutionProvider"):
        load_network(file, provider="abacus")
    with pytest.raises(MoyoError, match="auto, fp32, int8"):
        load_network(file, precision="fp4")
