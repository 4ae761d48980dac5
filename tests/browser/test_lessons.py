"""Lessons, by tapping only what is marked."""

import re

import pytest
from playwright.sync_api import expect

from gamenight.engine.registry import GAMES, lesson_for
from tests.support.browser.checks import assert_accessible
from tests.support.browser.playing import button, follow_marks, pick, start_lesson


@pytest.fixture(autouse=True)
def no_experts(services):
    services.bot_pool.prepare = lambda rules, players: None


@pytest.mark.full
@pytest.mark.parametrize("game", GAMES)
def test_the_marks_lead_through_every_step_to_a_real_game(visitor, game):
    page, steps = start_lesson(visitor(), game), len(lesson_for(GAMES[game]).steps)
    assert_accessible(page)
    assert follow_marks(page) == [f"Step {step} of {steps}" for step in range(1, steps + 1)]
    expect(page.get_by_role("heading", name="What you learned")).to_be_visible()
    button(page, "Play for real").click()
    expect(page.locator(".frame.playing")).to_be_visible()
    expect(page.locator(".lesson-step, .marked")).to_have_count(0)


@pytest.mark.full
def test_the_marks_lead_back_from_wrong_cards_and_a_reload_keeps_the_step(visitor):
    page = start_lesson(visitor(), "hand-and-foot")
    follow_marks(page, until=3)
    page.reload()
    pick(page, "9 9 2")
    expect(page.locator(".marked")).to_have_text("Put back")
    for name in ("New meld", "Lay down"):
        button(page, name).click()
    expect(page.locator(".note.hint")).to_contain_text(re.compile("try this first.*queens"))
    assert follow_marks(page, until=4)[-1] == "Step 4 of 12"


@pytest.mark.full
def test_a_lesson_says_where_the_chosen_rules_differ(visitor):
    page = start_lesson(visitor(), "farkle", "Standard rules")
    button(page, "Your rules differ").click()
    expect(page.get_by_role("dialog")).to_contain_text("Minimum to get in: 0 (not 500)")
