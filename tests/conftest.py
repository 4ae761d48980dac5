import os
import shutil
import socket
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from gamenight.alerts.push_services import BROWSERS_OWN
from gamenight.storage.database import Database
from tests.support.clocks import clock_in_new_york
from tests.support.serving import client_of, services_in

os.environ["GAMENIGHT_NO_BROWSER"] = "1"
# The only place where Tailscale is then looked for, so that no test can run a real one.
os.environ["GAMENIGHT_TAILSCALE"] = os.devnull
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_real_push_service(monkeypatch):
    """A test cannot even look up the name of one."""
    look_up = socket.getaddrinfo

    def refuse_push_services(host, *more, **options):
        if BROWSERS_OWN.has(f"https://{host}/"):
            pytest.fail(f"A test tried to reach {host}.")
        return look_up(host, *more, **options)

    monkeypatch.setattr(socket, "getaddrinfo", refuse_push_services)


@pytest.fixture(scope="session")
def empty_data_folder(tmp_path_factory):
    """Migrated once, for each test to copy."""
    folder = tmp_path_factory.mktemp("empty")
    Database(folder).close()
    return folder


@pytest.fixture
def database(empty_data_folder, tmp_path):
    database = Database(shutil.copytree(empty_data_folder, tmp_path / "data"))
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


@pytest.fixture
def elsewhere(empty_data_folder, tmp_path):
    """Another family's installation."""
    database = Database(shutil.copytree(empty_data_folder, tmp_path / "other"))
    with client_of(services_in(database, Random(2))) as client:
        yield client
