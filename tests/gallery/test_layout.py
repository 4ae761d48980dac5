"""Every scene, on every screen and in both prints, is whole and readable."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.gallery.scene import SCREENS
from tests.gallery.scenes import SCENES
from tests.gallery.studio import FIND_FAULTS, faults, open_studio
from tests.support.browser.chromium import launch
from tests.support.browser.playing import tap

OTHER_SCREENS = [screen for screen in SCREENS if screen != "phone"]


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    with (
        sync_playwright() as playwright,
        open_studio(launch(playwright), tmp_path_factory.mktemp("data")) as studio,
    ):
        yield studio


def views_of(number, scene):
    """`make test` draws every twelfth scene, on a phone."""
    yield pytest.param(
        scene, ["phone"], id=f"phone-{scene.name}", marks=[pytest.mark.full] * (number % 12 > 0)
    )
    yield pytest.param(scene, OTHER_SCREENS, id=f"others-{scene.name}", marks=pytest.mark.full)


@pytest.mark.parametrize(("scene", "screens"), [one for pair in enumerate(SCENES) for one in views_of(*pair)])
def test_no_text_is_cut_overlapped_or_off_the_screen(studio, scene, screens):
    views = studio.views(scene, screens)
    found = {(screen, size): faults(page, scene, screen, size) for page, screen, size in views}
    assert len(found) == 2 * sum(screen != "TV" or scene.on_tv for screen in screens)
    assert {where: wrong for where, wrong in found.items() if wrong} == {}
    assert studio.script_errors == []


@pytest.mark.parametrize("players", [4, 6])
def test_the_other_team_stays_in_view_on_a_phone(studio, players):
    [scene] = (scene for scene in SCENES if scene.name == f"hand-and-foot {players} crowded")
    shown = {
        size: page.locator(".others .melds").is_visible() for page, _, size in studio.views(scene, ["phone"])
    }
    assert shown["normal"]


@pytest.mark.full
def test_placed_cards_stay_in_view_on_a_board_that_scrolls(studio):
    [scene] = (scene for scene in SCENES if scene.name == "hand-and-foot 7 crowded")
    for page, _, size in studio.views(scene, ["phone"]):
        if size == "large":
            expect(page.locator(".board")).to_have_attribute("data-scrolls", "")
            tap(page.locator('.fan button:not(.wild, [data-rank="3"])').last)
            page.locator(".new-meld").dispatch_event("click")
            expect(page.locator(".meld.placed").last).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize(
    ("markup", "fault"),
    [
        ('<p style="width: 30px; overflow: hidden; text-overflow: ellipsis">Christabella</p>', "is cut"),
        ('<p style="width: 50px; overflow-wrap: anywhere">Grandma</p>', "breaks"),
        ('<p class="marked" style="margin-top: 200vh">Tap</p>', "out of view"),
        ('<button style="width: 30px">Christabella</button>', "is cut"),
        ('<p style="margin: 0">One</p><p style="margin: -16px 0">Two</p>', "overlaps"),
        ('<p>One</p><p style="position: fixed; inset: 0; margin: 0; background: red"></p>', "is under"),
        ('<p style="position: fixed; left: -20px">Christabella</p>', "off the screen"),
        ('<p style="height: 20px"><svg class="icon" width="20" height="60"></svg></p>', "icon is outside"),
        ('<p style="font-size: 9px">Christabella</p>', "too small"),
        ('<div style="height: 20px; overflow: auto"><p>One</p><p>Two</p></div>', "scrolls"),
    ],
)
def test_the_check_finds_each_kind_of_fault(studio, markup, fault):
    page = studio.context.new_page()
    page.set_content(f"<!doctype html>{markup}")
    assert fault in " ".join(page.evaluate(FIND_FAULTS, {"mayScroll": False, "smallest": 13}))
    page.close()
