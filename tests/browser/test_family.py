"""The family's pages on a small phone, with awkward names."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from gamenight.games.record import Record, replay
from gamenight.tables.table import placings
from tests.support.browser.checks import assert_accessible, assert_fits
from tests.support.past_games import HEADINGS, finished_record, person, result, store, stored

MARKUP, EMOJI, HEBREW, LONG = '<b>Al</b> "O\'Neil"', "Zoë 🎲", "שרה", "W" * 40
NAMES = [MARKUP, EMOJI, HEBREW, LONG, "Ann", "Ben", "Cy", "Dee"]


@pytest.fixture
def games(database):
    """One of each game, with its score sheet, after enough others to fill a page."""
    earlier = [result({MARKUP: 9_000 + 150 * day, HEBREW: 10_000, LONG: 8_000}, day) for day in range(22)]
    whole = []
    for game in ("farkle", "bid", "hand-and-foot"):
        final = replay(Record(**finished_record(game)))
        seats = placings(NAMES[: len(final.scores)], final.scores, final.winners, final.sheet())
        whole.append(replace(result({}, 30, game), placings=seats, sheet=final.sheet()))
    return store(database, *earlier, *whole)[-3:]


def choose(page, label, content):
    page.get_by_label(label).set_input_files(
        {"name": "past", "mimeType": "text/plain", "buffer": content.encode()}
    )


def test_every_page_fits_and_is_accessible(visitor, database, games):
    page, al = visitor(), person(database, MARKUP)
    people = f"/people/{al}"
    paths = ("", f"/game/{games[1]}", "/standings", "/records", "/people", people, f"{people}/name")
    for path in (*paths, f"{people}/merge?other={person(database, HEBREW)}"):
        page.goto(f"/history{path}")
        expect(page.locator("main")).to_contain_text(MARKUP)
        assert_accessible(page)
    for path in (f"/game/{games[0]}", f"/game/{games[2]}", f"/people/{person(database, LONG)}", "/deleted"):
        page.goto(f"/history{path}")
        assert_fits(page)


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


def test_importing_a_spreadsheet_through_its_questions(visitor, database):
    page = visitor()
    page.goto("/history")
    page.get_by_role("link", name="Import past results", exact=True).click()
    choose(page, "CSV file", f"{HEADINGS}2024-03-04,Farkle,Ann,<i>lots</i>")
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("alert")).to_contain_text("Line 2: The score “<i>lots</i>”")
    assert_accessible(page)

    scores = ((HEBREW, "10,250"), (LONG, "900"), (HEBREW, "50"), (LONG, "10,000"))
    choose(page, "CSV file", HEADINGS + "".join(f'3/4/2024,Farkle,{who},"{n}"\n' for who, n in scores))
    page.get_by_role("button", name="Preview").click()
    for answer in ("April 3, 2024", "Separate games"):
        page.get_by_label(answer).check()
        assert_accessible(page)
        page.get_by_role("button", name="Continue").click()
    expect(page.locator(".past").first).to_contain_text("Apr 3, 2024")
    assert_accessible(page)
    assert stored(database) == []
    page.get_by_role("button", name="Import 2 games").click()
    page.get_by_role("link", name="See the history").click()
    expect(page.locator(".past").last).to_contain_text("10,250")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    assert f"{HEBREW},10250" in download.value.path().read_text(encoding="utf-8")


def test_importing_a_record(visitor):
    page = visitor()
    page.goto("/history/import")
    choose(page, "Record file", json.dumps(finished_record("bid")))
    page.get_by_role("button", name="Import the record").click()
    expect(page.get_by_role("heading", name="Score sheet")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert json.loads(download.value.path().read_bytes())["players"] == finished_record("bid")["players"]
