import json

from commands import moyo
from moyo_helpers.go.network.runtime import BUNDLED as NETWORK
from moyo_helpers.go.territory.weights import BUNDLED


def train(folder):
    command = ["train", "safety", "--teacher", NETWORK, "--games", folder, "--games-per-file", 12]
    return moyo(*command, "--output", folder / "weights.json")


def test_a_few_games_teach_that_a_base_helps_and_that_the_first_line_does_not(data, tmp_path):
    (tmp_path / "pro-9x9.sgf.xz").symlink_to(data / "go/games/pro-9x9.sgf.xz")
    assert train(tmp_path).code == 0
    learned, shipped = (json.loads(p.read_bytes()) for p in (tmp_path / "weights.json", BUNDLED))
    assert {t: list(learned[t]) for t in learned} == {t: list(shipped[t]) for t in shipped}
    assert learned["strength"]["base"] > 0 > learned["strength"]["captured"]
    assert learned["defence"]["first line"] < 0


def test_games_with_no_fights_are_refused(tmp_path):
    (tmp_path / "pro-short.sgf").write_text("(;SZ[9];B[ee];W[eg])\n" * 3)
    refused = train(tmp_path)
    assert refused.code != 0 and "too few weak groups" in refused.err
    assert not (tmp_path / "weights.json").exists()
