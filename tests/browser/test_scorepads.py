"""A whole game of each rule set scored through the real controls, corrections included."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser.checks import assert_accessible
from tests.support.browser.playing import button, open_pad


def enter(page, name):
    """Tap a button that writes an entry, and wait for the entry."""
    before = page.locator(".frame").get_attribute("data-number")
    button(page, name).click()
    expect(page.locator(".frame")).not_to_have_attribute("data-number", before)


def type_in(page, points):
    for digit in str(points):
        button(page, f"{digit}$").click()


def bank(page, points):
    type_in(page, points)
    enter(page, "Bank")


def correct(page, entry):
    button(page, "Correct").click()
    button(page, entry).click()


def podium(page):
    expect(page.locator(".frame.over")).to_be_visible()
    return [
        re.sub(r"\s+", " ", text).replace(" winner", "")
        for text in page.locator(".podium li").all_inner_texts()
    ]


def test_house_farkle(visitor):
    ann, ben, screen = visitor(), visitor(), visitor(viewport={"width": 1920, "height": 1080})
    open_pad(ann, "farkle", ["Ann", "Ben"])
    ben.goto(ann.url)
    screen.goto(f"{ann.url}/screen")
    type_in(ann, 450)
    button(ann, "Bank 450").click()
    expect(ann.get_by_role("alert")).to_contain_text("500 in one turn")
    button(ann, "Farkle").dblclick()
    expect(ben.locator(".status")).to_contain_text("Ben’s turn: 500 to get in")
    bank(ben, 600)
    expect(ann.locator(".status")).to_contain_text("Ben banks 600")
    for name in ("Dice$", *["Keep a 4"] * 3, "Next roll", "Keep a 1"):
        button(ann, name).click()
    assert_accessible(ann)
    enter(ann, "Bank 500")
    button(ann, "Keypad").click()
    button(ben, "Take the stakes: 500, 2 dice").click()
    assert_accessible(ben)
    bank(ben, 100)
    expect(screen.locator(".standings")).to_contain_text(re.compile("Ann500.*Ben1,200"))
    assert_accessible(screen)

    correct(ann, "Ann banks 500")
    enter(ann, "Farkle")
    expect(ben.locator(".standings")).to_contain_text(re.compile("Ann0.*Ben1,200"))
    button(ann, "Correct").click()
    assert_accessible(ann)
    button(ann, "Ann farkles").first.click()
    bank(ann, 700)
    expect(ben.locator(".standings")).to_contain_text(re.compile("Ann700.*Ben1,200"))

    for name in ("Menu", "Someone joins"):
        button(ann, name).click()
    ann.get_by_label("Their name").fill("Cy")
    enter(ann, "Add them")
    bank(ann, 9300)
    expect(ben.locator(".status")).to_contain_text("Ben’s turn: 8,850 to win")
    enter(ben, "Farkle")
    bank(ben, 800)
    assert podium(ann) == podium(screen) == ["Ann 10,000", "Ben 1,200", "Cy 800"]
    assert_accessible(ann)
    ann.get_by_role("link", name="History").click()
    expect(ann.locator("main")).to_contain_text("10,000")


def test_standard_farkle_then_the_same_again_in_two_taps(visitor):
    ann = visitor()
    open_pad(ann, "farkle", ["Ann", "Ben"], "Standard rules")
    for points in (50, 9000, 9950, 100):
        bank(ann, points)
    assert podium(ann) == ["Ann 10,000", "Ben 9,100"]
    correct(ann, "Ben banks 100$")
    bank(ann, 0)
    assert podium(ann) == ["Ann 10,000", "Ben 10,000"]
    expect(ann.locator(".status")).to_contain_text("Ann and Ben win!")
    ann.goto("/")
    ann.get_by_role("link", name="Keep score for Farkle").click()
    assert_accessible(ann)
    button(ann, "Same as last time").click()
    expect(ann.locator(".status")).to_contain_text("Standard rules")
    button(ann, "Ben").click()
    expect(ann.locator(".status h2")).to_have_text("Ben’s turn")


def test_bid(visitor):
    ann = visitor()
    open_pad(ann, "bid", ["Ann", "Ben"])
    for cards in range(10, 0, -1):
        dealer, other = ("Ann", "Ben") if cards % 2 == 0 else ("Ben", "Ann")
        expect(ann.locator(".status")).to_contain_text(
            re.compile(f"What does {other} bid.*{dealer} deals {cards} card")
        )
        enter(ann, "1 trick")
        expect(button(ann, f"{cards - 1}, barred")).to_be_disabled()
        enter(ann, f"{cards} trick")
        expect(button(ann, "1 trick too many")).to_be_disabled()
        if cards == 10:
            assert_accessible(ann)
        button(ann, f"Fewer: {dealer}").click()
        enter(ann, "Score the round")
    assert podium(ann) == ["Ann 55", "Ben 55"]
    correct(ann, r"Round 1 \(10 cards\): Ann takes")
    button(ann, "More: Ann").click()
    button(ann, "Fewer: Ben").click()
    enter(ann, "Score the round")
    assert podium(ann) == ["Ann 75", "Ben 44"]


def test_hand_and_foot_from_two_phones_at_once(visitor):
    ann, ben = visitor(), visitor()
    open_pad(ann, "hand-and-foot", ["Ann", "Ben", "Cy", "Di"])
    ben.goto(ann.url)
    for minimum in (60, 90, 120, 150):
        expect(ann.locator(".status")).to_contain_text(f"{minimum} to open")
        button(ann, "Count for Ann and Cy").click()
        button(ben, "Count for Ben and Di").click()
        ann.get_by_label("Cards melded, in points").fill("400")
        ann.get_by_label("Went out").check()
        for name in ("More: Red 3s", "Count cards left by value"):
            button(ben, name).click()
        ben.get_by_label("Cards left: Jokers").fill("2")
        if minimum == 60:
            assert_accessible(ben)
            button(ann, "Save").click()
            expect(ann.get_by_role("dialog")).to_contain_text(
                "Going out takes 1 clean book and 2 dirty books more"
            )
            button(ann, "No, go back").click()
        for name in ("More: Clean", "More: Dirty", "More: Dirty"):
            button(ann, name).click()
        enter(ann, "Save")
        expect(ann.locator(".itemized").first).to_contain_text("Going out100")
        enter(ben, "Save")
    assert podium(ann) == ["Ann and Cy 6,400", "Ben and Di −2,400"]
    correct(ben, "Round 2: .* for Ben and Di")
    button(ben, "Fewer: Red 3s").click()
    enter(ben, "Save")
    assert podium(ben) == ["Ann and Cy 6,400", "Ben and Di −1,900"]


@pytest.mark.parametrize("ending", ["Put aside for later", "End early"])
def test_a_game_is_stopped_and_taken_up_again(visitor, ending):
    ann = visitor()
    open_pad(ann, "farkle", ["Ann", "Ben"])
    bank(ann, 500)
    for name in ("Menu", ending):
        button(ann, name).click()
    if ending == "End early":
        button(ann, "End it").click()
        assert podium(ann) == ["Ann 500", "Ben 0"]
    else:
        ann.get_by_text("Put aside (1)").click()
        ann.get_by_role("link", name="Farkle scorepad").click()
    button(ann, "(Resume|Carry on)").click()
    bank(ann, 600)
    expect(ann.locator(".standings")).to_contain_text(re.compile("Ann500.*Ben600"))
