import asyncio

import httpx
import pytest
from playwright.sync_api import expect

from gamenight.coach import routes as slow_pages
from gamenight.engine.bots import Cache
from tests.support.browser.checks import assert_accessible
from tests.support.browser.playing import button
from tests.support.long_games import long_record

pytestmark = pytest.mark.full


@pytest.mark.parametrize(
    ("path", "fault", "message", "heading"),
    [
        ("/t/{}/review", RuntimeError, "Something went wrong", "The coach’s review"),
        ("/strategy/farkle?rules=standard", TimeoutError, "took too long", "strategy card"),
    ],
)
def test_a_slow_failure_ends_on_a_message_and_is_tried_again_only_on_purpose(
    visitor, services, monkeypatch, port, path, fault, message, heading
):
    tries = []

    async def fail_the_first_time(job, limit):
        tries.append(job)
        await asyncio.sleep(0.5)
        if len(tries) == 1:
            raise fault
        return job()

    monkeypatch.setattr(slow_pages, "WAIT", 0.05)
    monkeypatch.setattr("gamenight.bots.pool.in_process", fail_the_first_time)
    monkeypatch.setattr(services.bot_pool, "cache", Cache(services.bot_pool.cache.folder, wait=False))
    imported = httpx.post(
        f"http://127.0.0.1:{port}/history/import/record", files={"file": long_record(20).model_dump_json()}
    )
    page, address = visitor(), path.format(imported.headers["location"].split("/")[-1])
    page.goto(address)
    expect(page.get_by_role("alert")).to_contain_text(message)
    assert_accessible(page)
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text(message)
    assert len(tries) == 1
    button(page, "Try again").click()
    expect(page.get_by_role("heading", name=heading)).to_be_visible()
    assert len(tries) == 2 and page.url.endswith(address)
