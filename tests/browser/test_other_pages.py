"""The pages that no whole game passes through."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.checks import assert_accessible, assert_fits
from tests.support.browser.playing import button, join, open_lobby, play_until, save_rules


@pytest.mark.full
def test_the_lobby_and_a_rounds_result_on_a_phone_and_a_tv(visitor, database):
    save_rules(database, "bid", {"max_cards": 2})
    ann, ben, screen = visitor(), visitor(), visitor(viewport={"width": 1920, "height": 1080})
    code = open_lobby(ann, "Bid", rules="Ours")
    join(ben, code, "Ben")
    screen.goto(f"/t/{code}/screen")
    button(ann, "Change seat 2").click()
    assert_accessible(ann)
    button(ann, "Seat 3").click()
    button(ann, "Change seat 2").click()
    button(ann, "Easy bot").click()
    expect(screen.locator(".seats li")).to_contain_text(["Ann", "easy bot", "Ben", "Empty"])
    assert_accessible(screen)
    button(ann, "Start").click()
    play_until([ann, ben], lambda: screen.locator(".between").count())
    expect(screen.locator(".board")).to_contain_text("Last trick")
    assert_accessible(screen)


@pytest.mark.full
def test_plain_pages_hold_on_their_side_and_at_double_size(visitor):
    page = visitor()
    page.goto("/t/NOPE")
    expect(page.get_by_role("alert")).to_contain_text("no table with the code")
    assert_accessible(page)
    paths = "/ /display /play/hand-and-foot /score/bid /history /history/import /rules /rules/bid"
    for path in [*paths.split(), "/rules/farkle/edit"]:
        assert page.goto(path).ok
        for width, height in ((640, 360), (180, 320)):
            page.set_viewport_size({"width": width, "height": height})
            assert_fits(page)


@pytest.mark.full
def test_the_home_pages_games_are_not_cut_off_at_double_size(visitor):
    page = visitor(viewport={"width": 180, "height": 320})
    page.goto("/")
    hidden_widths = page.locator(".tiles a, .hero").evaluate_all(
        "(boxes) => boxes.map((box) => box.scrollWidth - box.clientWidth)"
    )
    assert set(hidden_widths) == {0}
