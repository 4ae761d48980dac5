from random import Random

import pytest

from gamenight.store.database import Database
from tests.support.serving import client_of, services_in


@pytest.fixture
def elsewhere(tmp_path):
    """Another family's installation."""
    with client_of(services_in(Database(tmp_path / "other"), Random(2))) as client:
        yield client
