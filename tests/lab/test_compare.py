import json
import subprocess
import sys
from pathlib import Path

import pytest

from moyo import MoyoError, lab
from moyo.lab.comparison.asking import Asker
from moyo.lab.executor import Workers, discard

PLUGIN = Path(__file__).with_name("compare_plugin.py")
SUITE = """
boardsize 5
gogui-setup b A1 b C3 b E1 w A3 w E5
1 breath A3
#? [3]
2 breath A1
#? [2]
3 breath E1
#? [2]
4 breath C3
#? [4]
5 breath E5
6 breath B2
#? [0]
7 gasp A1
#? [0]
8 attack A1
#? [1]
"""


def compare(suite, *arguments, **more):
    more = {"lineup": "random", "plugins": [PLUGIN], "workers": 1, "progress": False} | more
    return lab.compare(suite, *arguments, **more)


@pytest.fixture(scope="module", autouse=True)
def one_worker():
    """Every entrant takes over the same process, since starting one is most of the cost."""
    with Workers(1) as pool, pytest.MonkeyPatch.context() as patch:
        patch.setattr(pool, "close", lambda: pool.call(discard, Asker))
        patch.setattr("moyo.lab.comparison.trial.Workers", lambda *_: pool)
        yield


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    (path := tmp_path_factory.mktemp("suite") / "s.tst").write_text(SUITE)
    return path


@pytest.fixture(scope="module")
def rivals(suite):
    entrants = ["exact", "guess,always=3,megabytes=80"]
    return compare(suite, "breath", entrants, options={"groundwork.pause": 0.1})


def test_rivals_are_scored_and_paired_on_the_same_cases(rivals):
    exact, guess = rivals.rows
    assert (exact.solved, guess.solved, exact.scored) == (4, 1, 5)
    assert guess.against(exact) == (0, 3, pytest.approx(0.25))
    assert "not clearly different from exact: 0 gained, 3 lost, p = 0.25" in str(rivals)


def test_what_cannot_be_asked_or_answered_is_counted_in_view(rivals):
    assert {name: reason.partition(":")[0] for name, reason in rivals.skipped} == {
        "s.tst:8": "breath does not answer attack",
        "s.tst:6": "vertex must not be empty",
    }
    assert rivals["exact"].outcomes["s.tst:7"].status == "unanswered"
    assert "6 cases from s.tst, 2 skipped" in str(rivals)


def test_each_is_charged_its_own_time_nodes_and_memory(rivals):
    exact, guess = rivals.rows
    assert exact.seconds.value < 0.1 <= exact.dependency_seconds
    assert (exact.nodes, guess.nodes) == (7, None)
    assert exact.peak_memory < 70e6 < guess.peak_memory


def test_a_case_with_no_expected_answer_shows_disagreement(rivals):
    assert [case.name for case in rivals.disagreements] == ["s.tst:5"]
    assert "s.tst:5 breath E5: exact: 2; guess,always=3,megabytes=80: 3" in str(rivals)


def test_the_report_has_a_chart_and_a_board_for_each_failed_or_disputed_case(rivals, tmp_path):
    rivals.save_html(tmp_path / "r.html")
    html = (tmp_path / "r.html").read_text()
    assert (html.count('<svg class="chart"'), html.count('<svg class="board"')) == (1, 5)
    assert "moyo.lab.compare(suites=" in html
    assert "<td>4/5</td>" in rivals._repr_html_()


def test_a_segfault_an_endless_kernel_and_an_error_each_cost_one_case(suite, tmp_path):
    found = compare(suite, "breath", "fragile", time_limit=2, limit=5)
    statuses = [outcome.status for outcome in found["fragile"].outcomes.values()]
    assert statuses == ["solved", "crash", "timeout", "error", "answered"]
    found.save_html(tmp_path / "r.html")
    assert "&lt;script&gt;oh no" in (tmp_path / "r.html").read_text()
    assert "<script>" not in found._repr_html_()


def test_a_helpers_implementations_are_judged_through_its_user(suite):
    found = compare(suite, "bias", limit=4)
    assert [(row.name, row.solved) for row in found.rows] == [("fair", 4), ("generous", 0)]


def test_whole_results_are_compared_on_games_and_advice_on_problems(tmp_path):
    (tmp_path / "g.sgf").write_text("(;SZ[5];B[aa];W[bb];B[cc];W[cc])")
    found = compare(tmp_path, "groundwork", ["counted", "counted,most=2"])
    assert [case.name for case in found.disagreements] == ["g.sgf:1:3"]
    assert "move 4 (White) is illegal" in found.skipped[0].reason
    (tmp_path / "p.sgf").write_text("(;SZ[5]AB[aa]AW[bb];B[ae])(;SZ[5]AB[aa]AW[bb];B[cc])")
    assert repr(compare(tmp_path / "p.sgf", "breath", "exact").rows) == "[<exact: solved 1 of 2>]"


def test_the_command_gates_on_a_baseline(rivals, suite, tmp_path):
    rivals.save_baseline(baseline := tmp_path / "b.json")
    command = [sys.executable, "-c", "from moyo_apps.cli import main; main()", "compare", suite]
    command += ["--type", "breath", "--plugin", PLUGIN, "--with", "exact", "--baseline", baseline]
    command += ["--lineup", "random", "--json", "--use", "bias=generous", "--limit", "5"]
    assert not compare(suite, "breath", "exact", baseline=baseline).regressed
    worse = subprocess.run(command, capture_output=True)
    assert (worse.returncode, json.loads(worse.stdout)["implementations"][0]["solved"]) == (1, 0)
    assert json.loads(worse.stdout)["baseline"]["exact"] == {
        "newly_failing": ["s.tst:1", "s.tst:2", "s.tst:3", "s.tst:4"],
        "newly_passing": [],
        "changed": ["s.tst:5"],
        "not_run": ["s.tst:7"],
    }


def test_a_gate_that_could_not_fail_is_refused(rivals, suite, tmp_path):
    rivals.save_baseline(baseline := tmp_path / "b.json")
    with pytest.raises(MoyoError, match="none of these implementations"):
        compare(suite, "breath", "fragile", baseline=baseline)
    with pytest.raises(MoyoError, match="none of these cases"):
        compare("basics", "breath", "exact", baseline=baseline)
    with pytest.raises(MoyoError, match="is of the type breath"):
        compare(suite, "bias", baseline=baseline)
    baseline.write_text('{"solved": 3}')
    with pytest.raises(MoyoError, match="is not a baseline"):
        compare(suite, "breath", baseline=baseline)


@pytest.mark.parametrize(
    ("arguments", "more", "message"),
    [
        (("nowhere", "breath"), {}, "no file or folder nowhere; built in: basics"),
        (("basics", "breath", "nobody"), {}, "choose from: exact, fragile, guess"),
        (("basics", "breath", "guess,always=x"), {}, "bad option breath.always"),
        (("basics", "breath"), {"sample": 0}, "sample must be above 0"),
        (("basics", "breath"), {"through": "groundwork"}, "does not use breath"),
        (("basics", "move", "gtp:no-such-program"), {}, "gtp:no-such-program cannot run"),
    ],
)
def test_a_mistake_is_named(arguments, more, message):
    with pytest.raises(MoyoError, match=message):
        compare(*arguments, **more)


def test_gnu_go_scores_as_it_does_when_it_reads_the_files_itself(data, gnugo):
    found = compare(data / "go/regression", "tactics", f"gtp:{gnugo} --mode gtp", lineup="classic")
    statuses = [
        outcome["status"]
        for case in found.to_data()["cases"]
        for outcome in case["outcomes"].values()
        if case["question"].split()[0] in ("attack", "defend")
    ]
    assert (statuses.count("solved"), len(statuses)) == (123, 160)
    assert found.rows[0].scored + len(found.skipped) == 3230
