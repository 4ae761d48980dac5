import pytest
from playwright.sync_api import expect

from tests.support.browser.checks import assert_accessible
from tests.support.long_games import ONE_POINT

HOSTILE = '"><script>a()</script> ليلى 🎲'


@pytest.mark.full
def test_changing_saving_exporting_deleting_and_importing(visitor, tmp_path):
    page = visitor()
    page.goto("/rules/farkle/edit?rules=standard")
    page.get_by_label("A name for these rules").fill(HOSTILE)
    target = page.get_by_label("Target", exact=True)
    target.fill("5.000")
    expect(page.get_by_role("alert")).to_contain_text("Target: give a whole number")
    page.get_by_role("button", name="Save").click()
    expect(target).to_be_focused()
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(page.get_by_label("A name for these rules")).to_have_value(HOSTILE)
    assert_accessible(page)

    target.fill("5,000")
    expect(page.get_by_role("status")).to_contain_text("a total of 5,000")
    expect(page.get_by_role("status")).to_be_in_viewport()
    expect(page.get_by_role("alert")).to_be_hidden()
    page.get_by_label("High Stakes").check()
    expect(page.locator("#preview .new")).to_contain_text(["High Stakes", "5,000"])
    expect(page.locator("#preview")).to_contain_text("Target: 5,000 (usually 10,000)")
    expect(page.get_by_text("Changed", exact=True).locator("visible=true")).to_have_count(2)
    assert_accessible(page)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_have_text(f"Saved as {HOSTILE}.")

    page.get_by_role("link", name="Edit").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export as a file").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    page.get_by_role("link", name="Delete").click()
    assert_accessible(page)
    page.get_by_role("button", name="Delete them").click()
    expect(page.get_by_role("heading", name="Edit the rules", exact=True)).to_be_visible()
    expect(page.locator(".rule-sets").get_by_text(HOSTILE)).to_have_count(0)
    expect(page.get_by_role("button", name="Put them back")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("A rules file").set_input_files(file)
    page.get_by_role("button", name="Import").click()
    page.get_by_role("link", name="Play by these rules").first.click()
    expect(page.get_by_label(HOSTILE)).to_be_checked()


@pytest.mark.full
def test_the_first_questions_follow_the_pick_and_shape_the_game(visitor):
    page = visitor()
    page.goto("/play/farkle")
    questions, link = page.get_by_text("How does your family play?"), page.get_by_text("Read or change")
    expect(page.get_by_role("button", name="Set up the table")).to_be_in_viewport()
    page.get_by_label("Standard rules").check()
    expect(questions).to_be_hidden()
    assert link.get_attribute("href").endswith("/rules/farkle/summary?rules=standard")
    page.get_by_label("House rules").check()
    questions.click()
    page.get_by_label("1,000").check()
    assert_accessible(page)
    page.get_by_label("Your name").fill("Ann")
    page.get_by_role("button", name="Set up the table").click()
    page.wait_for_url("**/t/*")
    page.goto(f"{page.url}/rules/reference")
    expect(page.get_by_role("row", name="Three 1s")).to_contain_text("1,000")


@pytest.mark.full
def test_rules_that_would_take_for_ever_are_saved_with_a_warning(visitor):
    page = visitor()
    page.goto("/rules/farkle/edit?rules=standard")
    warning = page.get_by_text("would probably be abandoned at 50,000 moves")
    for fold in page.locator("[data-group] summary").all():
        fold.click()
    for name, value in ONE_POINT.items():
        page.locator(f"[name={name}]").fill(str(value))
    expect(warning).to_be_in_viewport()
    assert_accessible(page)
    page.get_by_label("A single 1").fill("1,000")
    expect(warning).to_be_hidden()
    page.get_by_label("A single 1").fill("1")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved as")).to_be_visible()
    expect(warning).to_be_in_viewport()
    page.get_by_role("link", name="Change the rules").first.click()
    expect(page.locator("#warning")).to_be_visible()


@pytest.mark.full
def test_a_warning_does_not_cover_the_field_that_caused_it(visitor):
    page = visitor()
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto("/rules/hand-and-foot/edit?start=wild-book")
    page.get_by_text("Wilds and special books").click()
    field = page.get_by_label("Wild books to go out")
    field.evaluate("field => field.scrollIntoView({ block: 'end' })")
    field.fill("3")
    expect(page.get_by_text("nobody could go out")).to_be_in_viewport()
    box, bar = field.bounding_box(), page.locator(".save-bar").bounding_box()
    assert 0 < box["y"] < bar["y"] - box["height"]
