"""Typed lines and the video call, on phones and the TV."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.checks import assert_accessible
from tests.support.browser.playing import button, seat_together

pytestmark = pytest.mark.full

LINE = "<img src=x onerror=alert(1)> " + "W" * 91


def from_menu(page, name):
    button(page, "Menu").click()
    button(page.get_by_role("dialog"), name).click()


def test_a_typed_line_is_text_everywhere_and_a_refused_one_is_not_lost(visitor, wall_clock):
    ann, ben = seat_together(visitor, "Bid")
    tv = visitor(viewport={"width": 1280, "height": 720})
    tv.goto(f"{ann.url}/screen")
    expect(tv.locator(".playing")).to_be_visible()
    from_menu(ben, "Say something")
    ben.get_by_label("Your own words").fill(LINE)
    ben.keyboard.press("Enter")
    for page in (ann, tv):
        expect(page.locator(".bubble b")).to_have_text(LINE)
        expect(page.locator(".bubble")).to_be_in_viewport(ratio=1)
    from_menu(ben, "Say something")
    ben.get_by_label("Your own words").fill("Again")
    button(ben, "Send").click()
    expect(ben.get_by_role("alert")).to_have_text("One at a time, please.")
    expect(ben.get_by_label("Your own words")).to_have_value("Again")
    ann.reload()
    from_menu(ann, "Say something")
    expect(ann.get_by_role("dialog")).to_contain_text(LINE)
    assert_accessible(ann)


def test_one_player_adds_the_call_and_another_can_join_it(visitor):
    ann, ben = seat_together(visitor, "Bid")
    from_menu(ann, "Video call")
    ann.get_by_label("The call’s link").fill("javascript:alert(1)")
    button(ann, "Save").click()
    expect(ann.get_by_role("alert")).to_contain_text("https://")
    ann.get_by_label("The call’s link").fill("https://meet.test/family")
    button(ann, "Save").click()
    expect(ben.locator(".status")).to_contain_text("Ann added a video call")
    from_menu(ben, "Video call")
    expect(ben.get_by_role("link", name="Join")).to_have_attribute("href", "https://meet.test/family")
    assert_accessible(ben)
