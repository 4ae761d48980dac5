import sys
from datetime import date

import pytest

from gamenight.engine.errors import Refused
from gamenight.imports import limits
from tests.support.score_files import asked, case, notes, outcomes, read
from tests.support.workbooks import EMPTY, ERROR, UNSAVED, ods, xls, xlsx, zipped

DAY = date(2024, 3, 4)
HEADINGS = ["Date", "Ann", "Ben"]


@pytest.mark.parametrize("workbook", [xlsx, xls, ods])
def test_sheets_are_read_as_the_games_that_they_are_named_for(workbook):
    data = workbook(
        {
            "Read me": [["Our scores"]],
            "Farkle 2024": [[], ["", *HEADINGS], ["", DAY, 10_150, 7299.99999999]],
            "Oh Hell": [HEADINGS, [DAY, -5, "40"]],
            "Yahtzee": [HEADINGS, [DAY, 200, 300]],
        }
    )
    assert list(asked(data)) == ["sheet_yahtzee"]
    games = read(data, sheet_yahtzee="skip")
    assert [(one.game, one.played.date()) for one in games] == [("farkle", DAY), ("bid", DAY)]
    assert outcomes(games) == ["Ann 10150 won, Ben 7300", "Ann -5, Ben 40 won"]
    assert notes(data, sheet_yahtzee="skip") == [
        "Passed over 1 sheet with no columns of dates and scores: “Read me”.",
        "Passed over 1 sheet as you chose: “Yahtzee”.",
    ]
    assert outcomes(read(data, sheet_farkle2024="skip", sheet_ohhell="skip", sheet_yahtzee="bid")) == [
        "Ann 200, Ben 300 won"
    ]


@pytest.mark.parametrize("workbook", [xlsx, xls, ods])
@pytest.mark.parametrize("cell", [ERROR, 10.125])
def test_a_cell_that_is_no_score_is_refused_by_its_sheet_and_row(workbook, cell):
    data = workbook(
        {"Notes": [["Hello"]], "Bid": [[*HEADINGS, "Cy"], [""], [DAY, 1, 2, cell], [DAY, 1, 2, 4]]}
    )
    with pytest.raises(Refused, match=r"Sheet “Bid”, row 3: The score .* under “Cy”"):
        read(data)


def test_a_formula_with_no_saved_value_is_refused_but_one_that_gives_nothing_is_empty():
    def with_cell(cell):
        return xlsx({"Bid": [[*HEADINGS, "Cy"], [DAY, 1, 2, cell], [DAY, 1, 2, 4]]})

    with pytest.raises(Refused, match="Row 2: The score “#formula with no saved value” under “Cy”"):
        read(with_cell(UNSAVED))
    assert outcomes(read(with_cell(EMPTY))) == ["Ann 1, Ben 2 won", "Ann 1, Ben 2, Cy 4 won"]


def test_a_workbook_without_dates_is_refused_for_each_of_its_sheets():
    data = xlsx({"Summary": [["Player", "Total"], ["Ann", 4]], "Bid": [["Ann", "Ben"], [50, 40]]})
    with pytest.raises(Refused) as refusal:
        read(data)
    assert [(place.unit, reason) for place, reason in refusal.value.faults] == [
        (f"sheet “{name}”, row", "No column is headed Date.") for name in ("Summary", "Bid")
    ]


def test_merged_cells_blank_rows_and_hidden_sheets():
    rows = [["Date", "Player", "Score"], [DAY, "Ann", 1], ["", "Ben", 2], [], [DAY, "Cy", 3], [DAY, "Di", 4]]
    merged = '<mergeCells><mergeCell ref="A2:A3"/></mergeCells>'
    data = xlsx({"Bid": rows, "Old Bid": rows}, hidden=["Old Bid"], after_rows=merged)
    assert outcomes(read(data, repeats="games")) == ["Ann 1, Ben 2 won", "Cy 3, Di 4 won"]


def test_a_game_that_is_on_two_sheets_is_asked_about():
    rows = [HEADINGS, [DAY, 1, 2], [DAY, 4, 3]]
    data = xlsx({"Bid": rows, "Bid (2)": [*rows, [DAY, 5, 6]]})
    assert "Sheet “Bid (2)”, row 2 has the same game as sheet “Bid”, row 2" in asked(data)["copies"].text
    assert [len(read(data, copies=answer)) for answer in ("once", "each")] == [3, 5]


def stray(cell):
    return xlsx({"Bid": [HEADINGS, [DAY, 1, 2]]}, more_rows=f'<row><c r="{cell}"><v>1</v></c></row>')


REPEATED = (
    '<table:table-row table:number-rows-repeated="1000000"><table:table-cell '
    'table:number-columns-repeated="90" office:value-type="float" office:value="1"/></table:table-row>'
)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        pytest.param(case("workbook.xlsx")[:2_000], "cannot be read as", id="cut short"),
        pytest.param(zipped({"word/document.xml": "<a/>"}), "cannot be read as", id="another zip"),
        pytest.param(b"\xd0\xcf\x11\xe0" + bytes(600), "cannot be read as", id="old and damaged"),
        pytest.param(xlsx(dict.fromkeys(map(str, range(101)), ())), "100 sheets at most", id="sheets"),
        pytest.param(stray("XFD1048576"), "stray cells", id="last cell"),
        pytest.param(stray("CA65536"), "stray cells", id="far cell"),
        *[pytest.param(ods({"Bid": []}, REPEATED), "stray cells", id="memory")] * (sys.platform == "linux"),
    ],
)
def test_refusals(data, reason):
    with pytest.raises(Refused, match=reason):
        read(data)


def test_a_workbook_that_unpacks_to_too_much():
    with pytest.raises(Refused, match="unpacks to more than 80 MB"):
        read(zipped({"content.xml": bytes(limits.LARGEST_UNPACKED + 1)}))
