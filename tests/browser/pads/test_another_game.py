"""A game that the family names, from the home page to a picture of its result."""

from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.browser.checks import assert_accessible
from tests.support.browser.playing import button
from tests.support.browser.scoring import enter, podium, says, taps, totals, type_in


def score(page, *numbers):
    for points in numbers:
        if points < 0:
            taps(page, "Minus")
        type_in(page, abs(points))
        enter(page, "Save")


@pytest.mark.full
def test_hearts_is_named_scored_corrected_and_shared(visitor):
    page = visitor()
    page.goto("/")
    page.get_by_role("link", name="Another game").click()
    page.get_by_label("The game’s name").fill("Hearts")
    page.get_by_label("The lowest score").check()
    assert_accessible(page)
    button(page, "Next").click()
    for seat, name in enumerate(["Ann", "Ben", "Cy"], 1):
        page.get_by_label(f"Player {seat}", exact=True).fill(name)
    button(page, "Start the scorepad").click()
    says(page, "Lowest wins")
    score(page, 26, 0, 30, -10, 13, 0)
    totals(page, 16, 13, 30)
    assert_accessible(page)
    taps(page, "Score sheet", "Ben, round 2")
    type_in(page, 18)
    enter(page, "Save 18")
    taps(page, "Close", "Game over", "It’s over")
    assert podium(page) == ["Ann wins! 16", "Ben 18", "Cy 30"]
    expect(page.get_by_text("Ended early")).to_have_count(0)

    page.get_by_role("link", name="Share").click()
    picture = page.get_by_role("img", name="The result of Hearts")
    expect(page.get_by_text("press and hold the picture")).to_be_visible()
    page.wait_for_selector("#picture[src]")
    plain = picture.get_attribute("src")
    page.get_by_label("A note").fill("Shot the moon")
    expect(picture).not_to_have_attribute("src", plain)
    with page.expect_download() as saving:
        page.get_by_role("link", name="Save the picture").click()
    assert Image.open(BytesIO(Path(saving.value.path()).read_bytes())).width == 1080
    button(page, "Save$").click()
    page.goto("/history")
    expect(page.get_by_text("Shot the moon")).to_be_visible()
