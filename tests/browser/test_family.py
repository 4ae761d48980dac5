"""The family's pages on a small phone, with awkward names."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from gamenight.engine.record import Record, replay
from gamenight.play.setup import Seat
from gamenight.play.table import placings
from tests.support.browser.checks import assert_accessible, assert_fits
from tests.support.past_games import finished_record, person, result, store, store_reviewed

MARKUP, EMOJI, HEBREW, LONG = '<b>Al</b> "O\'Neil"', "Zoë 🎲", "שרה", "W" * 40
NAMES = [MARKUP, EMOJI, HEBREW, LONG, "Ann", "Ben", "Cy", "Dee"]


@pytest.fixture
def games(database):
    """One of each game, with its score sheet, after enough others to fill a page."""
    earlier = [result({MARKUP: 9_000 + 150 * day, HEBREW: 10_000, LONG: 8_000}, day) for day in range(22)]
    whole = []
    for game in ("farkle", "bid", "hand-and-foot"):
        final = replay(Record(**finished_record(game)))
        seats = [Seat(name=name) for name in NAMES[: len(final.scores)]]
        placed = placings(seats, final.scores, final.winners, final.sheet())
        whole.append(replace(result({}, 30, game), placings=placed, sheet=final.sheet()))
    return store(database, *earlier, *whole)[-3:]


@pytest.mark.full
def test_every_page_fits_and_is_accessible(visitor, database, games):
    store_reviewed(database, [5] * 6 + [2] * 6, first_day=-20, name=MARKUP)
    page, al = visitor(), person(database, MARKUP)
    people = f"/people/{al}"
    paths = (
        "",
        f"/game/{games[1]}",
        "/standings?period=all",
        "/records?period=2024",
        "/champions",
        "/people",
        people,
        f"{people}/name",
    )
    for path in (*paths, f"{people}/merge?other={person(database, HEBREW)}"):
        page.goto(f"/history{path}")
        expect(page.locator("main")).to_contain_text(MARKUP)
        assert_accessible(page)
    for path in (f"/game/{games[0]}", f"/game/{games[2]}", f"/people/{person(database, LONG)}", "/deleted"):
        page.goto(f"/history{path}")
        assert_fits(page)


@pytest.mark.full
def test_finding_deleting_and_restoring_a_game(visitor, games):
    page = visitor()
    page.goto("/history")
    page.get_by_role("link", name="Older").click()
    expect(page.locator(".past")).to_have_count(5)
    page.get_by_role("combobox", name="Game").select_option(label="Bid")
    page.get_by_role("combobox", name="Person").select_option(label=EMOJI)
    page.get_by_role("button", name="Show").click()
    expect(page.locator(".past")).to_have_count(1)
    page.locator(".past").click()
    expect(page.get_by_role("img", name="Running totals")).to_be_visible()
    page.get_by_role("button", name="Delete this game").click()
    page.get_by_role("link", name="Games", exact=True).click()
    expect(page.get_by_text("24 games")).to_be_visible()
    page.get_by_role("link", name="Deleted games").click()
    page.get_by_role("link", name="Bid").click()
    page.get_by_role("button", name="Restore").click()
    page.get_by_role("link", name="Games", exact=True).click()
    expect(page.get_by_text("25 games")).to_be_visible()


@pytest.mark.full
def test_renaming_merging_and_separating(visitor, database):
    store(database, result({"Gran": 5, "Ben": 1}), result({HEBREW: 5, "Ben": 1}, 1))
    page = visitor()
    page.goto("/history/people")
    page.get_by_role("link", name="Gran").click()
    page.get_by_role("link", name="Rename or merge").click()
    page.get_by_label("Name").fill("ben")
    page.get_by_role("button", name="Save the name").click()
    expect(page.get_by_role("alert")).to_contain_text("already someone called ben")
    page.get_by_label("Name").fill(EMOJI)
    page.get_by_role("button", name="Save the name").click()
    page.get_by_role("link", name="Rename or merge").click()
    page.get_by_label("The other entry").select_option(label=HEBREW)
    page.get_by_role("button", name="Merge").click()
    page.get_by_role("button", name="Yes, merge them").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(EMOJI)
    expect(page.get_by_text("100% of 2 games")).to_be_visible()
    page.get_by_role("link", name="Rename or merge").click()
    page.get_by_role("button", name=f"Separate {HEBREW}").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(HEBREW)
    expect(page.get_by_text("100% of 1 game")).to_be_visible()
