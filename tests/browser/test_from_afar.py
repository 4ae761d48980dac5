"""From the host's switch to a finished game, with a stand-in for Tailscale and its HTTPS proxy."""

from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from gamenight.web.site import Site
from tests.support.browser.checks import assert_accessible, assert_fits
from tests.support.browser.chromium import HOST
from tests.support.browser.playing import button, open_lobby, play_to_the_end, save_rules
from tests.support.hosting import Host, eventually
from tests.support.serving import DOOR, serving
from tests.support.tailscale.program import APPROVE, SIGN_IN
from tests.support.tailscale.stand_in import PUBLIC, Tailscale


@pytest.fixture
def site():
    return Site(door=DOOR)


@pytest.fixture
def port(services, site):
    with serving(services, site) as port:
        yield port


def texted(page):
    return unquote(page.get_by_role("link", name="Text it").get_attribute("href"))


@pytest.mark.full
def test_an_open_lobby_says_where_its_link_works(visitor, site, port):
    code = open_lobby(ann := visitor(), "Bid")
    expect(ann.get_by_text("only on the home Wi-Fi")).to_be_visible()
    assert f"http://{HOST}:{port}/t/{code}#key=" in texted(ann) and "only on our Wi-Fi" in texted(ann)
    site.funnel_url = PUBLIC
    ann.reload()
    expect(ann.get_by_text("works anywhere")).to_be_visible()
    assert texted(ann).endswith(DOOR.with_key(f"{PUBLIC}/t/{code}"))
    ann.goto("/invite")
    assert texted(ann).endswith(DOOR.with_key(f"{PUBLIC}/"))
    assert_accessible(ann)


@pytest.mark.full
def test_two_browsers_go_from_the_switch_to_a_finished_game(visitor, database, tmp_path):
    save_rules(database, "bid", {"preset": "standard", "max_cards": 3})
    database.close()
    tailscale = Tailscale(tmp_path)
    tailscale.set(backend="NeedsLogin", approved=False)
    with (
        Host(tmp_path, "--pace", "instant", GAMENIGHT_TAILSCALE=str(tailscale.path)) as host,
        tailscale.relaying() as proxy,
    ):
        online = {"proxy": {"server": proxy, "bypass": "127.0.0.1"}, "ignore_https_errors": True}
        ann = visitor(base_url=host.url, door=host.door, **online)
        code = open_lobby(ann, "Bid", rules="Ours")
        expect(ann.get_by_text("only on the home Wi-Fi")).to_be_visible()

        (page := visitor()).goto(eventually(lambda: host.opened)[0])
        panel = page.get_by_role("region", name="Reach us from anywhere")
        button(panel, "Turn it on").click()
        expect(panel.get_by_role("link", name="Get Tailscale")).to_be_visible()
        tailscale.install()
        expect(panel.get_by_role("link", name="Sign in")).to_have_attribute("href", SIGN_IN)
        assert_accessible(page)
        tailscale.set(backend="Running")
        expect(panel.get_by_role("link", name="Allow Funnel")).to_have_attribute("href", APPROVE)
        tailscale.set(approved=True)
        assert panel.get_by_alt_text(f"A QR code for {PUBLIC}").evaluate("(code) => code.decode()") is None
        assert_accessible(page)
        assert_fits(page)

        expect(ann.get_by_text("works anywhere")).to_be_visible()
        ben, sockets = visitor(door=None, **online), []
        ben.on("websocket", lambda socket: socket.on("framereceived", lambda _: sockets.append(socket.url)))
        ben.goto(texted(ann).split()[-1], wait_until="commit")
        ben.get_by_label("Your name").fill("Ben")
        button(ben, "Sit down").click()
        expect(button(ben, "Start")).to_be_visible()
        assert ben.url == f"{PUBLIC}/t/{code}"

        with ann.expect_response(lambda answer: "/same-phone/back" in answer.url):
            ann.reload(wait_until="commit")
        button(ann, "Start").click()
        play_to_the_end([ann, ben])
        assert host.phone.get(f"/api/tables/{code}").json()["status"] == "finished"
        assert sockets[0].startswith(PUBLIC.replace("https", "wss"))

        # At a restaurant, with no key in the address.
        second = open_lobby(ann, "Farkle")
        ann.goto(f"{PUBLIC}/t/{second}")
        expect(button(ann, "Start")).to_be_visible()

        button(panel, "Turn it off").click()
        expect(button(panel, "Turn it on")).to_be_visible()
        eventually(lambda: not tailscale.routes)
