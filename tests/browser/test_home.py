"""The home page in a browser."""

import pytest
from playwright.sync_api import expect

from tests.support.api_clients import ApiTable, Pad
from tests.support.browser.checks import assert_accessible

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
def test_the_code_box_is_on_the_first_screen_and_comes_back_after_a_wrong_code(visitor, api, large):
    pads, page = [Pad(api, "farkle", 8) for _ in range(5)], visitor()
    page.add_init_script(f"localStorage.setItem('prefs', JSON.stringify({{ large: {large} }}))")
    page.goto("/")
    box, join = page.get_by_label("Have a table’s code?"), page.get_by_role("button", name="Join")
    expect(page.get_by_alt_text("A QR code")).to_be_hidden()
    for control in (box, join):
        expect(control).to_be_in_viewport(ratio=1)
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
    expect(link).to_contain_text("Your game")
    page.get_by_text("2 more games").click()
    box.fill("BC")

    table.move(first, "bid 0")
    page.evaluate(WAKE)
    expect(link).to_contain_text("Your turn")
    expect(link.locator(".badge use")).to_have_count(2)
    expect(page.get_by_role("link", name="Bid scorepad")).to_have_count(4)
    expect(box).to_have_value("BC")
    expect(box).to_be_focused()

    table.undo(first)
    page.clock.run_for(10_000)
    expect(link).to_contain_text("Your game")

    page.goto("/rules")
    table.move(first, "bid 0")
    page.go_back()
    expect(link).to_contain_text("Your turn")


@pytest.mark.full
def test_the_page_says_when_it_cannot_be_brought_up_to_date(visitor):
    page = visitor()
    page.goto("/")
    page.context.set_offline(True)
    page.evaluate(WAKE)
    expect(page.get_by_text("may be out of date")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("may be out of date")).to_be_hidden()
