"""Everything else that the pocket edition offers, with no signal. The build leaves libraries' parts out."""

import re

import pytest
from playwright.sync_api import expect

from tests.platforms.pocket.steps import link, saved_by, start_pad
from tests.support.api_clients import SHORT
from tests.support.browser.playing import (
    button,
    follow_marks,
    from_menu,
    lift_cover,
)
from tests.support.browser.scoring import bank

# Bots alone play each game to its end. Returns the tables' codes.
PLAY_OUT = """async (games) => {
  const codes = [];
  for (const [game, rules] of Object.entries(games)) {
    const seats = ["easy", "medium", "expert", "medium"].map((bot, seat) => ({ name: `Bot ${seat}`, bot }));
    const body = JSON.stringify({ game, rules, seats });
    const { code } = await (await fetch("/api/tables", { method: "POST", body })).json();
    while (!(await (await fetch(`/api/tables/${code}`)).json()).finished);
    codes.push(code);
  }
  return codes;
}"""
# Follows every link, but only one of those that differ in their query. Returns each one's status.
CRAWL = """async () => {
  const statuses = {}, waiting = ["/"], seen = new Set();
  for (const address of waiting) {
    const answer = await fetch(address);
    statuses[address] = answer.status;
    for (const [, link] of (await answer.text()).matchAll(/<a [^>]*href="(\\/[^"#]*)/g)) {
      const next = link.replaceAll("&amp;", "&"), kind = next.split("?")[0];
      if (!seen.has(kind)) seen.add(kind), waiting.push(next);
    }
  }
  return statuses;
}"""
NEEDS_A_COMPUTER = re.compile(r"/invite|/tv|/events|/join|qr\.svg")


def test_every_link_leads_somewhere_and_none_needs_a_computer(phone, tmp_path):
    app = phone.open()
    farkle, *cards = app.evaluate(PLAY_OUT, SHORT)
    (tmp_path / "past.csv").write_text("Date,Game,Ann,Ben,Cy\n25 Mar 2024,Farkle,10250,8400,7000\n")
    phone.go("/history/import").get_by_label("File of results").set_input_files(tmp_path / "past.csv")
    button(app, "Preview").click()
    expect(app.locator("main")).to_contain_text("3 new people")
    app.wait_for_load_state()
    app.locator("#how-read table select").last.select_option(label="Passed over")
    expect(app.locator("main")).to_contain_text("2 new people")
    button(app, "Import 1 game").click()
    link(app, "See the history").click()
    assert "10250" in saved_by(phone, link(app, "Export"), tmp_path / "export.csv").read_text()
    link(app, "Deleted games").click()
    expect(app.locator("h1")).to_contain_text("Deleted")
    phone.page.evaluate("history.back()")
    expect(app.locator("h1")).to_have_text("Past games")
    statuses = app.evaluate(CRAWL)
    assert {address: status for address, status in statuses.items() if status not in (200, 202)} == {}
    assert [address for address in statuses if NEEDS_A_COMPUTER.match(address)] == []
    assert [address for address in statuses if address.endswith("/review")] == [f"/t/{farkle}/review"]
    assert {"/book/download", "/titles", f"/t/{cards[0]}/replay"} <= statuses.keys()


@pytest.mark.full
def test_passing_the_phone_a_lesson_the_coach_and_large_print(phone):
    app = phone.open()
    link(app, "Play Bid").click()
    app.get_by_label("Your name").fill("Ann")
    button(app, "Set up the table").click()
    for seat, name in enumerate(("Ben", "Cy", "Di"), 1):
        app.get_by_label("Who else is playing?").fill(name)
        button(app, "Sit down").click()
        expect(app.locator(".seats li").nth(seat)).to_contain_text(name)
    expect(app.locator(".invitation")).to_have_count(0)
    button(app, "Start the game").click()
    lift_cover(app)
    button(app, "Hint").click()
    expect(app.locator(".note.hint")).to_contain_text(re.compile("bid", re.IGNORECASE))
    button(app, "Bid ").click()
    expect(app.locator(".status")).to_contain_text("Pass the device to")

    link(phone.go("/"), "Play Hand and Foot").click()
    app.get_by_label("Your name").fill("Ann")
    button(app, "Learn it").click()
    assert follow_marks(app, until=2)[-1].startswith("Step 2 of")

    start_pad(phone.go("/"))
    bank(app, 500, 600)
    from_menu(app)
    expect(app.get_by_role("dialog")).not_to_contain_text(re.compile("Invite|TV|[Aa]lerts"))
    button(app, "Display and sound").click()
    with phone.page.expect_response("**/api/prefs"):
        app.get_by_label("Large print").check()
    app.wait_for_function("() => !localStorage.getItem('prefs')")
    phone.page.reload()
    app = phone.settled()
    expect(app.locator(".frame.playing")).to_be_visible()
    expect(app.locator("html")).to_have_attribute("data-print", "large")
    from_menu(app)
    link(app, "Strategy card").click()
    expect(app.locator("main")).to_contain_text("This is an estimate: the coach needs a computer")
