import io
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest import mock

from moyo_apps.cli import main


class Ran(NamedTuple):
    code: int
    out: str
    err: str


class Screen(io.StringIO):
    encoding = "utf-8"


def moyo(*arguments, typed=""):
    """Run the command in this process, which spares each test the imports."""
    out, err = Screen(), Screen()
    argv = ["moyo", *map(str, arguments)]
    with (
        mock.patch("sys.argv", argv),
        mock.patch("sys.stdin", io.StringIO(typed)),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as ended:
            return Ran(ended.code or 0, out.getvalue(), err.getvalue())
    return Ran(0, out.getvalue(), err.getvalue())
