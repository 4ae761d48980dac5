"""What an iPhone does differently, acted out in Chromium."""

import pytest
from playwright.sync_api import expect

from gamenight.web.site import Site
from tests.support.api_clients import SHORT, ApiTable
from tests.support.browser.checks import assert_accessible
from tests.support.browser.chromium import HOST
from tests.support.browser.notch import OUTSIDE_THE_SAFE_AREA, turn_on_its_side
from tests.support.browser.playing import button, open_lobby, save_rules
from tests.support.plain_moves import plain_move
from tests.support.serving import DOOR, serving

pytestmark = pytest.mark.full

STANDALONE = "navigator.standalone = true"


@pytest.fixture
def site():
    return Site(door=DOOR)


@pytest.fixture
def port(services, site):
    with serving(services, site) as port:
        yield port


def is_large(page):
    expect(page.locator("html")).to_have_attribute("data-print", "large")


def wait_until_saved(page):
    page.wait_for_function("() => localStorage.length === 0")


def test_someone_who_scanned_is_themselves_by_the_bookmark_and_the_icon(visitor, site, port):
    site.lan_url, site.local_url = f"http://127.0.0.1:{port}", f"http://{HOST}:{port}"
    site.public_url = "https://games.test"  # or the QR code's address here would need no passphrase
    safari = visitor(base_url=site.lan_url, door=None)
    with safari.expect_response(lambda answer: "/same-phone/back" in answer.url):
        safari.goto(DOOR.with_key("/display"), wait_until="commit")
    safari.wait_for_function(
        "() => !document.cookie.includes('home%3D') && document.readyState === 'complete'"
    )
    safari.get_by_label("Large print").check()
    code = open_lobby(safari, "Bid", "Grandma")
    wait_until_saved(safari)

    safari.goto(f"{site.local_url}/t/{code}", wait_until="commit")
    expect(button(safari, "Start")).to_be_visible()
    assert safari.url == f"{site.local_url}/t/{code}"
    is_large(safari)

    # Adding an icon copies that address's cookies, once, and nothing else.
    icon = visitor(door=None)
    icon.add_init_script(STANDALONE)
    icon.context.add_cookies(safari.context.cookies(site.local_url))
    icon.goto("/play/farkle")
    expect(icon.get_by_label("Your name")).to_have_value("Grandma")
    is_large(icon)
    icon.goto(f"/t/{open_lobby(safari, 'Farkle', 'Grandma')}")
    expect(button(icon, "Start")).to_be_visible()


def test_a_phone_that_cannot_find_the_local_name_stays_where_it_is(visitor, site, port):
    site.lan_url, site.local_url = f"http://{HOST}:{port}", f"http://nowhere.test:{port}"
    page = visitor()
    with page.expect_event("requestfailed", lambda request: request.url.startswith(site.local_url)):
        page.goto("/")
    open_lobby(page, "Bid")


def test_choices_that_waited_on_the_phone_outlast_safaris_clearing(visitor):
    page = visitor()
    page.goto("/")
    page.evaluate("""localStorage.setItem("prefs", '{"large": true, "name": "Ann"}')""")
    page.reload()
    wait_until_saved(page)
    page.goto("/play/bid")
    expect(page.get_by_label("Your name")).to_have_value("Ann")
    is_large(page)


def test_a_home_screen_app_hands_downloads_and_printing_to_safari(visitor, database, api, port):
    save_rules(database, "bid", SHORT["bid"])
    table = ApiTable(api, "bid", rules=SHORT["bid"])
    while (turn := table.turn) is not None:
        table.move(turn, plain_move("bid", table.state(turn)["view"]))
    page = visitor()
    page.add_init_script(f"{STANDALONE}; print = () => {{}}")
    offer = page.get_by_role("link", name="Open in Safari")
    for path, name in [
        ("/history", "Export"),
        ("/history/game/1", "Download the record"),
        ("/rule-sets", "Export"),
        ("/book", "Save as a file"),
    ]:
        page.goto(path)
        link = page.get_by_role("link", name=name, include_hidden=True).first
        link.dispatch_event("click")
        expect(offer).to_have_attribute("href", f"x-safari-http://{HOST}:{port}{link.get_attribute('href')}")
        button(page, "Close").click()
    button(page, "Print").click()
    expect(offer).to_have_attribute("href", f"x-safari-{page.url}")
    page.goto("/history")
    page.get_by_role("link", name="Export").click()
    assert_accessible(page)


def test_nothing_lies_under_the_notch(visitor, api):
    page = visitor()
    turn_on_its_side(page)
    page.goto("/")
    assert page.evaluate(OUTSIDE_THE_SAFE_AREA) == []
    table = ApiTable(api, "hand-and-foot")
    page.context.add_cookies([{"name": "gamenight", "value": table.tokens[0], "url": page.url}])
    page.goto(f"/t/{table.code}")
    expect(page.locator(".sideways .fan .card").first).to_be_visible()
    assert page.evaluate(OUTSIDE_THE_SAFE_AREA) == []
    button(page, "Menu").click()
    assert page.evaluate(OUTSIDE_THE_SAFE_AREA) == []
