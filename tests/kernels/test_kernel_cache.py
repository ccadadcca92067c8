import os
import subprocess
import sys

CALLER = """
import numpy as np
from callee import step
from moyo import kernel

@kernel
def walk(depth):
    return 0 if depth == 0 else step(1) + walk(np.int16(depth - 1))

import logging
logging.basicConfig(level=logging.INFO)
print(walk(3))
"""
CALLEE = "from moyo import kernel\nSTRIDE = {}\n@kernel\ndef step(n):\n    return n * STRIDE\n"


def test_the_cache_is_used_until_a_callee_a_flag_or_the_file_changes(tmp_path):
    def run(**flags):
        environment = os.environ | {"MOYO_CACHE": str(tmp_path / "cache")} | flags
        command = [sys.executable, "-B", str(tmp_path / "caller.py")]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
        return int(done.stdout), "compiling walk" in done.stderr

    (tmp_path / "caller.py").write_text(CALLER)
    (tmp_path / "callee.py").write_text(CALLEE.format(2))
    assert run() == (6, True)
    assert run() == (6, False)
    (tmp_path / "callee.py").write_text(CALLEE.format(5))
    assert run() == (15, True)
    assert run(NUMBA_BOUNDSCHECK="0" if os.environ.get("NUMBA_BOUNDSCHECK") == "1" else "1") == (
        15,
        True,
    )
    for cached in (tmp_path / "cache" / "kernels").iterdir():
        cached.write_bytes(cached.read_bytes()[:-9])
    assert run() == (15, True)
    assert run(MOYO_CACHE=str(tmp_path / "caller.py" / "nowhere")) == (15, True)
