"""The `moyo` command. `app` lists the commands; most files hold one or a few, and `train` has the
trainers'.

`options` and `lab` have the options that commands share. `terminal` shows games, and plays them.
`process` sees to signals, garbage and the standard streams.
"""

import os
import sys

from moyo.errors import MoyoError
from moyo_apps.cli.process import interruptible, spare_the_collector, standard_streams

USER_MISTAKE = 2


def main() -> None:
    # Moyo's threads are its own; numpy's would only be started, at some cost, and never used.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    spare_the_collector()
    try:
        with standard_streams(), interruptible():
            from moyo_apps.cli.app import app

            app(prog_name="moyo")
    except BrokenPipeError:  # as after `| head`
        sys.exit(1)
    except (MoyoError, OSError) as error:
        print(f"moyo: {_in_words(error)}", file=sys.stderr)
        sys.exit(USER_MISTAKE)


def _in_words(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:  # without its number
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)
