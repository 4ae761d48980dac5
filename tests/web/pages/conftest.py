from random import Random

import pytest
from fastapi.testclient import TestClient

from gamenight.store.database import Database
from gamenight.web.app import create_app
from gamenight.web.common.site import Site
from tests.support.serving import services_in


@pytest.fixture
def elsewhere(tmp_path):
    """Another family's installation."""
    with TestClient(create_app(services_in(Database(tmp_path / "other"), Random(2)), Site())) as client:
        yield client
