"""Hand and Foot's table on a small phone: pick cards, then tap where they go."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from gamenight.engine.cards import DECK
from tests.support.browser.checks import assert_accessible, assert_fits
from tests.support.browser.playing import (
    MOVED_ON,
    agree,
    button,
    number_shown,
    pick,
    pile,
    play_until,
    save_rules,
    seat_together,
    tap,
)
from tests.support.browser.tv import moments, tv_for
from tests.support.fixed_chance import stack_the_deck

FOOT = "4C 4D 4H 4S 6C 6D 6H 6S 7C 7D 7H"
BENS = "9D 9H QS QH QD QC TS TH TD 3S 8C 5S 5S 6S 6S 7S 7S 8S 8S 9S 9S TS"


def dealt(visitor, monkeypatch, hand, draws="JD 7S", rules=None):
    stack_the_deck(monkeypatch, f"{hand} {FOOT} {BENS} {draws}")
    ann, ben = seat_together(visitor, "Hand and Foot", rules=rules, seats=2)
    button(ann, "Draw from the stock").click()
    expect(ann.locator(".status")).to_contain_text("You drew")
    return ann, ben


def place(page, ranks, where="New meld"):
    pick(page, ranks)
    button(page, where).click()


def lay_down(page):
    button(page, "Lay down").click()
    expect(page.locator(".placed")).to_have_count(0)


def test_melds_are_staged_in_place_rules_are_cited_and_blunders_questioned(visitor, monkeypatch):
    ann, ben = dealt(visitor, monkeypatch, "KS KH KD 5C 5D 5H AS AH 2C JK 9C", "7S QD")
    expect(ann.locator(".status")).to_contain_text("You drew a 7 and a queen.")
    expect(ben.locator(".status")).to_contain_text("Ann draws from the stock.")
    expect(button(ann, "queen of diamonds, new")).to_be_visible()
    place(ann, "K K K 5 5 5")
    expect(ann.locator(".missing")).to_have_text("You need 60 to open. These melds make 45.")
    expect(button(ann, "Lay down")).to_have_count(0)
    assert_accessible(ann)
    ann.locator(".missing").click()
    expect(ann.locator("#rule-opening")).to_be_in_viewport()
    assert_accessible(ann)
    button(ann, "Close").click()
    for _ in range(3):
        button(ann, r"Meld of \d 5s").click()
    place(ann, "A A 2")
    expect(button(ann, "Lay down")).to_contain_text("90 points, enough to open")
    place(ben, "Q Q Q")
    lay_down(ann)
    expect(ben.get_by_role("img", name="Meld of 3 aces, 1 wild")).to_be_visible()
    expect(ben.locator(".status")).to_contain_text("Ann opens with three kings and two aces with a wild.")

    place(ann, "JK", "Pile of")
    expect(ann.get_by_role("dialog")).to_contain_text("Discard a wild?")
    button(ann, "No, go back").click()
    button(ann, "Put back").click()
    place(ann, "9", "Pile of")
    # Ben's queens, placed while he waited, are still there.
    button(ben, "Pile of 1.*Take").click()
    expect(button(ben, "Take the pile")).to_contain_text("60 points, enough to open")
    button(ben, "Take the pile").click()
    expect(ann.get_by_role("img", name="Meld of 3 9s")).to_be_visible()


@pytest.mark.full
def test_each_wild_lands_on_the_meld_that_was_tapped_for_it(visitor, monkeypatch):
    ann, ben = dealt(visitor, monkeypatch, "4S 4S 4H KS KH KD 8D 8D 8H 2C 2D", "8H 9C")
    place(ann, "4 4 4 K K K 8 8 8 8")
    lay_down(ann)
    # A slip onto the 8s with nothing picked, and then one with a card that is no 8.
    button(ann, "Meld of 4 8s").click()
    place(ann, "9", "Meld of 4 8s")
    expect(ann.get_by_role("alert")).to_contain_text("Only 8s and wilds")
    button(ann, "Put back").click()
    place(ann, "2", "Meld of 4 8s")
    expect(ann.get_by_role("dialog")).to_contain_text("clean book that you still need")
    button(ann, "No, go back").click()
    button(ann, "Meld of 3 4s").click()
    place(ann, "2", "Meld of 3 kings")
    expect(ann.locator(".own .meld.placed")).to_have_count(2)
    lay_down(ann)
    for meld in ("4 4s, 1 wild", "4 8s, 0 wilds", "4 kings, 1 wild"):
        expect(ben.get_by_role("img", name=f"Meld of {meld}")).to_be_visible()


@pytest.mark.full
def test_one_laying_can_close_a_dirty_book_and_start_a_clean_meld(visitor, monkeypatch):
    ann, _ = dealt(visitor, monkeypatch, "KS KS KS KH KH KH KD KD KD 2C 9C")
    screen = tv_for(visitor, ann)
    place(ann, "K K K K K K 2")
    place(ann, "K K K")
    lay_down(ann)
    expect(ann.locator(".own .needs")).to_have_text("Books: 0 of 1 clean, 1 of 2 dirty")
    expect(button(ann, "Meld of 3 kings, 0 wilds")).to_be_visible()
    expect(screen.get_by_role("img", name="A dirty book of kings")).to_be_visible()
    assert moments(screen) == ["A book!"]


@pytest.mark.full
def test_cards_that_would_overfill_a_meld_stay_picked_and_books_grow_where_allowed(
    visitor, database, monkeypatch
):
    save_rules(database, "hand-and-foot", {"add_to_books": True})
    ann, _ = dealt(visitor, monkeypatch, "KS KS KS KH KH KH KD KD KD 2C 9C", rules="Ours")
    place(ann, "K K K K K K K K K")
    expect(ann.locator('.fan [aria-pressed="true"]')).to_have_count(2)
    button(ann, "Meld of 7 kings").click()
    button(ann, "Meld of 9 kings").click()
    lay_down(ann)
    place(ann, "K", "Add to books")
    lay_down(ann)
    expect(ann.get_by_role("group", name="Your 4 cards")).to_be_visible()
    expect(ann.locator(".own .meld")).to_have_count(0)


@pytest.mark.full
def test_a_discard_lays_down_what_is_placed_and_a_pile_that_cannot_be_taken_says_why(visitor, monkeypatch):
    ann, ben = dealt(visitor, monkeypatch, "AS AH AD 5C 5D 5H KS KH 2C JK 3C")
    place(ann, "A A A")
    place(ann, "3", "Pile of")
    expect(ben.get_by_role("img", name="Meld of 3 aces")).to_be_visible()
    pile(ben).click()
    expect(ben.get_by_role("alert")).to_contain_text("while a black 3 lies on top")


@pytest.mark.full
def test_a_third_ace_stays_in_the_hand_when_the_piles_ace_fills_the_book(visitor, monkeypatch):
    ann, ben = dealt(visitor, monkeypatch, "AS AS AS AH AH AH AD AD 9C 4C 5C", "JD 7S AC 8D")
    place(ann, "A A A A A")
    place(ann, "9", "Pile of")
    # Ben's two 9s and the pile's make only 30, but his queens and 10s make up the rest.
    button(ben, "Pile of 1.*Take").click()
    expect(ben.locator(".missing")).to_contain_text("These melds make 30.")
    button(ben, "Put back").click()
    button(ben, "Draw from the stock").click()
    place(ben, "A", "Pile of")
    expect(button(ann, "Pile of 2.*Take")).to_be_visible()
    place(ann, "A A A", "Pile of")
    expect(ann.locator(".status")).to_contain_text("1 card will stay in your hand")
    button(ann, "Take the pile").click()
    expect(ben.locator(".others .needs")).to_have_text("Books: 1 clean, 0 of 2 dirty")
    expect(ann.locator('.fan button[data-rank="A"]')).to_have_count(1)


@pytest.mark.full
def test_a_partners_move_leaves_placed_cards_where_they_are(visitor, database, monkeypatch):
    save_rules(database, "hand-and-foot", {"hand_size": 8, "foot_size": 3, "teams": 2})
    anns, bens = "AS AS AS AH AH AH 9C 9D  4C 4C 4C", "5S 5S 6S 6S 7S 7S 8S 8S  4D 4D 4D"
    stack_the_deck(monkeypatch, f"{anns} {bens} AD AD AC KS KH KD 9H 9S  4H 4H 4H  JD JH")
    ann, _, cy = seat_together(visitor, "Hand and Foot", ("Ann", "Ben", "Cy"), "Ours", seats=3)
    place(cy, "A A A K K K")
    expect(button(cy, "Wait for your turn")).to_be_disabled()
    button(ann, "Draw from the stock").click()
    place(ann, "A A A A A")
    lay_down(ann)
    expect(cy.locator(".missing")).to_contain_text("This would make 8 aces.")
    expect(button(cy, "Meld of 3 kings.*3 not laid down yet")).to_be_visible()
    button(cy, "Meld of 8 aces").click()
    expect(button(cy, "Wait for your turn")).to_be_visible()


@pytest.mark.full
@pytest.mark.parametrize("seed", range(3))
def test_whatever_random_taps_are_offered_the_rules_accept(visitor, database, seed):
    random = Random(seed)
    switches = ("take_with_wild", "take_onto_meld", "add_to_books", "out_without_discard")
    rules = {"hand_size": 14, "foot_size": 3, "draw": 4, "minimums": [40], "wild_book": 500 * (seed % 2)}
    save_rules(database, "hand-and-foot", rules | {name: random.random() < 0.6 for name in switches})
    (ann,) = seat_together(visitor, "Hand and Foot", ["Ann"], "Ours", seats=2)
    refusals, seen = [], set()
    ann.on("response", lambda answer: answer.status == 422 and refusals.append(answer.text()))

    def send(control):
        before = number_shown(ann)
        control.click()
        agree(ann, tap)
        ann.wait_for_function(MOVED_ON, arg=before)

    for _ in range(40):
        ann.locator(".playing .urgent, .frame.over").wait_for()
        if ann.locator(".frame.over").count():
            break
        hand = [piece.get_attribute("data-rank") for piece in ann.locator(".fan button").all()]
        if ann.locator(".stock:enabled").count():
            if not button(ann, "Pile of.*Take$").count():
                send(ann.locator(".stock"))
                continue
            pile(ann).click()
        elif random.random() < 0.75:
            rank = max(random.choices(hand, k=4), key=hand.count)
            wilds = [one for one in hand if one in ("2", "JK") and one != rank][: random.randint(0, 1)]
            pick(ann, " ".join([rank] * hand.count(rank) + wilds))
            ann.locator(".melds .wanted, .new-meld").last.click()
            agree(ann, tap)
        else:
            pick(ann, random.choice(hand))
            send(pile(ann))
            continue
        ann.locator(".lay:enabled, .missing, .guide").wait_for()
        if ann.locator(".lay").count():
            seen.add("offered")
            send(ann.locator(".lay"))
        else:
            seen.add("withheld")
            button(ann, "Put back").click()
            if ann.locator(".stock:enabled").count():
                send(ann.locator(".stock"))
    assert (refusals, seen) == ([], {"offered", "withheld"})


@pytest.mark.full
def test_a_rounds_items_outlast_a_reload_and_stay_in_the_score_sheet(visitor, database):
    rules = {
        "decks": 1,
        "hand_size": 6,
        "foot_size": 3,
        "minimums": [15, 15],
        "clean_books": 0,
        "dirty_books": 0,
    }
    save_rules(database, "hand-and-foot", rules)
    (ann,) = seat_together(visitor, "Hand and Foot", ["Ann"], "Ours", seats=2)
    play_until([ann], ann.locator(".between").count)
    items = ann.locator(".sheet .part").all_inner_texts()
    assert any("Points melded" in item for item in items)
    assert_accessible(ann)
    ann.reload()
    button(ann, "On to the next round").click()
    ann.reload()
    button(ann, "Round 2 of 2").click()
    expect(ann.locator(".overlay .part").first).to_be_visible()
    assert ann.locator(".overlay .part").all_inner_texts() == items
    assert_accessible(ann)


@pytest.mark.full
def test_with_many_sides_each_opens_on_a_tap(visitor, monkeypatch):
    stack_the_deck(monkeypatch, "AS")
    (ann,) = seat_together(visitor, "Hand and Foot", ["Ann"], seats=5)
    expect(ann.locator(".opens-team")).to_have_count(4)
    assert_accessible(ann)
    ann.locator(".opens-team").first.click()
    expect(ann.get_by_role("dialog")).to_contain_text("Needs 60 points to open")
    assert_accessible(ann)


@pytest.mark.full
def test_forty_cards_close_up_into_stacks_on_a_small_phone(visitor, database, monkeypatch):
    save_rules(database, "hand-and-foot", {"hand_size": 25, "foot_size": 3, "decks": 4})
    naturals = [card for card in DECK if card[0] not in "23"]
    stack_the_deck(monkeypatch, " ".join(["JK", "2C", "3S", *naturals, *naturals]))
    ann, ben = seat_together(visitor, "Hand and Foot", rules="Ours", seats=2)
    for page in [ann, ben] * 13 + [ann]:
        button(page, "Draw from the stock").click()
        expect(page.locator(".status")).to_contain_text("You drew")
        if page.get_by_role("group", name="Your 40 cards").count():
            break
        tap(page.locator(".fan button").nth(1))
        pile(page).click()
    assert page is ann and ann.evaluate("isSecureContext") is False
    assert_accessible(ann)
    pieces = ann.locator(".fan button").all()
    labels = [piece.get_attribute("aria-label") for piece in pieces]
    assert sum(int((re.match(r"(\d+) \w+s\b", label) or "01")[1]) for label in labels) == 40
    for piece in pieces:
        expect(piece).to_be_in_viewport(ratio=1)
    places = [round(piece.bounding_box()["x"]) for piece in pieces]
    pick(ann, "A A A K K K")
    assert [round(piece.bounding_box()["x"]) for piece in pieces] == places
    button(ann, "New meld").click()
    lay_down(ann)
    expect(ann.get_by_role("group", name="Your 34 cards")).to_be_visible()
    # On its side, and zoomed to 200% on a phone and on a laptop.
    for width, height in ((640, 360), (180, 320), (640, 400)):
        ann.set_viewport_size({"width": width, "height": height})
        assert_fits(ann)
