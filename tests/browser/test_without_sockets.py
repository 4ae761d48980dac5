"""Phones whose WebSockets are refused, or never open."""

import pytest
from playwright.sync_api import expect

from gamenight.storage.database import Database
from tests.support.browser.pages import new_context
from tests.support.browser.playing import button, join, open_lobby, open_pad, play_to_the_end, save_rules
from tests.support.browser.scoring import bank, says, totals
from tests.support.serving import services_in, serving

REFUSED = """window.WebSocket = class extends WebSocket {
  constructor(url) { super(url.replace("/live", "/none")); }
}"""
HANGS = "window.WebSocket = class { static OPEN = 1; readyState = 0; close() { window.gaveUp = true; } }"


def without_sockets(page, how):
    page.add_init_script(how)
    return page


@pytest.mark.full
@pytest.mark.timeout(600)
def test_a_whole_game_with_a_shared_screen(visitor, database):
    save_rules(database, "bid", {"max_cards": 2})
    ann, ben = without_sockets(visitor(), REFUSED), without_sockets(visitor(), HANGS)
    join(ben, open_lobby(ann, "Bid", rules="Ours"), "Ben")
    tv = without_sockets(ann.context.new_page(), HANGS)
    tv.goto(f"{ann.url}/screen")
    button(ann, "Start").click()
    expect(ann.locator(".fan .card").first).to_be_visible()
    expect(tv.locator(".frame.playing")).to_be_visible()
    expect(tv.locator(".fan .card")).to_have_count(0)
    play_to_the_end([ann, ben])
    expect(tv.locator(".podium .winner").first).to_be_visible()


def test_a_page_does_not_wait_for_its_socket_to_time_out(visitor):
    ann = without_sockets(visitor(), HANGS)
    open_pad(ann, "farkle", ["Ann", "Ben"])
    ann.clock.install(time=0)
    ann.clock.pause_at(3_600)
    ann.reload()
    ann.clock.run_for(500)
    expect(ann.locator(".frame.playing")).to_be_visible()
    assert not ann.evaluate("window.gaveUp")


@pytest.mark.full
def test_a_poll_that_died_in_a_sleep_is_replaced_on_waking(visitor):
    ann, ben = visitor(), without_sockets(visitor(), REFUSED)
    open_pad(ann, "farkle", ["Ann", "Ben"])
    ben.add_init_script(
        """const real = fetch;
        window.fetch = (...request) => real(...request)
          .then((answer) => window.asleep ? new Promise(() => {}) : answer)"""
    )
    ben.goto(ann.url)
    totals(ben, 0, 0)
    ben.evaluate("window.asleep = true")
    bank(ann, 500, 600)
    totals(ben, 0, 0)
    ben.evaluate("asleep = false; document.dispatchEvent(new Event('visibilitychange'))")
    totals(ben, 500, 600)


@pytest.mark.full
def test_a_scorepad_outlasts_a_restart(browser, services, tmp_path):
    with serving(services) as port:
        context = new_context(browser, port)
        ann, ben = without_sockets(context.new_page(), REFUSED), context.new_page()
        open_pad(ann, "farkle", ["Ann", "Ben"])
        bank(ann, 500)
        ben.goto(ann.url)
        totals(ben, 500, 0)
    says(ann, "Reconnecting…")
    with context, serving(services_in(Database(tmp_path / "data"), None), port=port):
        for page in (ann, ben):
            expect(page.locator(".status")).not_to_contain_text("Reconnecting…")
        bank(ben, 600)
        totals(ann, 500, 600)
