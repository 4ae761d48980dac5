"""Getting in, by a scan or by the words."""

from playwright.sync_api import expect

from tests.support.browser.checks import assert_accessible
from tests.support.browser.playing import button, open_lobby
from tests.support.serving import DOOR


def test_a_scan_gets_a_phone_into_a_game_with_nothing_typed_but_a_name(visitor):
    ann, ben, cy = (visitor(door=None) for _ in range(3))
    ann.goto("/")
    for phrase in ("red kettle", "Blue teapot"):
        assert_accessible(ann)
        expect(ann.get_by_label("passphrase")).to_have_js_property("type", "text")
        ann.get_by_label("passphrase").fill(phrase)
        button(ann, "Come in").click()
    ann.get_by_role("link", name="Invite").click()
    expect(ann.get_by_text(DOOR.passphrase)).to_be_visible()
    assert_accessible(ann)
    open_lobby(ann, "Bid")
    link, sent = ann.locator("a.address").get_attribute("href"), []

    ben.on("request", lambda request: sent.append(f"{request.url} {request.headers}"))
    ben.goto(link, wait_until="commit")
    ben.get_by_label("Your name").fill("Ben")
    assert_accessible(ben)
    button(ben, "Sit down").click()
    expect(ann.locator(".seats")).to_contain_text("Ben")
    assert ben.url == ann.url and sent and DOOR.key not in " ".join(sent)
    ben.goto(link)
    expect(ben).to_have_url(ann.url)

    cy.goto(f"{ann.url}#key=stale", wait_until="commit")
    expect(cy.get_by_role("alert")).to_contain_text("out of date")
    cy.get_by_label("passphrase").fill(DOOR.passphrase)
    button(cy, "Come in").click()
    expect(button(cy, "Sit down")).to_be_visible()
