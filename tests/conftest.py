import os
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from gamenight.store.database import Database
from tests.support.clocks import clock_in_new_york
from tests.support.serving import client_of, services_in

os.environ["GAMENIGHT_NO_BROWSER"] = "1"
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def database(tmp_path):
    database = Database(tmp_path / "data")
    yield database
    database.close()


@pytest.fixture
def services(database):
    return services_in(database, Random(1))


@pytest.fixture
def client(services):
    with client_of(services) as client:
        yield client


@pytest.fixture
def wall_clock():
    with clock_in_new_york() as wall:
        yield wall
