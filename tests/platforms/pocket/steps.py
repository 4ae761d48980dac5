"""What a person does in the pocket edition, by its own links."""

from playwright.sync_api import expect

from tests.support.browser.playing import button

SHEET = """async () => {
  const table = await fetch(`/api/tables/${document.getElementById("app").dataset.code}`);
  return (await table.json()).scores;
}"""


def link(app, name):
    return app.get_by_role("link", name=name)


def start_pad(app, game="Farkle", names=("Ann", "Ben")):
    """From the home page."""
    link(app, f"Play {game}").click()
    link(app, "Keep score").click()
    for seat, name in enumerate(names, 1):
        app.get_by_label(f"Player {seat}", exact=True).fill(name)
    button(app, "Start the scorepad").click()
    expect(app.locator(".status")).to_contain_text("Who starts?")
    button(app, names[0]).click()
    expect(app.locator(".frame.playing")).to_be_visible()


def back_to_the_game(app):
    app.locator("a.hero").click()
    expect(app.locator(".frame.playing")).to_be_visible()


def saved_by(phone, control, file):
    with phone.page.expect_download() as download:
        control.click()
    download.value.save_as(file)
    return file
