import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser.chromium import launch
from tests.support.browser.pages import new_context
from tests.support.serving import serving

expect.set_options(timeout=20_000)


# Not for the whole session: Playwright keeps an event loop running, which other tests must not find.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture
def port(services):
    with serving(services) as port:
        yield port


@pytest.fixture
def visitor(browser, port):
    """Makes a small phone's page, in a browser profile of its own. A script error fails the test."""
    contexts, faults = [], []

    def new_page(**options):
        contexts.append(context := new_context(browser, port, **options))
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def api(port):
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client:
        yield client
