import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import onnx
import pytest

pytest.importorskip("torch")

import torch

from moyo.errors import MoyoError
from moyo_apps.train import learning, patterns
from moyo_apps.train.batches import Dataset, Pick
from moyo_apps.train.export import to_onnx
from moyo_apps.train.run import checkpoint_name, train_network
from moyo_apps.train.settings import Corpus, Schedule, Shape
from moyo_apps.train.shards import open_shard, planes_of
from moyo_apps.train.student import Student
from moyo_helpers.go.network.sessions import Network

SHAPE, SCHEDULE = Shape(3, 16), Schedule(steps=80, batch_points=361, learning_rate=0.02)
GAME = "(;SZ[19]KM[6.5];B[pd];W[dp];B[pp];W[dd];B[fq];W[cn])\n"
COMMAND = """
from moyo_apps.cli.train import app
from moyo_apps.train import learning
learning.CHECKPOINT_EVERY = 5
app()
"""


@pytest.fixture(scope="module")
def corpus(data, tmp_path_factory):
    games = tmp_path_factory.mktemp("games")
    (games / "pro-tiny.sgf").write_text(GAME * 3)
    (games / "amateur.sgf").write_text("never read")
    return Corpus(data / "go/nets/g170-b6c96.bin.gz", games, shards=2, shard_points=4000)


@pytest.fixture(scope="module")
def finished(corpus, tmp_path_factory):
    """The work folder of a run that was left alone, with short games to keep it quick."""
    work = tmp_path_factory.mktemp("work")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("moyo_apps.train.positions.LONGEST_GAME", 0.1)
        patch.setattr("moyo_apps.train.positions.LONGEST_ENDING", 5)
        train_network(corpus, SHAPE, SCHEDULE, work, work / "net.onnx")
    return work


def test_a_killed_run_resumes_to_the_very_same_network(corpus, finished):
    checkpoint = finished / checkpoint_name(corpus, SHAPE, SCHEDULE)
    checkpoint.unlink()
    options = corpus._asdict() | SHAPE._asdict() | SCHEDULE._asdict()
    options |= {"work": finished, "output": finished / "resumed.onnx"}
    words = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    with subprocess.Popen([sys.executable, "-c", COMMAND, "network", *words]) as process:
        while not checkpoint.exists() and process.poll() is None:
            time.sleep(0.005)
        process.kill()
    assert 0 < torch.load(checkpoint)["progress"][0] < SCHEDULE.steps

    errors = train_network(corpus, SHAPE, SCHEDULE, finished, finished / "resumed.onnx")
    assert (finished / "resumed.onnx").read_bytes() == (finished / "net.onnx").read_bytes()
    assert errors.keys() == {"9x9", "13x13", "19x19"}


def test_a_lost_shard_is_made_again_exactly(corpus, finished, monkeypatch):
    monkeypatch.setattr("moyo_apps.train.positions.LONGEST_GAME", 0.1)
    (shard,) = finished.glob("shards/*9x9.npy")
    before = np.load(shard)
    shard.unlink()
    train_network(corpus, SHAPE, SCHEDULE, finished, finished / "again.onnx")
    assert (np.load(shard) == before).all()


def test_the_student_moves_towards_the_teacher(corpus, finished):
    shards = Dataset(sorted(finished.glob("shards/*.npy")))
    learner = learning.Learner(SHAPE, shards, 0, torch.device("cpu"))
    before = learner.measure(shards, 4000)
    learner.restore(finished / checkpoint_name(corpus, SHAPE, SCHEDULE))
    after = learner.measure(shards, 4000)
    for name in ("policy KL", "ownership error"):
        assert after["9x9"][name] < 0.96 * before["9x9"][name]


@pytest.fixture
def student():
    torch.manual_seed(1)
    student = Student(SHAPE, hints=4).requires_grad_(False)
    student.patterns.normal_()
    return student


def inputs_of(work):
    shards = Dataset(list(work.glob("shards/*9x9.npy")))
    return shards.batch(Pick(shards.places[9, 9][-8:], 0), torch.device("cpu")).inputs


def test_the_onnx_file_gives_the_students_answers(finished, student):
    spatial, globals_, *rest = inputs_of(finished)
    model = to_onnx(student)
    onnx.checker.check_model(model)
    planes = spatial.permute(0, 3, 1, 2).contiguous().numpy()
    outputs = Network(model.SerializeToString()).run(planes, globals_.numpy())
    for output, answer in zip(outputs, student(spatial, globals_, *rest), strict=False):
        np.testing.assert_allclose(output, answer, atol=1e-3)


def test_turning_the_filters_is_turning_the_board(finished, student):
    spatial, globals_, _, _ = inputs_of(finished)

    def lead(planes, symmetry):
        planes = np.ascontiguousarray(planes)
        numbers = torch.from_numpy(patterns.numbers_of(planes))
        answers = student(torch.from_numpy(planes).float(), globals_, numbers, symmetry)
        return float(answers.score[-1, 0])

    planes = spatial.numpy().astype(np.uint8)
    views = [
        np.rot90(p, turns, (1, 2)) for p in (planes, planes.swapaxes(1, 2)) for turns in range(4)
    ]
    by_board = sorted(lead(view, 0) for view in views)
    assert len(set(by_board)) == 8
    assert sorted(lead(planes, symmetry) for symmetry in range(8)) == pytest.approx(
        by_board, abs=1e-3
    )


def test_shards_hold_both_colours_and_several_rules_and_komis(finished):
    rows = open_shard(next(finished.glob("shards/*9x9.npy")))
    assert planes_of(rows)[..., :3].any(axis=(0, 1, 2)).all()
    assert len(np.unique(rows["globals"][:, 5])) > 4
    assert len(np.unique(rows["globals"][:, 6:11], axis=0)) > 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": 1}, r"other settings \(seed\)"),
        ({"device": "abacus"}, "cannot use the device"),
        ({"provider": "abacus"}, "unknown onnxruntime provider"),
        ({"output": Path("net.txt")}, "must be an .onnx file"),
        ({"schedule": SCHEDULE._replace(steps=3)}, "80 steps already"),
        ({"schedule": SCHEDULE._replace(learning_rate=0)}, "above 0"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(corpus, finished, change, message):
    given = {"schedule": SCHEDULE, "work": finished, "output": finished / "refused.onnx"}
    with pytest.raises(MoyoError, match=message):
        train_network(corpus, SHAPE, **given | change)
    assert json.loads((finished / "labels.json").read_text())["seed"] == 0
    assert not (finished / "refused.onnx").exists()


def test_missing_games_and_a_bad_teacher_are_named(corpus, tmp_path):
    (tmp_path / "teacher.bin").write_text("not a model")
    for changed, message in [
        (corpus._replace(games=tmp_path), "no professional games"),
        (corpus._replace(teacher=tmp_path / "teacher.bin"), "as a teacher"),
        (corpus._replace(teacher=tmp_path / "absent.bin"), "absent.bin"),
    ]:
        with pytest.raises(MoyoError, match=message):
            train_network(changed, SHAPE, SCHEDULE, tmp_path / "work", tmp_path / "net.onnx")
    assert not (tmp_path / "work").exists()


def test_without_pytorch_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.delitem(sys.modules, "moyo_apps.train.run")
    with pytest.raises(MoyoError, match="pip install torch"):
        import moyo_apps.train.run  # noqa: F401
