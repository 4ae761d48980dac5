"""A whole game of each rule set scored through the real controls, corrections included."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser.checks import assert_accessible
from tests.support.browser.double_taps import DoubleTapper
from tests.support.browser.playing import button, open_pad, save_rules
from tests.support.browser.scoring import bank, enter, in_front, podium, says, shows, taps, totals, type_in
from tests.support.browser.tv import moments, tv_for


def test_house_farkle(visitor):
    ann, ben = visitor(), visitor()
    open_pad(ann, "farkle", ["Ann", "Ben"])
    ben.goto(ann.url)
    screen = tv_for(visitor, ann)
    type_in(ann, 450)
    taps(ann, "Bank 450")
    expect(ann.get_by_role("dialog")).to_contain_text("at least 500 to get in")
    enter(ann, "No, go back", "Farkle")
    says(ben, "Ben’s turn Needs 500 to get in")
    bank(ben, 600)
    shows(ann, 1, "600")
    says(screen, "Ben banks 600")
    expect(ann.locator("#announcer")).to_have_text("Ben banks 600. Ann’s turn")
    taps(ann, "Add up the dice", *["Keep a 4"] * 3, "Next roll", "Keep a 1")
    assert_accessible(ann)
    enter(ann, "Bank 500")
    taps(ann, "Type the score")
    taps(ben, "Take stakes 500, 2 dice")
    assert_accessible(ben)
    bank(ben, 100)
    totals(screen, 500, 1_200)
    expect(screen.locator(".banner")).to_have_text("High Stakes: Ann is offered 600.")
    assert_accessible(screen)

    taps(ann, "Score sheet", "Ann, round 2: 500")
    type_in(ann, 700)
    assert_accessible(ann)
    enter(ann, "Save 700")
    totals(ben, 700, 1_400)

    taps(ann, "Close", "Menu", "Players and seats", "Someone joins")
    ann.get_by_label("Their name").fill("Cy")
    enter(ann, "Add them")
    type_in(ann, 9300)
    says(ann, "That makes 10,000 in all")
    taps(ann, "Bank 9,300 for .?Ann")
    expect(ann.get_by_role("dialog")).to_contain_text("9,300 is a very big turn for Ann")
    enter(ann, "Yes")
    says(ben, "Ben’s last turn Needs 8,650 to win")
    bank(ben, 0, 800)
    assert podium(ann) == podium(screen) == ["Ann wins! 10,000", "Ben 1,400", "Cy 800"]
    assert moments(screen) == ["Farkle!", "High Stakes", "Last round!", "Ann wins!"]
    assert_accessible(ann)
    ann.get_by_role("link", name="History").click()
    expect(ann.locator("main")).to_contain_text("10,000")


@pytest.mark.full
def test_standard_farkle_then_the_same_again_on_every_phone_and_the_tv(visitor, database):
    save_rules(database, "farkle", {"preset": "standard", "target": 1_000})
    ann, ben = visitor(), visitor()
    open_pad(ann, "farkle", ["Ann", "Ben"], "Ours")
    screen = tv_for(visitor, ann)
    bank(ann, 50, 900, 950, 50)
    assert podium(ann) == ["Ann wins! 1,000", "Ben 950"]
    taps(ann, "Score sheet", "Ben, round 2")
    type_in(ann, 100)
    enter(ann, "Save 100")
    assert podium(ann) == ["Ann and Ben win! 1,000"]
    expect(screen.locator(".remarks")).to_have_text("A tie at 1,000: the win is shared.")
    for phone in (ann, ben):
        phone.goto("/score/farkle")
        assert_accessible(phone)
        button(phone, "Same as last time").click()
        says(phone, "Ours")
    assert ann.url == ben.url
    taps(ann, "Someone joins")
    ann.get_by_label("Their name").fill("Cy")
    enter(ann, "Add them")
    says(ann, "Who starts?")
    expect(ann.locator(".board")).to_contain_text("Everyone rolls one die")
    assert_accessible(ann)
    enter(ann, "Cy")
    expect(screen.locator(".status h2")).to_have_text("Cy’s turn")


@pytest.mark.full
def test_a_rule_changed_at_the_table_holds_in_the_rematch(visitor, database):
    save_rules(database, "bid", {"max_cards": 1, "bonus": 5})
    ann = visitor()
    open_pad(ann, "bid", ["Ann", "Ben"], "Ours")
    first_game = ann.url

    def play():
        enter(ann, "1 trick")
        enter(ann, "1 trick")
        enter(ann, "Fewer: Ann", "Score the round")
        return podium(ann)

    assert play() == ["Ben wins! 6", "Ann 0"]
    taps(ann, "Menu", "Rules")
    ann.get_by_role("link", name="Edit").click()
    ann.locator("summary", has_text="Scoring").click()
    ann.locator('[name="bonus"]').fill("20")
    button(ann, "Save$").click()
    ann.wait_for_url(lambda address: "/edit" not in address)
    ann.goto(first_game)
    taps(ann, "Play again")
    says(ann, "Bid · Ours")
    enter(ann, "Ann")
    assert play() == ["Ben wins! 21", "Ann 0"]


def test_bid(visitor, database):
    save_rules(database, "bid", {"max_cards": 4})
    ann = visitor()
    open_pad(ann, "bid", ["Ann", "Ben"], "Ours")
    screen = tv_for(visitor, ann)
    for cards in range(4, 0, -1):
        dealer, other = ("Ann", "Ben") if cards % 2 == 0 else ("Ben", "Ann")
        says(ann, re.compile(f"What does {other} bid.*{cards} card"))
        enter(ann, "1 trick")
        expect(button(ann, f"{cards - 1} tricks?, not allowed")).to_be_visible()
        if cards == 4:
            assert_accessible(ann)
        enter(ann, f"{cards} trick")
        expect(button(ann, "1 trick too many")).to_be_visible()
        if cards == 4:
            assert_accessible(ann)
        enter(ann, f"Fewer: {dealer}", "Score the round")
    assert podium(ann) == ["Ann and Ben win! 22"]
    assert moments(screen) == ["Round 1 is over", "Round 2 is over", "Last round!", "Ann and Ben win!"]
    enter(
        ann,
        "Score sheet",
        "Ann, round 1",
        "Took 3: change the tricks",
        "More: Ann",
        "Fewer: Ben",
        "Save the tricks",
    )
    assert podium(ann) == ["Ann wins! 36", "Ben 11"]
    taps(ann, "Score sheet", "Ben, round 1", "0 tricks")
    expect(ann.get_by_role("dialog")).to_contain_text("The dealer may not bid 4")
    enter(ann, "Yes")
    assert podium(ann) == ["Ann wins! 36", "Ben 21"]


@pytest.mark.full
def test_hand_and_foot_from_two_phones_at_once(visitor):
    ann, ben = visitor(), visitor()
    open_pad(ann, "hand-and-foot", ["Ann", "Ben", "Cy", "Di"])
    ben.goto(ann.url)
    for minimum in (60, 90, 120, 150):
        says(ann, f"{minimum} to open")
        taps(ann, "Count for Ann and Cy")
        taps(ben, "Count for Ben and Di")
        if minimum == 60:
            taps(ben, "Save")
            expect(ben.get_by_role("dialog")).to_contain_text("Nothing is filled in")
            taps(ben, "No, go back")
        ann.get_by_label("Points melded", exact=True).fill("400")
        ann.get_by_label("Went out", exact=True).check()
        taps(ben, "More: Red 3s", "Add up the points left")
        ben.get_by_label("Points left: jokers").fill("2")
        if minimum == 60:
            assert_accessible(ben)
            taps(ann, "Save")
            expect(ann.get_by_role("dialog")).to_contain_text("takes 1 clean book and 2 dirty books more")
            taps(ann, "No, go back")
        enter(ann, "More: Clean", "More: Dirty", "More: Dirty", "Save")
        shows(ben, 0, "+1,600")
        enter(ben, "Save")
    assert podium(ann) == ["Ann and Cy win! 6,400", "Ben and Di −2,400"]
    taps(ben, "Score sheet")
    expect(ben.locator(".sheet")).to_contain_text("Going out100")
    enter(ben, "Ben and Di, round 2", "Fewer: Red 3s", "Save")
    assert podium(ben) == ["Ann and Cy win! 6,400", "Ben and Di −1,900"]
    enter(ben, "Ben and Di, round 1", "Remove the count")
    says(ann, "Round 4 of 4")
    taps(ann, "Dismiss")
    expect(ann.locator(".note")).to_contain_text("Round 1 has no count for Ben and Di.")
    enter(ann, "Fill it in", "More: Red 3s", "Save")
    assert podium(ann) == ["Ann and Cy win! 6,400", "Ben and Di −1,800"]


@pytest.mark.full
@pytest.mark.parametrize("ending", ["Put aside for later", "End early"])
def test_a_game_is_stopped_and_taken_up_again(visitor, ending):
    ann = visitor()
    open_pad(ann, "farkle", ["Ann", "Ben"])
    bank(ann, 500)
    taps(ann, "Menu", ending)
    if ending == "End early":
        taps(ann, "End it")
        assert podium(ann) == ["Ann wins! 500", "Ben 0"]
    else:
        ann.get_by_role("link", name="Play Farkle").click()
        ann.get_by_role("link", name="Keep score", exact=True).click()
        ann.get_by_role("link", name="Ann 500, Ben 0 Put aside").click()
    button(ann, "(Go on with|Keep playing)").click()
    bank(ann, 600)
    totals(ann, 500, 600)


DOUBLED = {
    "farkle": (
        {"target": 1_000},
        "Farkle/6/00/Bank/Undo/Put it back/5/00/Bank/Take stakes/50/Bank/"
        "Score sheet/Ann, round 2/7/00/Save/Close/Farkle",
        ["Ben wins! 1,350", "Ann 700"],
    ),
    "bid": (
        {"max_cards": 2},
        "1 trick/1 trick/Yes/Score the round/0 tricks/0 tricks/More: Ann/Score the round",
        ["Ben wins! 21", "Ann 11"],
    ),
    "hand-and-foot": (
        {"minimums": [60]},
        "Count for Ben/More: Red 3s/Save/Count for Ann/Save/Yes",
        ["Ann wins! 0", "Ben −500"],
    ),
}


@pytest.mark.full
@pytest.mark.parametrize("game", DOUBLED)
def test_a_whole_pad_with_every_tap_doubled(visitor, database, game):
    """Digits and steppers are tapped once, since a second tap on those means another digit or step."""
    rules, names, final = DOUBLED[game]
    save_rules(database, game, rules)
    ann = visitor(tap_guard=True)
    ann.clock.install()
    open_pad(ann, game, ["Ann", "Ben"], "Ours")
    press = DoubleTapper(ann)
    for name in names.split("/"):
        control = button(in_front(ann), f"{name}$" if name.isdecimal() else name).last
        if control.get_attribute("data-repeats") is None:
            press(control)
        else:
            ann.clock.run_for(1_000)
            control.click()
    assert podium(ann) == final
