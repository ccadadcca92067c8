import importlib
import shutil
import subprocess
import sys

import numpy as np
import pytest
from tiny_model import TinyModel

from moyo import Game, MoyoError
from moyo.games.go import Evaluator, parse_point
from moyo_helpers.go.network.sessions import Network
from repository import ROOT


def game_with(net, file=None, **options):
    settings = {f"network.{name}": value for name, value in (options | {"file": str(net)}).items()}
    return Game(size=9, file=file, use={"evaluator": "network"}, options=settings)


def test_a_saved_evaluation_goes_stale_when_the_network_file_changes(tmp_path):
    net, saved, scores = tmp_path / "net.bin", tmp_path / "game.moyo", []
    for seed in (0, 0, 1):
        TinyModel(seed=seed).save(net)
        with game_with(net, saved) as game:
            scores.append(game[Evaluator].score)
    assert scores[0] == scores[1] != scores[2]


@pytest.mark.parametrize(
    ("option", "value"), [("symmetry", 8), ("provider", "x"), ("precision", 4)]
)
def test_a_bad_option_is_refused_by_name(option, value, tmp_path):
    net = TinyModel().save(tmp_path / "net.bin")
    with pytest.raises(MoyoError, match=option), game_with(net, **{option: value}) as game:
        game[Evaluator]


def test_an_engine_with_an_unusable_network_does_not_start(tmp_path):
    (junk := tmp_path / "junk.bin").write_text("junk")
    moyo = [sys.executable, "-c", "from moyo_apps.cli import main; main()"]
    run = subprocess.run([*moyo, "gtp", "--net", junk], input=b"name\n", capture_output=True)
    assert (run.returncode, run.stdout) == (2, b"") and b"not a KataGo model" in run.stderr


def test_forgetting_makes_the_network_answer_anew(tmp_path, monkeypatch):
    runs, run = [], Network.run
    monkeypatch.setattr(Network, "run", lambda *given: runs.append(1) or run(*given))
    with game_with(TinyModel().save(tmp_path / "net.bin"), precision="fp32") as game:
        game[Evaluator]
        game.engine.blackboard.forget()
        game[Evaluator]
    assert len(runs) == 2


def test_a_real_network_in_int8_extends_from_atari(data):
    with game_with(data / "go/nets/g170-b6c96.bin.gz") as game:
        game.play("E5", "E6", "E4", "D5", "C7", "F5", "G7", "D4", "C3", "F4")
        assert game[Evaluator].policy.argmax() == parse_point("E3")


def test_fp32_matches_katago(data, monkeypatch):
    katago = shutil.which("katago") or pytest.skip("KataGo is not installed")
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    accuracy = importlib.import_module("go_network_accuracy")
    boards = accuracy.real_boards(20, data)
    differences = accuracy.differences_from_katago(
        katago, data / "go/nets/g170-b6c96.bin.gz", boards
    )
    assert differences.shape == (20, 4)
    assert np.max(differences) < 1e-3
