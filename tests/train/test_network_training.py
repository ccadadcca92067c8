import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnx
import pytest

pytest.importorskip("torch")

import torch

from moyo.errors import MoyoError
from moyo_apps.train.go.network import exams, learning, patterns
from moyo_apps.train.go.network.export import to_onnx
from moyo_apps.train.go.network.games import load_scores
from moyo_apps.train.go.network.inheritance import read_student
from moyo_apps.train.go.network.labelling import Batch, Pool, Stream
from moyo_apps.train.go.network.losses import errors, loss
from moyo_apps.train.go.network.muon import Muon
from moyo_apps.train.go.network.run import checkpoint_name, train_network
from moyo_apps.train.go.network.settings import Corpus, Schedule, Shape
from moyo_apps.train.go.network.student import Answers, Student
from moyo_apps.train.go.network.syllabus import EXAMS
from moyo_apps.train.go.network.teacher import Teacher
from moyo_helpers.go.network.graph import build
from moyo_helpers.go.network.model_file import read_model
from moyo_helpers.go.network.onnx_file import narrowed, read_onnx
from moyo_helpers.go.network.runtime import BUNDLED, load_network
from moyo_helpers.go.network.sessions import Network
from moyo_helpers.go.network.surgery import find_layers

CPU = torch.device("cpu")
SHAPE = Shape(3, 16)
SCHEDULE = Schedule(steps=64, batch_points=361, learning_rate=0.05, reuse=4, pool_rounds=3)
GAME = "(;SZ[19]KM[6.5];B[pd];W[dp];B[pp];W[dd];B[fq];W[cn])\n"


@pytest.fixture(scope="module", autouse=True)
def small_samples():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(exams, "POINTS", 361)
        patch.setattr(exams, "ROUNDS", 3)
        patch.setattr("moyo_apps.train.go.network.teacher.HINT_SAMPLE", 2)
        yield


@pytest.fixture(scope="module")
def corpus(data, tmp_path_factory):
    games = tmp_path_factory.mktemp("games")
    (games / "pro-tiny.sgf").write_text(GAME * 3)
    (games / "amateur.sgf").write_text("never read")
    return Corpus(data / "go/nets/g170-b6c96.bin.gz", games)


@pytest.fixture(scope="module")
def finished(corpus, tmp_path_factory):
    """The work folder of a run that was left alone."""
    work = tmp_path_factory.mktemp("work")
    train_network(corpus, SHAPE, SCHEDULE, work, work / "net.onnx")
    return work


@pytest.fixture(scope="module")
def teacher(corpus):
    return Teacher(corpus.teacher, CPU)


@pytest.fixture(scope="module")
def fights(corpus, finished, teacher):
    """Some labelled positions on a rectangular board."""
    return fights_on(1, teacher, load_scores(corpus.games, 3, finished / "games.npz")[0])


def fights_on(threads, teacher, games):
    with ThreadPoolExecutor(threads) as workers, pytest.MonkeyPatch.context() as patch:
        patch.setattr("moyo_apps.train.go.network.labelling.JOB_POINTS", 300)
        (pool,) = Stream(teacher, games, [EXAMS["fights"]], 660, 4, [5], workers).pools
    return pool.everything()


def onnx_answers(network, batch):
    planes, globals_, _ = batch.inputs
    return network.run(planes.permute(0, 3, 1, 2).float().contiguous().numpy(), globals_.numpy())


def test_the_same_command_makes_the_same_network(corpus, finished, tmp_path):
    marks = train_network(corpus, SHAPE, SCHEDULE, tmp_path, tmp_path / "net.onnx")
    assert (tmp_path / "net.onnx").read_bytes() == (finished / "net.onnx").read_bytes()
    assert marks.keys() == {"9x9", "13x13", "19x19", "fights"}


def test_a_stopped_run_goes_on_from_its_checkpoint(corpus, tmp_path, monkeypatch):
    steps, rate_at = [], learning.learning_rate

    def stop_once(schedule, step):
        steps.append(step)
        if len(steps) == 10:
            raise KeyboardInterrupt
        return rate_at(schedule, step)

    monkeypatch.setattr(learning, "learning_rate", stop_once)
    monkeypatch.setattr(learning, "CHECKPOINT_SECONDS", 0)
    schedule = SCHEDULE._replace(steps=12, reuse=1, pool_rounds=1)
    with pytest.raises(KeyboardInterrupt):
        train_network(corpus, SHAPE, schedule, tmp_path, tmp_path / "net.onnx")
    train_network(corpus, SHAPE, schedule, tmp_path, tmp_path / "net.onnx")
    assert steps == [*range(10), *range(8, 12)]
    assert torch.load(tmp_path / checkpoint_name(SHAPE, schedule))["step"] == 12


def test_the_student_moves_towards_the_teacher(corpus, finished, teacher):
    games, _ = load_scores(corpus.games, 3, finished / "games.npz")
    with ThreadPoolExecutor(1) as workers:
        (pool,) = Stream(teacher, games, [EXAMS["19x19"]], 1444, 6, [5], workers).pools
    inputs, targets = pool.everything()
    learner = learning.Learner(Student(SHAPE, teacher.hints), 0, CPU)
    learner.student.requires_grad_(False)
    before = errors(learner.student(*inputs), targets)
    loss_before = loss(learner.student(*inputs), targets)
    learner.restore(finished / checkpoint_name(SHAPE, SCHEDULE))
    after = errors(learner.student(*inputs), targets)
    assert after["policy KL"] < 0.95 * before["policy KL"]
    assert loss(learner.student(*inputs), targets) < 0.95 * loss_before


def test_the_teacher_answers_as_it_does_in_play(corpus, fights, monkeypatch):
    monkeypatch.setattr(
        "moyo_apps.train.go.network.teacher.labelling_type", lambda device: torch.float32
    )
    exact = Teacher(corpus.teacher, CPU).label(*fights.inputs[:2])
    outputs = onnx_answers(load_network(corpus.teacher, precision="fp32"), fights)
    for output, label in zip(outputs, exact, strict=False):
        np.testing.assert_allclose(output, label, atol=2e-3)
    rounding = errors(fights.targets, exact)
    assert rounding["policy KL"] < 0.002
    assert rounding["lead error"] < 0.5


def test_the_positions_do_not_depend_on_the_threads(corpus, finished, teacher, fights):
    again = fights_on(3, teacher, load_scores(corpus.games, 3, finished / "games.npz")[0])
    assert all(map(torch.equal, again.inputs, fights.inputs))


def test_a_position_and_its_labels_are_turned_together(fights):
    planes = fights.inputs[0]
    own = planes[..., 1].float()
    policy = torch.cat([own.flatten(1), torch.full((len(own), 1), 7)], 1)
    pool = Pool(1)
    targets = Answers(policy, fights.targets.value, fights.targets.score, own, planes[..., 1:3])
    pool.add(Batch(fights.inputs, targets))
    (planes, _, numbers), turned = pool.sample(200)
    assert torch.equal(turned.ownership, planes[..., 1])
    assert torch.equal(turned.hints, planes[..., 1:3])
    assert torch.equal(turned.policy[:, :-1], turned.ownership.flatten(1))
    assert (turned.policy[:, -1] == 7).all()
    assert (numbers.numpy() == patterns.numbers_of(planes.numpy())).all()
    assert len(planes.unique(dim=0)) > 2 * len(own)


def test_batched_muon_steps_as_pytorchs_does():
    torch.manual_seed(0)
    ours = [torch.randn(shape, requires_grad=True) for shape in ((16, 40), (24, 16))]
    theirs = [weight.detach().clone().requires_grad_() for weight in ours]
    batched, plain = Muon(ours, 0.1), torch.optim.Muon(theirs, lr=0.5, weight_decay=0.1)
    for _ in range(3):
        for one, twin in zip(ours, theirs, strict=True):
            one.grad = torch.randn_like(one)
            twin.grad = one.grad.clone()
        batched.step(torch.tensor(0.5))
        plain.step()
    torch.testing.assert_close(ours, theirs, atol=0.03, rtol=0)


def test_the_onnx_file_gives_the_students_answers_and_can_run_in_int8(fights, tmp_path):
    torch.manual_seed(1)
    student = Student(Shape(3, 32), hints=4).requires_grad_(False)
    student.patterns.normal_()
    for weight in student.parameters():
        weight.copy_((weight + 0.01 * torch.randn_like(weight)).half())
    model = narrowed(to_onnx(student))
    onnx.checker.check_model(model)
    outputs = onnx_answers(Network(model.SerializeToString()), fights)
    for output, answer in zip(outputs, student(*fights.inputs), strict=False):
        np.testing.assert_allclose(output, answer, atol=1e-3, rtol=1e-4)
    onnx.save(model, tmp_path / "net.onnx")
    layers = find_layers(read_onnx(tmp_path / "net.onnx")).values()
    assert sum(layer.gains_from_int8 for layer in layers) == 7


def test_the_bundled_network_is_read_back_as_the_student_that_made_it():
    student = read_student(BUNDLED, hints=4)
    assert narrowed(to_onnx(student)).SerializeToString() == BUNDLED.read_bytes()


def test_a_run_can_start_from_an_earlier_student_but_from_no_other_network(corpus, finished):
    start, more = finished / "net.onnx", finished / "more.onnx"
    train_network(corpus, start, SCHEDULE._replace(steps=1, pool_rounds=1), finished, more)
    before, after = (read_student(file, 4).spatial.weight for file in (start, more))
    assert 0 < (after - before).abs().max() < 0.01 * before.abs().max()
    onnx.save(build(read_model(corpus.teacher)), more)
    with pytest.raises(MoyoError, match="not made by `moyo train network`"):
        read_student(more, 4)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": 1}, r"other settings \(seed\)"),
        ({"device": "abacus"}, "cannot use the device"),
        ({"output": Path("net.txt")}, "must be an .onnx file"),
        ({"schedule": SCHEDULE._replace(steps=3)}, "64 steps already"),
        ({"schedule": SCHEDULE._replace(learning_rate=0)}, "above 0"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(corpus, finished, change, message):
    given = {"schedule": SCHEDULE, "work": finished, "output": finished / "refused.onnx"}
    with pytest.raises(MoyoError, match=message):
        train_network(corpus, SHAPE, **given | change)
    assert json.loads((finished / "recipe.json").read_text())["seed"] == 0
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
    monkeypatch.delitem(sys.modules, "moyo_apps.train.go.network.run")
    with pytest.raises(MoyoError, match="pip install torch"):
        import moyo_apps.train.go.network.run  # noqa: F401
