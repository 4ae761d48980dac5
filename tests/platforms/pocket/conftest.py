import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.pocket import Phone, StaticHost

expect.set_options(timeout=60_000)


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def the_host(tmp_path_factory):
    """One for all, since an installation belongs to its port."""
    return StaticHost(tmp_path_factory.mktemp("host"))


@pytest.fixture
def host(the_host):
    """It is stopped."""
    yield the_host
    the_host.stop()
    the_host.reset()


@pytest.fixture(scope="package")
def installed_profile(playwright, the_host, tmp_path_factory):
    phone = Phone(playwright, tmp_path_factory.mktemp("installed"), the_host.start().url)
    try:
        phone.open()
    finally:
        phone.close()
        the_host.stop()
    assert phone.faults == []
    assert [url for url in phone.requests if not url.startswith(the_host.url.removesuffix("games/"))] == []
    assert [path for path in the_host.asked if not path.startswith("/games/")] == []
    the_host.asked.clear()
    return phone.profile


@pytest.fixture
def new_phone(playwright, host, tmp_path):
    phone = Phone(playwright, tmp_path / "profile", host.url)
    yield phone
    print(phone.describe())  # shown if the test fails
    phone.close()
    assert phone.faults == []


@pytest.fixture
def phone(installed_profile, new_phone):
    """It has the pocket edition, and no games."""
    shutil.copytree(installed_profile, new_phone.profile)
    return new_phone
