import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("moyo", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("moyo")


@pytest.fixture(scope="session")
def data():
    """The folder of public suites, games and networks."""
    folder = Path(os.environ.get("MOYO_DATA", Path(__file__).parents[2] / "shared"))
    if not (folder / "go").is_dir():
        pytest.skip("the public test data is missing; set MOYO_DATA")
    return folder


@pytest.fixture(scope="session")
def gnugo():
    """The path of GNU Go."""
    found = shutil.which("gnugo") or shutil.which("gnugo", path="/usr/games")
    return found or pytest.skip("GNU Go is not installed")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep games and faults out of the user's own folder."""
    monkeypatch.setenv("MOYO_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
