import pytest

from gamenight.engine.bots import Cache


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    """Shared, so that each set of rules is solved once."""
    return Cache(tmp_path_factory.mktemp("solved"))


@pytest.fixture
def unsolved(tmp_path):
    return Cache(tmp_path / "solved", wait=False)
