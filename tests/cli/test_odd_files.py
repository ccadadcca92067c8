import errno
import os

import pytest

from commands import moyo

OTHELLO = ("--game", "othello", "--visits", 1)


@pytest.mark.parametrize(
    "words",
    [
        ("play", *OTHELLO, "--set", "opening.book=pipe"),
        ("play", *OTHELLO, "--plugin", "pipe"),
        ("play", *OTHELLO, "--file", "pipe"),
        ("match", "random", "random", *OTHELLO, "--html", "pipe"),
    ],
)
def test_a_pipe_is_neither_waited_for_nor_replaced(tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    os.mkfifo("pipe")
    ran = moyo(*words)
    assert ran.code == 2
    assert "pipe is a device or a pipe" in ran.err
    assert (tmp_path / "pipe").is_fifo()


@pytest.mark.parametrize("name", ["loop", "loop/inside"])
@pytest.mark.parametrize(
    "words", [("show",), ("play", *OTHELLO, "--file"), ("play", *OTHELLO, "--plugin")]
)
def test_a_loop_of_links_is_refused_anywhere_in_a_path(tmp_path, words, name):
    (tmp_path / "loop").symlink_to("loop")
    ran = moyo(*words, tmp_path / name)
    assert ran.code == 2
    assert os.strerror(errno.ELOOP) in ran.err


def test_a_report_that_could_not_be_written_is_refused_before_the_work(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)  # root may write anywhere
    ran = moyo("match", "random", "random", *OTHELLO, "--html", tmp_path / "new/report.html")
    assert (ran.code, ran.out) == (2, "")
    assert f"{tmp_path} is read-only" in ran.err
