import pytest

from moyo_helpers.go.network import store


@pytest.fixture(autouse=True)
def network_cache(tmp_path, monkeypatch):
    """An empty cache of converted networks. Kernels keep their own, warm, cache."""
    monkeypatch.setattr(store, "cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache" / "networks"
