"""Each rule set played to its end by two separate browsers, through the real controls."""

import pytest
from playwright.sync_api import expect

from gamenight.engine.registry import GAMES
from tests.support.browser.checks import assert_accessible
from tests.support.browser.playing import (
    button,
    by_keyboard,
    code_of,
    join,
    open_lobby,
    play_to_the_end,
    save_rules,
)

full = pytest.mark.full
SMALL_HANDS = {"preset": "house", "decks": 2, "hand_size": 9, "foot_size": 5}


@pytest.mark.timeout(3_000)
@pytest.mark.parametrize(
    ("game", "spec"),
    [
        pytest.param("farkle", {"preset": "house", "target": 2_000}, id="short house farkle"),
        pytest.param("bid", {"preset": "standard", "max_cards": 3}, id="short bid"),
        pytest.param("farkle", {"preset": "standard", "target": 1_500}, id="short farkle", marks=full),
        pytest.param(
            "hand-and-foot", SMALL_HANDS | {"minimums": [30, 50]}, id="short hand-and-foot", marks=full
        ),
        pytest.param("farkle", {"preset": "house"}, id="house farkle", marks=full),
        pytest.param("farkle", {"preset": "standard"}, id="farkle", marks=full),
        pytest.param("bid", {"preset": "standard"}, id="bid", marks=full),
        pytest.param("hand-and-foot", {"preset": "house"}, id="hand-and-foot", marks=full),
    ],
)
def test_two_browsers_play_to_the_end_and_go_again(visitor, database, game, spec):
    save_rules(database, game, spec)
    ann, ben = visitor(), visitor(viewport={"width": 1280, "height": 800}, has_touch=False)
    code = open_lobby(ann, GAMES[game].title, rules="Ours")
    join(ben, code, "Ben")
    button(ann, "Start").click()
    play_to_the_end([ann, ben])

    final = ann.evaluate("(code) => fetch(`/api/tables/${code}`).then((answer) => answer.json())", code)
    assert final["status"] == "finished"
    for seat, page in enumerate((ann, ben)):
        winner = "You" if seat in final["winners"] else final["players"][final["winners"][0]]
        expect(page.locator(".podium .winner").first).to_contain_text(winner)
        expect(page.locator(".podium .winner").first).to_contain_text(
            f"{max(final['scores']):,}".replace("-", "−")
        )
    assert_accessible(ann)
    button(ann, "Play again").click()
    button(ben, "Join the rematch").click()
    for page in (ann, ben):
        expect(button(page, "Start the game")).to_be_visible()
    assert code_of(ann) == code_of(ben) != code


@pytest.mark.parametrize(
    ("game", "spec"),
    [
        pytest.param("farkle", {"preset": "standard", "target": 1_500}, marks=full),
        pytest.param("bid", {"max_cards": 2}, marks=full),
        ("hand-and-foot", SMALL_HANDS | {"minimums": [30]}),
    ],
)
@pytest.mark.full
def test_a_whole_game_by_keyboard(visitor, database, game, spec):
    save_rules(database, game, spec)
    ann = visitor(has_touch=False)
    ann.goto("/")
    by_keyboard(ann.get_by_role("link", name=f"Play {GAMES[game].title}"))
    ann.get_by_label("Your name").press_sequentially("Ann")
    expect(button(ann, "Set up the table")).to_be_attached()
    ann.keyboard.press("Enter")
    by_keyboard(button(ann, "Start"))
    play_to_the_end([ann], press=by_keyboard)
    expect(ann.locator("#announcer")).to_contain_text("win")
