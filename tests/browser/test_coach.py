"""Hints, the review and the strategy card, from a real solve."""

import re
from io import BytesIO

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.browser.checks import assert_accessible
from tests.support.browser.playing import button, open_pad, play_to_the_end, save_rules, seat_together
from tests.support.experts import think_in_this_process

# The kernels may have to be compiled first.
COMPILING = 240_000


def test_farkle_is_coached_from_the_strategy_card_to_the_review(visitor, database, services, monkeypatch):
    think_in_this_process(services, monkeypatch)
    save_rules(database, "farkle", {"target": 2_000})
    (ann,) = seat_together(visitor, "Farkle", names=["Ann"], rules="Ours")
    table = ann.url
    ann.goto(f"{table}/strategy")
    expect(ann.get_by_role("heading", name="strategy card")).to_be_visible(timeout=COMPILING)
    expect(ann.locator("main")).to_contain_text("from the solved game")
    assert_accessible(ann)
    for paper in ("Letter", "A4"):
        assert len(PdfReader(BytesIO(ann.pdf(format=paper))).pages) == 1

    ann.goto(table)
    button(ann, "Roll 6").click()
    button(ann, "Hint").click()
    expect(ann.locator(".note.hint")).to_contain_text("Keep", timeout=COMPILING)
    expect(ann.locator(".note.hint")).not_to_contain_text("%")
    button(ann, "Why").click()
    expect(ann.get_by_role("dialog")).to_contain_text("% to win")
    button(ann, "Close").click()
    expect(button(ann, "Die", pressed=True).first).to_be_visible()
    ann.reload()
    play_to_the_end([ann])
    ann.get_by_role("link", name="Coach’s review").click()
    expect(ann.get_by_role("img", name="Chance to win")).to_be_visible(timeout=COMPILING)
    expect(ann.locator("main")).to_contain_text("Luck or choices?")
    assert_accessible(ann)

    open_pad(ann, "farkle", ["Ann", "Ben"], "Ours")
    for name in ("Coach", *(f"Rolled a {face}" for face in "666623"), "What should I do"):
        button(ann, name).click()
    expect(ann.locator(".advice")).to_contain_text("Keep four 6s and bank.", timeout=COMPILING)
    expect(ann.locator(".advice .die.wanted")).to_have_count(4)
    expect(ann.locator(".advice .gold")).to_have_text("Bank")
    expect(ann.locator(".advice")).not_to_contain_text("%")
    button(ann, "Why").click()
    expect(ann.locator(".advice")).to_contain_text(re.compile(r"\d% to win"))
    assert_accessible(ann)


def test_a_card_game_is_reviewed_and_stepped_through_with_all_cards_shown(visitor, database):
    save_rules(database, "bid", {"max_cards": 2})
    (ann,) = seat_together(visitor, "Bid", names=["Ann"], rules="Ours")
    play_to_the_end([ann])
    ann.get_by_role("link", name="Coach’s review").click()
    expect(ann.get_by_role("heading", name="costliest decisions")).to_be_visible(timeout=COMPILING)
    ann.get_by_role("link", name="Step through the game").click()
    button(ann, "Next").click()
    expect(ann.locator(".revealed .card")).to_have_count(8)
    assert_accessible(ann)
    for _ in range(5):
        ann.keyboard.press("ArrowRight")
    expect(ann.locator(".status")).to_contain_text(re.compile("Move 6 of 22.*leads"))
    expect(ann.locator(".revealed .card")).to_have_count(7)
    button(ann, "Back").click()
    expect(ann.locator(".revealed .card")).to_have_count(8)
