"""On a shared phone, a hand is shown only to someone who means to see it."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.checks import assert_accessible
from tests.support.browser.playing import (
    button,
    by_keyboard,
    from_menu,
    lift_cover,
    make_a_move,
    open_lobby,
    save_rules,
)
from tests.support.fixed_chance import stack_the_deck

FINGER = 44
SCREENS = {"upright": {"width": 360, "height": 640}, "sideways": {"width": 640, "height": 360}}


@pytest.fixture
def share(visitor, monkeypatch):
    """Ann and Ben on one phone. Its tap guard is off, so every repeated tap is like a slow one."""
    stack_the_deck(monkeypatch, "AS")

    def share(game, rules=None, settings=(), **options):
        phone = visitor(**options)
        open_lobby(phone, game, rules=rules)
        button(phone, "Share this device").click()
        phone.get_by_label("Their name").fill("Ben")
        for name in ("Sit down", "Start"):
            button(phone, name).click()
        expect(phone.locator(".cover")).to_be_visible()
        for setting in settings:
            from_menu(phone, "Display and sound")
            phone.get_by_label(setting).check()
            button(phone, "Close").click()
        return phone

    return share


def assert_covered(phone):
    expect(phone.locator(".cover")).to_be_visible()
    expect(phone.locator(".fan")).to_have_count(0)


def assert_no_repeat_lifts(phone):
    """Wherever the last control was: each place on the cover is tapped again and again."""
    assert_covered(phone)
    box = phone.locator(".cover").bounding_box()
    for down in range(8, int(box["height"]), 22):
        for _ in range(3):
            phone.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + down)
        assert_covered(phone)
        for name in ("Menu", "Close"):
            button(phone, name).click()


def move_ben_to_his_own(phone, own):
    own.goto(phone.url)
    for name in ("One of these seats", "I’m Ben"):
        button(own, name).click()
    button(phone, "Yes").click()
    expect(own.locator(".fan")).to_be_visible()


@pytest.mark.parametrize(
    ("game", "screen"),
    [
        ("Bid", "upright"),
        pytest.param("Bid", "sideways", marks=pytest.mark.full),
        pytest.param("Hand and Foot", "upright", marks=pytest.mark.full),
    ],
)
def test_no_tap_repeated_after_a_turn_lifts_the_cover(share, game, screen):
    phone = share(game, viewport=SCREENS[screen])
    lift_cover(phone, "Ann")
    while not phone.locator(".cover").count():
        make_a_move(phone)
    expect(button(phone, "I’m Ben")).to_be_visible()
    assert_no_repeat_lifts(phone)
    lift_cover(phone, "Ben")
    expect(phone.locator(".fan")).to_be_visible()


@pytest.mark.full
def test_no_key_repeated_after_a_one_tap_move_a_round_or_hide_lifts_the_cover(share, database):
    def repeat_keys():
        assert_covered(phone)
        for key in ("Enter", "Space") * 2:
            phone.keyboard.press(key)
        expect(button(phone, "I’m")).to_be_focused()
        assert_covered(phone)

    save_rules(database, "bid", {"max_cards": 2})
    phone = share("Bid", "Ours", ["One-tap"])
    while not phone.locator(".between").count():
        lift_cover(phone, press=by_keyboard)
        while phone.locator(".fan").count():
            before = phone.locator(".frame").get_attribute("data-number")
            by_keyboard(phone.locator("[data-move]:enabled").first)
            expect(phone.locator(".frame")).not_to_have_attribute("data-number", before)
        if phone.locator(".cover button").count():
            repeat_keys()
    by_keyboard(button(phone, "On to the next round"))
    repeat_keys()
    lift_cover(phone, press=by_keyboard)
    by_keyboard(button(phone, "Hide my cards"))
    repeat_keys()


@pytest.mark.full
def test_a_panel_over_the_cover_takes_the_first_step_back(share):
    phone = share("Bid")
    lift_cover(phone, "Ann")
    make_a_move(phone)
    for answer in ("No, go back", "I’m Ann: undo it"):
        button(phone, "I’m Ben").click()
        expect(button(phone, "Show my cards")).to_be_enabled()
        for name in ("Undo", answer):
            button(phone, name).click()
        expect(button(phone, "Show my cards")).to_be_disabled()


@pytest.mark.full
@pytest.mark.parametrize("screen", SCREENS)
def test_both_steps_are_in_sight_and_a_finger_apart_in_large_print(share, screen):
    phone = share("Bid", settings=["Large print"], viewport=SCREENS[screen])
    steps = phone.locator(".cover button").all()
    places = [step.bounding_box() for step in steps]
    assert places[1]["y"] - places[0]["y"] - places[0]["height"] >= FINGER
    assert_accessible(phone)
    for step in steps:
        expect(step).to_be_in_viewport(ratio=1)
    steps[0].click()
    assert [step.bounding_box() for step in steps] == places
    assert_accessible(phone)


@pytest.mark.full
def test_a_reload_after_ben_moves_away_keeps_anns_hand_covered_until_she_lifts_it(share, visitor):
    phone = share("Bid")
    move_ben_to_his_own(phone, visitor())
    for address in (phone.url, f"{phone.url}/screen", phone.url):
        phone.goto(address)
        expect(phone.locator(".ring")).to_be_visible()
        expect(phone.locator(".fan")).to_have_count(0)
    lift_cover(phone, "Ann")
    phone.reload()
    expect(phone.get_by_role("img", name="ace of spades")).to_be_visible()


@pytest.mark.parametrize(
    "how", [["Hide my cards"], ["Menu", "Someone is leaving", "Ann", "Let a bot stand in"]]
)
def test_no_text_names_the_cards_drawn_once_the_cover_is_on(share, how):
    phone = share("Hand and Foot")
    lift_cover(phone, "Ann")
    button(phone, "Draw from the stock").click()
    expect(phone.locator("#announcer")).to_contain_text("You drew")
    button(phone, "Hint").click()
    expect(phone.locator(".note.hint")).not_to_contain_text("Thinking")
    for name in how:
        button(phone, name).click()
    assert_covered(phone)
    expect(phone.locator(".note.hint")).to_have_count(0)
    assert "You drew" not in phone.content()


@pytest.mark.full
def test_an_open_panel_closes_when_the_cover_goes_on(share, visitor):
    phone, own = share("Bid"), visitor()
    lift_cover(phone, "Ann")
    make_a_move(phone)
    lift_cover(phone, "Ben")
    own.goto(phone.url)
    for name in ("One of these seats", "I’m Ben"):
        button(own, name).click()
    held = []
    phone.route("**/actions", lambda route: held.append(route))
    with phone.expect_request("**/actions"):
        button(phone, "Yes").click()
    button(phone, "Menu").click()
    expect(phone.get_by_role("dialog")).to_be_visible()
    held[0].continue_()
    assert_covered(phone)
    expect(phone.get_by_role("dialog")).to_have_count(0)


def test_a_refusal_that_comes_after_hide_is_not_shown(share):
    phone, held = share("Bid"), []
    lift_cover(phone, "Ann")
    phone.route("**/moves", lambda route: held.append(route))
    for name in ("3 tricks", "Bid 3", "Hide my cards"):
        button(phone, name).click()
    with phone.expect_request_finished():
        held[0].continue_(post_data={**held[0].request.post_data_json, "move": "play AS"})
    phone.wait_for_function("import('/play/static/table/render.js').then(({ isSending }) => !isSending())")
    expect(phone.locator(".note")).to_have_count(0)
