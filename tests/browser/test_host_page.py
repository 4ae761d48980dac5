import pytest
from playwright.sync_api import expect

from gamenight.storage.files import FILE_NAME
from tests.support.api_clients import Pad
from tests.support.browser.checks import assert_accessible, assert_fits
from tests.support.hosting import Host, eventually


@pytest.mark.full
def test_an_evening_of_hosting(visitor, tmp_path):
    page, watcher = visitor(), visitor()

    def tap(name):
        page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).click()

    with Host(tmp_path, "--public-url", "https://games.test") as host:
        page.goto(eventually(lambda: host.opened)[0])
        expect(page.get_by_text("No phone has gotten through yet")).to_be_visible()
        assert (
            page.get_by_alt_text("A QR code for https://games.test").evaluate("(code) => code.decode()")
            is None
        )
        page.get_by_label("A new passphrase").fill("blue teapot")
        host.phone.get("/", headers={"x-forwarded-for": "127.0.0.9"})
        expect(page.get_by_text("A phone has gotten through")).to_be_visible()
        expect(page.get_by_label("A new passphrase")).to_have_value("blue teapot")
        assert_accessible(page)

        host.phone.headers["x-gamenight-passphrase"] = host.door.passphrase
        expect(page.get_by_text(host.door.passphrase)).to_be_visible()
        pad, sheet = Pad(host.phone, "farkle"), expect(watcher.locator("body"))
        with page.expect_download() as download:
            tap("Download a backup")
        pad.add(join="Zelda", before=1)
        watcher.goto(host.door.with_key(f"{host.url}/t/{pad.code}"), wait_until="commit")
        sheet.to_contain_text("Zelda")
        tap("Restore a backup")
        page.get_by_label("Its file").set_input_files(download.value.path())
        assert_fits(page)
        tap("Look at this file")
        expect(page.get_by_text("It holds 0 results and 1 unfinished game")).to_be_visible()
        tap("Restore it")
        expect(page.get_by_text("The backup is restored")).to_be_visible()
        sheet.not_to_contain_text("Zelda")
        sheet.to_contain_text("Ann")

        page.get_by_label("A new passphrase").fill("blue teapot")
        tap("Change it")
        expect(page.get_by_text("blue teapot")).to_be_visible()
        watcher.get_by_label("The family passphrase").fill("blue teapot")
        watcher.get_by_role("button", name="Come in").click()
        sheet.to_contain_text("Ann")
        page.get_by_role("region", name="Start when I log in").get_by_role("button").click()
        expect(page.get_by_role("heading", name="Start when I log in On")).to_be_visible()

        (host.data / FILE_NAME).unlink()
        expect(page.get_by_role("heading", name="need mending")).to_be_visible()
        assert_fits(page)
        tap("Use the newest good copy")
        tap("Restore it")
        tap("Stop Game night")
        expect(page.get_by_text("1 game is in progress")).to_be_visible()
        tap("Stop anyway")
        expect(page.get_by_role("heading", name="has stopped")).to_be_visible()
        assert host.process.wait(30) == 0
