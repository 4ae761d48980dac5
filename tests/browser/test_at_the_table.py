"""Each game's own controls, on a small phone."""

import re

from playwright.sync_api import expect

from gamenight.games.cards import DECK
from tests.support.browser.checks import assert_accessible, assert_fits
from tests.support.browser.playing import button, save_rules, seat_together
from tests.support.fixed_chance import load_the_dice, stack_the_deck


def keep(page, *faces):
    for face in faces:
        button(page, f"Die {face}", pressed=False).first.click()


def pick(page, ranks):
    for rank in ranks.split():
        page.locator(f'.ranks button[data-rank="{rank}"]').click()


def test_farkle_shows_each_turn_of_events(visitor, monkeypatch):
    load_the_dice(monkeypatch, "33 61  111552 5 123446  666234  555123  44 23")
    ann, ben = seat_together(visitor, "Farkle")
    expect(ben.locator(".opening")).to_contain_text(re.compile("Ann rolled highest.*A tie"))
    assert ann.title().startswith("● Your turn") and "Your turn" not in ben.title()
    button(ann, "Roll 6").click()
    keep(ann, 1, 1, 1, 5, 5)
    expect(ann.locator(".tally")).to_contain_text("These dice: 400. 100 more to get in.")
    expect(button(ann, "Bank")).to_be_disabled()
    assert_accessible(ann)
    button(ann, "Roll 1 die").click()
    expect(button(ann, "Die")).to_have_count(1)
    keep(ann, 5)
    expect(ann.locator(".tally")).to_contain_text("Hot dice!")
    button(ann, "Roll 6").click()
    expect(button(ann, "Die")).to_have_count(6)
    keep(ann, 1)
    button(ann, "Bank 550").click()
    button(ben, "Roll 6").click()
    keep(ben, 6, 6, 6)
    button(ben, "Bank 600").click()
    expect(button(ann, "Take the stakes")).to_contain_text("600, roll 3 dice")
    button(ann, "Start afresh").click()
    keep(ann, 5, 5, 5, 1)
    button(ann, "Roll 2").click()
    expect(ann.locator(".stamp")).to_have_text("Ann has a free roll!")
    button(ann, "Roll 2").click()
    expect(ben.locator(".stamp")).to_have_text("Ann farkled!")
    expect(ben.locator("#announcer")).to_contain_text("farkle! 600 lost. Your turn")


def test_bid_bars_the_dealer_marks_playable_cards_and_leaves_the_trick_up(visitor, database, monkeypatch):
    save_rules(database, "bid", {"max_cards": 2})
    stack_the_deck(monkeypatch, "AS 2C KS 3D 4H")
    ann, ben = seat_together(visitor, "Bid", rules="Ours", seats=2)
    for name in ("1 trick", "Bid 1"):
        button(ann, name).click()
    expect(button(ben, "1, barred")).to_be_disabled()
    expect(ben.locator(".dock")).to_contain_text("the bids would add up to the 2 tricks")
    assert_accessible(ben)
    for page, name in ((ben, "0 tricks"), (ben, "Bid 0"), (ann, "ace of spades"), (ann, "Play the ace")):
        button(page, name).click()
    expect(button(ben, "king of spades")).to_be_enabled()
    expect(button(ben, "3 of diamonds")).to_be_disabled()
    assert_accessible(ben)
    button(ben, "king of spades").click()
    button(ben, "Play the king").click()
    expect(ben.locator(".ring")).to_contain_text("won")
    expect(ben.locator(".played .card")).to_have_count(2)
    button(ben, "So far").click()
    expect(ben.get_by_role("dialog")).to_contain_text(re.compile("The last trick.*Ann takes the trick"))
    assert_accessible(ben)


def test_hand_and_foot_stages_melds_cites_rules_and_asks_before_a_blunder(visitor, monkeypatch):
    ann_cards = "KS KH KD 5C 5D 5H AS AH 2C JK 9C " + "4C 4D 4H 4S 6C 6D 6H 6S 7C 7D 7H "
    stack_the_deck(monkeypatch, ann_cards + "9D 9H QS QH QD QC TS TH TD 3S 8C")
    ann, ben = seat_together(visitor, "Hand and Foot", seats=2)
    button(ann, "Draw two").click()
    expect(ann.locator(".ribbon.new").first).to_be_visible()
    pick(ann, "K K K 5 5 5")
    expect(ann.locator(".total")).to_have_text("45of 60")
    button(ann, "Lay down").click()
    expect(ann.get_by_role("alert")).to_contain_text("You need 60 to open. These melds make 45.")
    assert_accessible(ann)
    button(ann, "Rule$").click()
    expect(ann.locator("#rule-opening")).to_be_in_viewport()
    assert_accessible(ann)
    button(ann, "Close").click()
    for _ in range(3):
        button(ann, "Take back one.*5s").click()
    pick(ann, "A A 2")
    expect(ann.locator(".total")).to_have_text("90 ✓of 60")
    pick(ben, "Q Q Q")
    button(ann, "Lay down").click()
    expect(ben.get_by_role("img", name="Meld of 3 aces, 1 wild")).to_be_visible()

    pick(ann, "JK")
    button(ann, "Discard").click()
    expect(ann.get_by_role("dialog")).to_contain_text("Discard a wild?")
    button(ann, "No, go back").click()
    button(ann, "Clear").click()
    pick(ann, "9")
    button(ann, "Discard").click()
    # Ben's queens, picked while he waited, are still staged.
    button(ben, "Take the pile").click()
    expect(ben.locator(".total")).to_have_text("60 ✓of 60")
    button(ben, "Lay and take").click()
    expect(ann.get_by_role("img", name="Meld of 3 9s")).to_be_visible()


def test_one_laying_can_close_a_dirty_book_and_start_a_clean_meld(visitor, monkeypatch):
    stack_the_deck(monkeypatch, "KS KS KS KH KH KH KD KD KD 2C 9C")
    ann, _ = seat_together(visitor, "Hand and Foot", seats=2)
    pick(ann, "K K K K K K 2 K K K")
    button(ann, "Draw two").click()
    button(ann, "Lay down").click()
    expect(ann.get_by_role("img", name="1 dirty book: kings")).to_be_visible()
    expect(button(ann, "Meld of 3 kings, 0 wilds")).to_be_visible()


def test_forty_cards_stay_usable_on_a_small_phone(visitor, database, monkeypatch):
    save_rules(database, "hand-and-foot", {"hand_size": 25, "foot_size": 3, "decks": 4})
    naturals = [card for card in DECK if card[0] not in "23"]
    stack_the_deck(monkeypatch, " ".join(["JK", "2C", "3S", *naturals, *naturals]))
    ann, ben = seat_together(visitor, "Hand and Foot", rules="Ours", seats=2)
    for page in [ann, ben] * 13 + [ann]:
        button(page, "Draw two").click()
        expect(button(page, "Lay down")).to_be_visible()
        if page.get_by_role("group", name="Your 40 cards").count():
            break
        page.locator(".ranks button:enabled").nth(1).click()
        button(page, "Discard").click()
    assert page is ann and ann.evaluate("isSecureContext") is False
    assert_accessible(ann)
    stacks = ann.locator(".ranks button:enabled").all()
    assert sum(int(re.search(r": (\d+)", stack.get_attribute("aria-label"))[1]) for stack in stacks) == 40
    places = [stack.bounding_box() for stack in stacks]
    for stack in stacks:
        expect(stack).to_be_in_viewport(ratio=1)
    pick(ann, "A A A K K K")
    assert [
        stack.bounding_box() for stack in ann.locator(".ranks button").all() if stack.bounding_box() in places
    ] == places
    button(ann, "Lay down").click()
    expect(ann.get_by_role("group", name="Your 34 cards")).to_be_visible()
    # On its side, and zoomed to 200% on a phone and on a laptop.
    for width, height in ((640, 360), (180, 320), (640, 400)):
        ann.set_viewport_size({"width": width, "height": height})
        assert_fits(ann)
