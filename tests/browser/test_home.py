"""The home page in a browser."""

import pytest
from playwright.sync_api import expect

from tests.support.api_clients import ApiTable, Pad
from tests.support.browser.checks import assert_accessible
from tests.support.browser.playing import button, from_menu
from tests.support.browser.tv import TV
from tests.support.serving import DOOR

WAKE = "document.dispatchEvent(new Event('visibilitychange'))"


def seated(visitor, table, seat):
    page = visitor()
    page.goto("/display")
    page.context.add_cookies([{"name": "gamenight", "value": table.tokens[seat], "url": page.url}])
    # Time stands still, so that only coming back can refresh the page.
    page.clock.install(time=0)
    page.clock.pause_at(1)
    page.goto("/")
    return page


@pytest.mark.full
@pytest.mark.parametrize("large", ["false", "true"])
def test_the_code_box_comes_back_after_a_wrong_code(visitor, api, large):
    pads, page = [Pad(api, "farkle", 8) for _ in range(5)], visitor()
    page.add_init_script(f"localStorage.setItem('prefs', JSON.stringify({{ large: {large} }}))")
    page.goto("/")
    box, join = page.get_by_label("Have a table’s code?"), page.get_by_role("button", name="Join")
    expect(page.get_by_alt_text("A QR code")).to_be_hidden()
    box.fill("aeio")
    join.click()
    expect(page.get_by_role("alert")).to_contain_text("There is no table with the code “AEIO”")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(box).to_have_value("aeio")
    expect(box).to_be_focused()
    assert_accessible(page)
    box.fill(f"Come and play Farkle! http://192.168.1.5:8000/t/{pads[0].code}")
    join.click()
    expect(page).to_have_url(f"/t/{pads[0].code}")


@pytest.mark.full
def test_a_large_screen_shows_the_way_in_for_phones(visitor, port, api):
    table = ApiTable(api, "hand-and-foot", [None] * 4)
    page = seated(visitor, table, table.turn)
    page.clock.resume()
    page.set_viewport_size({"width": 1366, "height": 768})
    expect(page.get_by_alt_text("A QR code")).to_be_in_viewport(ratio=1)
    assert page.get_by_alt_text("A QR code").evaluate("(image) => image.decode().then(() => true)")
    expect(page.locator(".address").first).to_contain_text(f":{port}")
    assert_accessible(page)


@pytest.mark.full
def test_people_have_the_emblems_that_they_have_at_the_table(visitor, api):
    table = ApiTable(api, "bid")
    page = seated(visitor, table, 0)
    page.clock.resume()

    def emblem_of_ben():
        badge = page.locator(".player", has_text="Ben").first.locator(".badge")
        return badge.locator("use").get_attribute("href"), badge.evaluate(
            "(badge) => getComputedStyle(badge).getPropertyValue('--color')"
        )

    at_home = emblem_of_ben()
    page.goto(f"/t/{table.code}")
    assert emblem_of_ben() == at_home and at_home[1].startswith("#")


def test_turns_are_current_on_coming_back_and_nothing_typed_or_opened_is_lost(visitor, api):
    table = ApiTable(api, "bid")
    first = table.turn
    for _ in range(4):
        Pad(api, "bid")
    page = seated(visitor, table, 1 - first)
    link, box = page.locator(f'a[href="/t/{table.code}"]'), page.get_by_label("Have a table’s code?")
    expect(link).to_contain_text("Back to your game")
    page.get_by_text("1 more unfinished game").click()
    box.fill("BC")

    table.move(first, "bid 0")
    page.evaluate(WAKE)
    expect(link).to_contain_text("Take your turn")
    expect(link.locator(".badge use")).to_have_count(2)
    expect(page.get_by_role("link", name="Bid scorepad")).to_have_count(4)
    expect(box).to_have_value("BC")
    expect(box).to_be_focused()

    table.undo(first)
    page.clock.run_for(10_000)
    expect(link).to_contain_text("Back to your game")

    page.goto("/rules")
    table.move(first, "bid 0")
    page.go_back()
    expect(link).to_contain_text("Take your turn")


@pytest.mark.full
def test_the_page_says_when_it_cannot_be_brought_up_to_date(visitor):
    page = visitor()
    page.goto("/")
    page.context.set_offline(True)
    page.evaluate(WAKE)
    expect(page.get_by_text("may be out of date")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("may be out of date")).to_be_hidden()


def count_taps(page):
    """Returns a list that gets an item for each tap, on this page and those that follow."""
    taps = []
    page.expose_function("noteTap", lambda: taps.append(1))
    page.add_init_script("addEventListener('pointerdown', () => noteTap(), true)")
    return taps


@pytest.mark.full
def test_the_months_leader_takes_no_tap_and_the_usual_pad_one(visitor, api):
    Pad(api, "farkle", ["Mom", "Dad"], target=1_000).turns(1_000, 0)
    phones = visitor(), visitor()
    for phone in phones:
        taps = count_taps(phone)
        phone.goto("/")
        expect(phone.locator(".month-leaders li")).to_have_text(["Mom 1 win"])
        expect(phone.locator(".month-leaders")).to_be_in_viewport(ratio=1)
        assert_accessible(phone)
        phone.locator(".hero").get_by_text("Keep score").click()
        expect(phone.locator(".frame[data-number]")).to_contain_text("Dad")
        assert len(taps) == 1
    assert phones[0].url == phones[1].url


@pytest.mark.full
def test_a_game_against_the_computer_takes_three_taps_and_then_two(visitor):
    page = visitor()
    taps = count_taps(page)
    for game, most in (("Farkle", 3), ("Bid", 2)):
        page.goto("/")
        taps.clear()
        page.get_by_role("link", name=f"Play {game}").click()
        page.wait_for_load_state()
        assert_accessible(page)
        if not page.get_by_label("Your name").input_value():
            page.get_by_label("Your name").click()
            page.keyboard.type("Ann")
        expect(button(page, "Easy")).to_be_in_viewport(ratio=1)
        button(page, "Easy").click()
        expect(page.locator(".frame.playing")).to_be_visible()
        assert len(taps) == most


@pytest.mark.full
def test_the_tv_goes_from_the_month_to_each_game_and_shows_no_hand(visitor, api):
    tv = visitor(viewport=TV)
    tv.add_init_script("navigator.wakeLock = { request: async (kind) => (window.lock = kind) }")
    tv.goto("/tv")
    expect(tv.get_by_alt_text("A QR code")).to_be_in_viewport(ratio=1)
    assert_accessible(tv)

    tv.context.set_offline(True)
    with tv.expect_event("requestfailed", lambda request: "/api/tv" in request.url):
        pad = Pad(api, "farkle", target=1_000)
    tv.context.set_offline(False)
    expect(tv.locator("#app")).to_have_attribute("data-code", pad.code)
    pad.turns(1_000, 0)
    expect(tv.locator(".frame.over")).to_be_visible()
    rematch = api.post(f"/api/tables/{pad.code}/rematch").json()["code"]
    expect(tv.locator("#app")).to_have_attribute("data-code", rematch)
    expect(tv).to_have_url("/tv")

    table = ApiTable(api, "hand-and-foot", [None] * 4)
    tv.context.add_cookies([{"name": "gamenight", "value": table.tokens[0], "url": tv.url[:-2]}])
    api.post(f"/api/pads/{rematch}/aside", json={"aside": True})
    expect(tv.locator("#app")).to_have_attribute("data-code", table.code)
    expect(tv.locator(".frame.playing.tv")).to_be_visible()
    expect(tv.locator(".fan")).to_have_count(0)
    assert tv.evaluate("window.lock") == "screen"


@pytest.mark.full
def test_show_on_a_tv_says_how_to_get_there(visitor, api, port):
    page, code = visitor(), ApiTable(api, "bid").code
    page.goto(f"/t/{code}")
    from_menu(page)
    page.get_by_role("link", name="Show on a TV").click()
    expect(page.locator(".to-type")).to_contain_text([f":{port}/tv", DOOR.passphrase])
    assert_accessible(page)
    page.get_by_role("link", name="Show only this game here").click()
    expect(page).to_have_url(f"/t/{code}/screen")
