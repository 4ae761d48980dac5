"""Hints, the review and the strategy card, from a real solve."""

import re
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.api_clients import SHORT, ApiTable
from tests.support.browser.checks import assert_accessible
from tests.support.browser.playing import button, open_pad, play_to_the_end, save_rules, seat_together
from tests.support.experts import think_in_this_process
from tests.support.plain_moves import plain_move

# The kernels may have to be compiled first.
COMPILING = 240_000


@pytest.mark.full
def test_farkle_is_coached_from_the_strategy_card_to_the_review(visitor, database, services, monkeypatch):
    think_in_this_process(services, monkeypatch)
    save_rules(database, "farkle", {"target": 2_000})
    (ann,) = seat_together(visitor, "Farkle", names=["Ann"], rules="Ours")
    table = ann.url
    ann.goto(f"{table}/strategy")
    expect(ann.get_by_role("heading", name="strategy card")).to_be_visible(timeout=COMPILING)
    expect(ann.locator("main")).to_contain_text("the best play for two players")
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
    for name in ("Hint", *(f"Rolled a {face}" for face in "666623"), "What should I do"):
        button(ann, name).click()
    expect(ann.locator(".advice")).to_contain_text("Keep four 6s and bank.", timeout=COMPILING)
    expect(ann.locator(".advice .die.wanted")).to_have_count(4)
    expect(ann.locator(".advice .gold")).to_have_text("Bank")
    expect(ann.locator(".advice")).not_to_contain_text("%")
    button(ann, "Why").click()
    expect(ann.locator(".advice")).to_contain_text(re.compile(r"\d% to win"))
    assert_accessible(ann)


def played_plainly(table):
    while (turn := table.turn) is not None:
        table.move(turn, plain_move(table.game, table.state(turn)["view"]))
    return table


@pytest.mark.full
@pytest.mark.parametrize(("players", "made"), [(5, 9), (8, 14)])
def test_a_crowded_replay_fits_a_phones_width(visitor, api, players, made):
    table, page = played_plainly(ApiTable(api, "bid", [None] * players, SHORT["bid"])), visitor()
    page.goto(f"/t/{table.code}/replay#{made}")
    expect(page.locator(".plate")).to_have_count(players)
    assert page.locator(".board").evaluate("(board) => board.scrollWidth - board.clientWidth") == 0


@pytest.mark.full
@pytest.mark.parametrize(
    ("game", "rules"),
    [("farkle", {"target": 3_000}), ("bid", {"max_cards": 5}), ("hand-and-foot", SHORT["hand-and-foot"])],
)
def test_a_moment_shows_its_pieces_and_opens_at_the_table_with_the_advice(visitor, api, game, rules):
    table, page = played_plainly(ApiTable(api, game, rules=rules)), visitor()
    page.goto(f"/t/{table.code}/review")
    page.get_by_role("link", name="Ben").click(timeout=COMPILING)
    expect(page.get_by_role("heading", name="Ben’s costliest decisions")).to_be_visible()
    moment = page.locator(".moments li", has=page.locator(".card, .die")).first
    move, better = moment.locator("h3 .grow").inner_text(), moment.locator("dd b").inner_text()
    assert_accessible(page)
    moment.get_by_role("link", name=f"See {move}").click()
    expect(page.locator(".status")).to_contain_text(f"{move}: Ben to choose")
    expect(page.locator(".note")).to_contain_text(better)
    assert_accessible(page)
    button(page, "Next").click()
    expect(page.locator(".status")).to_contain_text(f"{move} of")
    expect(page.locator(".note")).to_have_count(0)
    page.get_by_role("link", name="Review").click()
    expect(page.get_by_role("heading", name="Ben’s costliest decisions")).to_be_visible()

    button(moment, "Play on from here").click()
    expect(page.locator(".status.urgent")).to_contain_text("Practice: ")
    expect(page.locator(".note")).to_contain_text(f"Ben’s seat at {move.lower()}")
    practice = page.url
    page.goto(f"/t/{table.code}/replay")
    button(page, "Coach’s next note").click()
    expect(page.locator(".note")).to_contain_text("Better: ")
    page.goto(f"/t/{table.code}/review/{move.split()[1]}")
    expect(page.locator(".note")).to_contain_text(better)
    button(page, "Play on").click()
    expect(page).to_have_url(practice)


@pytest.mark.full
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
