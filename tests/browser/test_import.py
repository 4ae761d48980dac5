"""Importing on a small phone: the questions, the preview, replacing, fixing and undoing."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser.checks import assert_accessible
from tests.support.past_games import HEADINGS, finished_record, stored
from tests.support.score_files import case, outcomes

HEBREW, LONG = "שרה", "W" * 40


def choose(page, label, content):
    data = content.encode() if isinstance(content, str) else content
    page.get_by_label(label).set_input_files({"name": "past", "mimeType": "text/plain", "buffer": data})


def preview(page, content):
    page.goto("/history/import")
    choose(page, "File of results", content)
    page.get_by_role("button", name="Preview").click()


@pytest.mark.full
def test_importing_a_spreadsheet_through_its_questions(visitor, database):
    page = visitor()
    page.goto("/history")
    page.get_by_role("link", name="Import past results", exact=True).click()
    choose(page, "File of results", f"{HEADINGS}2024-03-04,Farkle,Ann,<i>lots</i>")
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("alert")).to_contain_text("Line 2: The score “<i>lots</i>”")
    assert_accessible(page)

    scores = ((HEBREW, "10,250"), (LONG, "900"), (HEBREW, "50"), (LONG, "10,000"))
    page.get_by_role("link", name="Choose the file again").click()
    choose(page, "File of results", HEADINGS + "".join(f'3/4/2024,Farkle,{who},"{n}"\n' for who, n in scores))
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


@pytest.mark.full
def test_importing_a_record(visitor):
    page = visitor()
    page.goto("/history/import")
    choose(page, "Record file", json.dumps(finished_record("bid")))
    page.get_by_role("button", name="Import the record").click()
    expect(page.get_by_role("heading", name="Score sheet")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert json.loads(download.value.path().read_bytes())["players"] == finished_record("bid")["players"]


@pytest.mark.full
def test_a_changed_column_is_shown_before_it_is_imported(visitor, database):
    page = visitor()
    preview(page, f"Date,Ann,{LONG},Snacks,Cy & Di\n2024-02-17,50,70,900,10")
    for answer in ("Bid", "People who played as a team"):
        page.get_by_label(answer).check()
    assert_accessible(page)
    page.get_by_role("button", name="Continue").click()
    winner = page.locator("tbody .winner")
    expect(winner).to_have_text("Snacks")
    assert_accessible(page)
    page.get_by_label("Snacks").select_option(label="Passed over")
    expect(winner).to_have_text(LONG)
    expect(winner).to_be_in_viewport()
    assert stored(database) == []
    page.get_by_role("button", name="Import 1 game").click()
    expect(page.get_by_text("Added 1 game")).to_be_visible()
    assert outcomes(stored(database)) == [f"Ann 50, {LONG} 70 won, Cy+Di 10"]


@pytest.mark.full
def test_keeping_another_game_where_the_lowest_wins(visitor, database):
    page = visitor()
    preview(page, "Date,Game,Ann,Ben\n2024-02-17,Hearts,30,104")
    assert_accessible(page)
    page.get_by_label("Keep them").click()
    expect(page.locator("tbody .winner")).to_have_text("Ben")
    page.get_by_label("The lowest score").click()
    expect(page.locator("tbody .winner")).to_have_text("Ann")
    assert_accessible(page)
    page.get_by_role("button", name="Import 1 game").click()
    expect(page.get_by_text("Added 1 game")).to_be_visible()
    assert outcomes(stored(database)) == ["Ann 30 won, Ben 104"]
    page.goto("/titles")
    expect(page.get_by_role("link", name="Hearts")).to_contain_text("Lowest wins")


@pytest.mark.full
def test_replacing_a_game_and_undoing_that(visitor, database):
    page = visitor()
    for name in ("corrected-before.csv", "corrected-after.csv"):
        preview(page, case(name))
        assert_accessible(page)
        page.get_by_role("button", name="Import").last.click()
        expect(page.get_by_role("heading", name="Imported")).to_be_visible()
    assert outcomes(stored(database)) == ["Ann 90, Ben 95 won"]
    page.get_by_role("link", name="Undo this import").click()
    assert_accessible(page)
    page.get_by_role("button", name="Yes, undo it").click()
    expect(page.get_by_role("heading", name="The import is undone")).to_be_visible()
    assert outcomes(stored(database)) == ["Ann 90 won, Ben 59"]


@pytest.mark.full
def test_fixing_teams_and_the_winner(visitor, database):
    page = visitor()
    preview(page, case("team-slip.csv").replace(b"Red.", b"Rde"))
    expect(page.locator(".past")).to_contain_text("It has teams of 1, 1 and 2.")
    page.get_by_role("button", name="Import 1 game").click()
    page.get_by_role("link", name="See the history").click()
    page.locator(".past").click()
    page.get_by_role("link", name="Fix this result").click()
    for player in (1, 3):
        page.get_by_label(f"Team of player {player}").select_option("2")
    winner = page.get_by_label("Winner")
    expect(winner.locator("option")).to_have_count(3)
    winner.select_option(index=2)
    assert_accessible(page)
    page.get_by_role("button", name="Save the result").click()
    expect(page.get_by_role("link", name="Fix this result")).to_be_visible()
    assert outcomes(stored(database)) == ["Ann+Cal 9000, Ben+Dee 7000 won"]
