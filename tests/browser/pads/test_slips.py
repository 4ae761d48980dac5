"""Two phones, a bad network and slips of the finger."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser.checks import assert_accessible
from tests.support.browser.playing import button, open_pad
from tests.support.browser.scoring import bank, enter, podium, says, shows, taps, totals, type_in

SPOIL_EVERY_ANSWER = """(how) => {
  const plainFetch = fetch;
  const spoiled = () => (how === "lost" ? Promise.reject(new TypeError("Lost")) : new Promise(() => {}));
  window.fetch = (...request) => plainFetch(...request).then(spoiled);
}"""


def two_phones(visitor, game, names=("Ann", "Ben"), rules=None, **second):
    first, other = visitor(), visitor(**second)
    open_pad(first, game, names, rules)
    other.goto(first.url)
    expect(other.locator(".frame.playing")).to_be_visible()
    return first, other


@pytest.mark.full
def test_what_was_begun_for_ann_never_lands_on_ben(visitor):
    first, other = two_phones(visitor, "farkle", rules="Standard rules")
    taps(other, "3$")
    bank(first, 350)
    expect(other.get_by_role("alert")).to_contain_text("That is already entered: Ann banks 350.")
    for name in ("50", "Farkle", "Bank"):
        expect(button(other, name)).to_be_disabled()
    assert_accessible(other)
    taps(other, "OK")
    bank(other, 100)
    totals(first, 350, 100)


@pytest.mark.full
@pytest.mark.parametrize(
    ("game", "name", "entry"), [("farkle", "Farkle", "Ann farkles"), ("bid", "2 tricks", "Ben bids 2")]
)
def test_the_same_tap_three_seconds_later_on_another_phone_counts_for_nobody_else(visitor, game, name, entry):
    first, other = two_phones(visitor, game, ("Ann", "Ben", "Cy"), tap_guard=True)
    other.clock.pause_at(other.evaluate("Date.now()") / 1_000 + 2)
    enter(first, name)
    expect(other.locator(".frame")).to_have_attribute("data-number", "2")
    expect(other.locator(".dock")).to_contain_text(re.compile("Farkle for .?Ben|Cy.?’s bid"))
    other.clock.run_for(3_000)
    taps(other, name)
    expect(other.get_by_role("alert")).to_contain_text(entry)
    assert other.locator(".frame").get_attribute("data-number") == "2"


@pytest.mark.full
def test_skipping_on_one_phone_moves_no_button_on_another(visitor):
    first, other = two_phones(visitor, "farkle", ("Ann", "Ben", "Cy"))
    taps(other, "Score sheet", "Ann$")
    leave = button(other, "Ann leaves")
    other.wait_for_function("document.querySelector('.overlay').getAnimations().length === 0")
    place = leave.bounding_box()
    enter(first, "Score sheet", "Ann$", "Skip this turn")
    expect(button(other, "Skip this turn")).to_be_disabled()
    assert leave.bounding_box() == place


@pytest.mark.full
def test_a_count_that_another_phone_takes_back_is_told_until_it_is_entered_again(visitor):
    ann, ben = two_phones(visitor, "hand-and-foot", ("Ann", "Ben", "Cy", "Di", "Eve", "Flo"))
    enter(ben, "Count for Ben", "More: Red 3s", "Save")
    expect(button(ann, "Change the count")).to_be_visible()
    enter(ann, "Undo")
    expect(ben.locator(".note")).to_contain_text(re.compile("Undone on another phone: Round 1.*Ben"))
    enter(ben, "Put it back")
    expect(ann.locator(".note")).to_have_count(0)
    enter(ann, "Change the count", "Remove the count")
    enter(ann, "Count for Ann", "More: Red 3s", "Save")
    expect(button(ben, "Change the count for Ann")).to_be_visible()
    expect(ben.locator(".note")).to_contain_text(re.compile("Removed on another phone: Round 1.*Ben"))
    enter(ann, "Count for Ben", "More: Red 3s", "Save")
    expect(ben.locator(".note")).to_have_count(0)


@pytest.mark.full
@pytest.mark.parametrize("how", ["lost", "held up"])
def test_an_entry_with_no_answer_is_known_to_be_saved_and_frees_the_buttons(visitor, how):
    ann = visitor()
    open_pad(ann, "farkle", ["Ann", "Ben"])
    ann.evaluate(SPOIL_EVERY_ANSWER, how)
    bank(ann, 500, 600)
    totals(ann, 500, 600)
    expect(ann.locator(".note")).to_have_count(0)


def test_an_entry_that_cannot_get_through_is_sent_again_even_after_a_reload(visitor):
    ann = visitor()
    open_pad(ann, "farkle", ["Ann", "Ben"])
    ann.route("**/entries", lambda route: route.abort())
    type_in(ann, 500)
    taps(ann, "Bank")
    expect(ann.locator(".note")).to_contain_text("Don’t enter it again")
    taps(ann, "Farkle")
    ann.reload()
    ann.unroute("**/entries")
    totals(ann, 500, 0)
    says(ann, "Ben’s turn")
    expect(ann.locator(".note")).to_have_count(0)
    expect(ann.locator(".amount")).to_have_text("0")


@pytest.mark.full
def test_a_half_typed_count_outlasts_count_a_reload_and_a_partners_saving(visitor):
    cy, ann = two_phones(visitor, "hand-and-foot", ("Ann", "Ben", "Cy", "Di"))
    melded = ann.get_by_label("Points melded", exact=True)
    taps(ann, "Count for Ann and Cy", "More: Clean")
    melded.fill("245")
    taps(ann, "Add up the points melded")
    expect(melded).to_have_value("245")
    ann.reload()
    expect(melded).to_have_value("245")
    enter(cy, "Count for Ann and Cy", "More: Red 3s", "Save")
    expect(ann.get_by_role("alert")).to_contain_text("Another phone has just entered this: Round 1: -500")
    expect(melded).to_have_value("245")
    enter(ann, "Save")
    shows(cy, 0, "+745")


@pytest.mark.full
def test_turns_are_removed_put_back_skipped_and_undone(visitor):
    ann = visitor()
    open_pad(ann, "farkle", ["Ann", "Ben", "Cy"], "Standard rules")
    bank(ann, 100, 200, 300, 400)
    enter(ann, "Score sheet", "Ben, round 1: 200", "Remove this turn")
    expect(ann.get_by_role("dialog", name="Score sheet")).to_be_visible()
    assert_accessible(ann)
    totals(ann, 500, 0, 300)
    taps(ann, "Ben, round 1: empty")
    type_in(ann, 250)
    enter(ann, "Save 250")
    taps(ann, "Ann, round 2", "Add a turn before it")
    type_in(ann, 50)
    enter(ann, "Save 50", "Yes")
    totals(ann, 500, 250, 350)
    enter(ann, "Close", "Undo")
    totals(ann, 500, 250, 300)
    expect(ann.locator(".note")).to_contain_text("Undone: Cy banks 50")
    enter(ann, "Score sheet", "Ben$", "Skip this turn")
    says(ann, "Cy’s turn")


@pytest.mark.full
def test_names_seats_and_the_date_are_changed_and_someone_comes_back(visitor):
    ann = visitor()
    open_pad(ann, "farkle", ["Ann", "Bne", "Cy"], "Standard rules")
    bank(ann, 100, 200, 300)
    for who, change, name in (
        ("Bne$", "Fix the name", "Ben"),
        ("Ann$", "Someone else takes over", "Eve"),
    ):
        taps(ann, "Score sheet", who, change)
        ann.keyboard.type("Cy\n")
        expect(ann.get_by_role("alert")).to_contain_text("already someone called Cy")
        ann.get_by_role("textbox").fill(name)
        enter(ann, "(Save the name|Hand it over)")
    taps(ann, "Score sheet", "Ben$", "Change the order", "Move Cy up")
    assert_accessible(ann)
    enter(ann, "Save the order")
    totals(ann, 100, 300, 200)
    enter(ann, "Score sheet", "Cy$", "Cy leaves")
    enter(ann, "Menu", "Players and seats", "Cy", "Cy comes back", "Bring them back")
    enter(ann, "Score sheet", "Ben$", "Ben leaves")
    taps(ann, "Menu", "Date")
    ann.get_by_label("Played on").fill("2024-07-04")
    enter(ann, "Save the date")
    enter(ann, "Menu", "End early", "End it")
    assert podium(ann) == ["Cy wins! 300", "Ben 200", "Eve 100"]
    says(ann, "Ended early · Jul 4, 2024")
    expect(ann.locator(".remarks")).to_have_text("Ben left before the end. Eve took over from Ann.")


@pytest.mark.full
@pytest.mark.parametrize(
    ("game", "sides"),
    [("bid", ["Ann", "Eve", "Ben", "Di"]), ("hand-and-foot", ["AnnBen", "EveDi"])],
)
def test_names_seats_and_the_date_are_changed_in_the_card_games(visitor, game, sides):
    ann = visitor()
    open_pad(ann, game, ["Ann", "Bne", "Cy", "Di"])
    for who, change, name in (("Bne", "Fix the name", "Ben"), ("Cy", "Someone else takes over", "Eve")):
        taps(ann, "Menu", "Players and seats", who, change)
        ann.get_by_role("textbox").fill(name)
        enter(ann, "(Save the name|Hand it over)")
    enter(ann, "Menu", "Players and seats", "Change the order", "Move Eve up", "Save the order")
    expect(ann.locator(".scores .who")).to_have_text(sides)
    taps(ann, "Menu", "Date")
    ann.get_by_label("Played on").fill("2024-07-04")
    enter(ann, "Save the date")
    taps(ann, "Menu", "Date Jul 4, 2024")


@pytest.mark.full
def test_twelve_are_seated_and_every_total_is_in_view(visitor):
    ann = visitor()
    open_pad(ann, "farkle", [f"Cousin {letter}" for letter in "ABCDEFGHIJKL"])
    bank(ann, 500)
    totals(ann, 500, *[0] * 11)
    for total in ann.locator(".scores .total").all():
        expect(total).to_be_in_viewport(ratio=1)


@pytest.mark.full
def test_number_keys_and_what_scores(visitor):
    ann = visitor()
    open_pad(ann, "farkle", ["Ann", "Ben"])
    for key in ("6", "5", "5", "Backspace", "0", "Enter"):
        ann.keyboard.press(key)
    totals(ann, 650, 0)
    ann.keyboard.press("f")
    shows(ann, 1, "farkle")
    taps(ann, "What scores")
    expect(ann.get_by_role("heading", name="What scores")).to_be_in_viewport()
    open_pad(ann, "bid", ["Ann", "Ben", "Cy"])
    for keys, shown in (
        (["1", "0"], "10 of 10 tricks bid"),
        (["3"], "13 of 10"),
        (["1", "Enter"], "4 tricks too many"),
    ):
        for key in keys:
            ann.keyboard.press(key)
        expect(ann.locator(".dock")).to_contain_text(shown)


@pytest.mark.full
def test_the_screen_is_kept_awake_where_the_browser_allows_it(visitor):
    ann = visitor()
    ann.add_init_script("navigator.wakeLock = { request: async (kind) => (window.locks ??= []).push(kind) }")
    open_pad(ann, "farkle", ["Ann", "Ben"])
    ann.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert ann.evaluate("locks") == ["screen", "screen"]


def test_a_game_kept_on_paper_is_entered_as_its_result(visitor):
    ann = visitor()
    ann.goto("/score/farkle")
    ann.get_by_role("link", name="Enter just the result").click()
    for seat, (name, score) in enumerate([("Ann", "9,050"), ("Ben", "10400"), ("Cy", "0")], 1):
        ann.get_by_label(f"Player {seat}", exact=True).fill(name)
        ann.get_by_label(f"Score {seat}", exact=True).fill(score)
    ann.get_by_label("Date").fill("2024-07-04")
    assert_accessible(ann)
    button(ann, "Save the result").click()
    expect(ann.locator("main")).to_contain_text("Jul 4, 2024 · Kept on paper")
    expect(ann.locator(".final-scores .won")).to_contain_text("Ben")
