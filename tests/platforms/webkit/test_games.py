"""Each game, a scorepad and a lesson, by mouse on a small phone's screen. Pictures go to build/webkit."""

from pathlib import Path

import httpx
import pytest

from gamenight.engine.registry import GAMES, lesson_for
from tests.gallery.studio import FIND_FAULTS
from tests.support import past_games
from tests.support.api_clients import SHORT
from tests.support.browser.playing import (
    MY_TURN,
    button,
    code_of,
    follow_marks,
    number_shown,
    play_to_the_end,
    play_until,
    save_rules,
)
from tests.support.browser.scoring import taps, type_in
from tests.support.hosting import eventually
from tests.support.serving import serving

PICTURES = Path(__file__).parents[3] / "build/webkit"


@pytest.fixture
def page(webkit, services):
    services.bot_pool.prepare = lambda rules, players: None
    with serving(services) as port:
        webkit.base_url = f"http://127.0.0.1:{port}"
        yield webkit
        webkit.leave()


def assert_drawn_well(page, name, may_scroll=True):
    """By the gallery's check, once any passing note has gone."""
    limits = {"mayScroll": may_scroll, "smallest": 13}
    try:
        eventually(
            lambda: page.evaluate(FIND_FAULTS, limits) == [], lambda: page.evaluate(FIND_FAULTS, limits)
        )
    finally:
        PICTURES.mkdir(parents=True, exist_ok=True)
        page.screenshot(PICTURES / f"{name}.png")
    # Even one pixel too many brings up a scroll bar.
    assert may_scroll or page.evaluate("() => document.documentElement.scrollHeight <= innerHeight")


def stored(page):
    return httpx.get(f"{page.base_url}/api/tables/{code_of(page)}", trust_env=False, timeout=60).json()


def test_the_home_page(page):
    page.goto("/")
    assert all(game.title in page.text() for game in GAMES.values())
    assert_drawn_well(page, "home")


@pytest.mark.parametrize("game", GAMES)
def test_a_short_game_against_bots(page, database, game):
    save_rules(database, game, SHORT[game])
    page.goto("/")
    page.get_by_role("link", name=f"Play {GAMES[game].title}").click()
    page.get_by_label("Your name").fill("Ann")
    button(page, "Set up the table").click()
    button(page, "Start").click()
    page.locator(".frame.playing").wait_for()
    play_until([page], lambda: page.locator(MY_TURN).count() and number_shown(page) > 2)
    assert_drawn_well(page, game, may_scroll=False)
    play_to_the_end([page])
    final = stored(page)
    assert final["finished"]
    assert ("You" if 0 in final["winners"] else final["players"][final["winners"][0]]) in page.locator(
        ".podium .winner"
    ).inner_text()
    assert_drawn_well(page, f"{game} over")


def test_a_scorepad(page, database):
    save_rules(database, "farkle", {"preset": "standard", "target": 1_000})
    page.goto("/score/farkle")
    for seat, name in enumerate(("Ann", "Ben"), 1):
        page.get_by_label(f"Player {seat}").fill(name)
    button(page, "Start the scorepad").click()
    button(page, "Ann").click()
    for name, points in (("Ann", 50), ("Ben", 900), ("Ann", 950), ("Ben", 50)):
        page.wait_for_function(
            "(text) => document.querySelector('.status')?.innerText.includes(text)", f"{name}’s"
        )
        type_in(page, points)
        if points == 950:
            assert_drawn_well(page, "scorepad", may_scroll=False)
        taps(page, "Bank")
    assert "Ann" in page.locator(".podium .winner").inner_text()
    assert stored(page)["scores"] == [1_000, 950]


def test_a_lesson(page):
    page.goto("/play/bid")
    page.get_by_label("Your name").fill("Ann")
    button(page, "Learn it").click()
    seen = follow_marks(page, until=2)
    assert seen[-1] == f"Step 2 of {len(lesson_for(GAMES['bid']).steps)}"
    assert_drawn_well(page, "lesson", may_scroll=False)


def test_going_back_to_a_saved_result_and_typing_another_keeps_both(page, database):
    page.goto("/score/farkle/result")
    for scores in ((9_000, 10_000), (11_000, 4_000)):
        for line, name in enumerate(("Ann", "Ben"), 1):
            page.get_by_label(f"Player {line}").fill(name)
            page.get_by_label(f"Score {line}").fill(str(scores[line - 1]))
        button(page, "Save the result").click()
        page.locator(".final-scores").wait_for()
        page.go_back()
        page.locator(".player-line").wait_for()
    assert [game.players[0].score for game in past_games.stored(database)] == [9_000, 11_000]
