"""A reunion on phones and a TV."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.checks import assert_accessible
from tests.support.browser.scoring import bank, enter, podium
from tests.support.past_games import result, store


def tap(page, name, role="button"):
    page.get_by_role(role, name=name).click()


@pytest.mark.full
def test_a_reunion_from_its_start_to_its_champion(visitor, database):
    store(database, result({"Ann": 9, "Ben": 1}))
    host, guest, tv = visitor(), visitor(), visitor()
    host.goto("/")
    tap(host, "Run a reunion", "link")
    tap(host, "Start an event", "link")
    host.get_by_label("What is it called?").fill("Lake week")
    host.get_by_label("Ann").check()
    host.get_by_label("Other names").fill("Cy\nDee")
    assert_accessible(host)
    tap(host, "Start the event")
    tv.set_viewport_size({"width": 1920, "height": 1080})
    tv.goto(f"{host.url}/screen")
    expect(tv.get_by_text("Waiting for the first draw")).to_be_visible()

    tap(host, "Who is here", "link")
    host.get_by_text("Someone has arrived").click()
    host.get_by_label("Ben").check()
    assert_accessible(host)
    tap(host, "Add them")
    tap(host, "Done", "link")
    tap(host, "Draw round 1", "link")
    host.get_by_label("2 tables of 2").check()
    assert_accessible(host)
    tap(host, "Draw the tables")
    expect(host.locator(".table-cards > li")).to_have_count(2)
    first, second = (
        host.locator(".table-cards > li").nth(at).locator("bdi").all_inner_texts() for at in (0, 1)
    )
    assert_accessible(host)

    guest.goto("/")
    tap(guest, "Find your table", "link")
    tap(guest, "Play online at Table 2")
    tap(guest, f"I’m {second[1]}")
    expect(guest.get_by_role("listitem").filter(has_text=f"Saved for {second[0]}")).to_be_visible()
    assert_accessible(guest)
    expect(tv.get_by_text("Sitting down")).to_be_visible()

    tap(host, "Keep score at Table 1")
    tap(host, first[0])
    # A key does nothing until the keypad is there.
    expect(host.get_by_role("button", name="Bank")).to_be_visible()
    host.keyboard.type("1550")
    tap(host, "Bank")
    expect(tv.locator(".side", has_text=first[0])).to_contain_text("1,550")
    tap(host, "Menu")
    tap(host, "End early")
    tap(host, "End it")
    expect(host.get_by_text(f"{first[0]} has 1 win")).to_be_visible()
    expect(host.get_by_text(f"Highest score ever: {first[0]}, 1,550")).to_be_visible()
    tap(host, "Back to the event", "link")
    expect(tv.locator(".leaders li").first).to_contain_text(first[0])
    assert_accessible(tv)

    tap(host, "End the event", "link")
    expect(host.get_by_text("1 table has not finished")).to_be_visible()
    tap(host, "Yes, end it")
    expect(tv.locator(".crowning")).to_have_text(f"{first[0]} is the champion")
    assert_accessible(host)


@pytest.mark.full
def test_an_organizer_makes_the_page_match_the_room(visitor):
    host = visitor()
    host.goto("/events/new")
    host.get_by_label("What is it called?").fill("Lake week")
    host.get_by_label("Names").fill("Ann\nBen\nCy\nDee\nEve\nRex, Jr.\nann")
    tap(host, "Start the event")
    host.get_by_label("There is only one Ann").check()
    tap(host, "Start the event")
    tap(host, "Draw round 1", "link")
    host.get_by_label("2 tables of 3").check()
    tap(host, "Draw the tables")
    tap(host, "Change round 1", "link")
    expect(host.locator("a.chip")).to_have_count(6)
    a, b, c, d, e, f = host.locator("a.chip").all_inner_texts()
    assert_accessible(host)
    host.get_by_role("link", name=a, exact=True).click()
    assert_accessible(host)
    tap(host, f"Swap with {d}")
    host.get_by_role("link", name=b, exact=True).click()
    tap(host, "Move here: Table 2")
    expect(host.get_by_role("status")).to_have_text(f"{b} is at Table 2.")
    tap(host, "Done", "link")

    tap(host, "Enter just the result of Table 1", "link")
    for line, score in ((1, "9,000"), (2, "10,000")):
        host.get_by_label(f"Score {line}", exact=True).fill(score)
    tap(host, "Save the result")
    tap(host, "Keep score at Table 2")
    enter(host, a)
    enter(host, "Score sheet", f"{b}$", f"{b} leaves")
    bank(host, 900, 700, 500)
    enter(host, "Menu", "End early", "End it")
    assert podium(host) == [f"{a} wins! 900", f"{e} 700", f"{f} 500"]
    tap(host, "Back to the event", "link")
    expect(host.locator(".event-standings bdi")).to_have_text([*sorted([a, c]), e, *sorted([d, f])])
    assert_accessible(host)
