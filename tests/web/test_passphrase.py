import re
from html import unescape

import pytest
from fastapi.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from gamenight.web.app import create_app
from gamenight.web.cookies import PASS_COOKIE
from gamenight.web.door import WORDS_IN_PASSPHRASE, Door, passphrase_words
from gamenight.web.middleware import passphrase
from gamenight.web.render import qr_code_of
from gamenight.web.site import Site
from tests.support.events import Reunion

NEW_TABLE = {"game": "farkle", "seats": [{"name": "Ann"}, {"name": "Ben"}]}
HOME, AWAY = "http://192.168.1.5:8000", "https://games.test"


@pytest.fixture
def site():
    return Site(lan_url=HOME, door=Door("Grandma's cake"))


@pytest.fixture
def browser(services, site):
    """Makes a browser that has never been here."""
    with TestClient(app := create_app(services, site)) as running:

        def new_browser(address=HOME, peer="192.168.1.20"):
            new = TestClient(app, base_url=address, client=(peer, 50_000))
            new.portal = running.portal
            return new

        yield new_browser


def type_in(browser, phrase="Grandma's cake", **fields):
    return browser.post("/gate", data={"passphrase": phrase, **fields})


def scan(browser, link):
    """As the passphrase's page does with the end of its address."""
    address, _, key = link.partition("#key=")
    onward = re.search(r'name="onward" value="([^"]*)"', browser.get(address).text)[1]
    return browser.post("/gate", data={"key": key, "onward": unescape(onward)})


def test_a_site_that_is_given_no_passphrase_has_one_of_its_own(services):
    with TestClient(create_app(services, Site())) as stranger:
        assert stranger.get("/history/export.csv").status_code == 401
    assert len({Site().door.passphrase for _ in range(20)}) == 20


def test_a_year_of_tries_is_unlikely_to_find_a_new_passphrase():
    words = passphrase_words()
    assert len(set(words)) == len(words) and all(re.fullmatch("[a-z]{3,8}", word) for word in words)
    tries = passphrase.TRIES_IN_ALL * 365 * 86_400 / passphrase.TRIES_PERIOD
    assert tries / (len(words) - WORDS_IN_PASSPHRASE) ** WORDS_IN_PASSPHRASE < 1 / 5_000


def test_the_passphrase_stands_in_front_of_everything(browser, site):
    ann = browser()
    for path in ("/", "/history", "/t/ABCD", "/api/tables/ABCD", "/qr.svg", "/invite", "/history/export.csv"):
        answer = ann.get(path)
        assert answer.status_code == 401 and "cake" not in answer.text and site.door.key not in answer.text
    assert ann.post("/api/tables/ABCD/live", json={"page": "a"}).status_code == 401
    assert 'name="onward" value="/"' in ann.post("/history/game/1/delete").text
    with pytest.raises(WebSocketDisconnect), ann.websocket_connect("/api/tables/ABCD/live"):
        pass
    as_program = {passphrase.PASS_HEADER: "grandma’s cake".encode()}
    assert ann.post("/api/tables", json=NEW_TABLE, headers=as_program).status_code == 201
    entered = type_in(ann, onward="/play/bid")
    assert (entered.status_code, entered.url.path) == (200, "/play/bid")
    assert ann.get("/gate").url.path == "/"


@pytest.mark.parametrize("typed", ["Grandma’s cake", " GRANDMA'S  cake ", "grandmaʼs cake", "grandma`scake"])
def test_it_is_the_same_however_a_phone_types_it(browser, typed):
    assert type_in(browser(), typed).status_code == 200


@pytest.mark.parametrize("address", ["http://localhost:8000", "http://127.0.0.1:8000"])
def test_this_computer_needs_none(browser, address):
    assert browser(address, "127.0.0.1").get("/history").status_code == 200


@pytest.mark.parametrize(
    ("peer", "headers"),
    [
        ("192.168.1.20", {}),
        ("127.0.0.1", {"host": "rebound.test:8000", "origin": "http://rebound.test:8000"}),
        ("127.0.0.1", {"host": "localhost.rebound.test"}),
        ("127.0.0.1", {"x-forwarded-for": "127.0.0.1"}),
        ("127.0.0.1", {"x-forwarded-host": "den.test"}),
        ("127.0.0.1", {"forwarded": "for=127.0.0.1"}),
        ("127.0.0.1", {"tailscale-funnel-request": "?1"}),
    ],
    ids=str,
)
def test_nothing_else_passes_for_this_computer(browser, peer, headers):
    visitor = browser("http://localhost:8000", peer)
    assert visitor.get("/history/export.csv", headers=headers).status_code == 401


def test_with_a_public_address_even_this_computer_needs_it(browser, site):
    site.public_url = AWAY
    assert browser("http://localhost:8000", "127.0.0.1").get("/").status_code == 401


def test_every_code_and_invitation_lets_a_phone_in_where_it_points(browser, site, database):
    type_in(ann := browser())
    table = f"/t/{ann.post('/api/tables', json=NEW_TABLE).json()['code']}"
    for path in ("/", table, Reunion(ann, database).path):
        link = site.door.with_key(HOME + path)
        assert ann.get(f"{path.rstrip('/')}/qr.svg").content == qr_code_of(link).body
        landed = scan(browser(), link)
        assert (landed.status_code, landed.url) == (200, HOME + path)
    assert f'data-link="{site.door.with_key(HOME + table)}"' in ann.get(table).text
    assert all("Grandma's cake" in unescape(ann.get(path).text) for path in ("/", "/invite", table))


def test_a_new_passphrase_ends_old_keys_and_passes(browser, site):
    link, ann = site.door.with_key(f"{HOME}/"), browser()
    scan(ann, link)
    site.door = Door("red kettle", site.door.secret)
    assert ann.get("/").status_code == 401 and "out of date" in scan(ann, link).text


def test_a_pass_is_good_only_at_the_address_that_gave_it(browser):
    type_in(ann := browser())
    carried = {"cookie": f"{PASS_COOKIE}={ann.cookies[PASS_COOKIE]}"}
    assert browser().get("/", headers=carried).status_code == 200
    assert browser(AWAY).get("/", headers=carried).status_code == 401


@pytest.mark.parametrize(
    "onward", ["//elsewhere.test", "/\\elsewhere.test", "https://elsewhere.test", "/\t/x.test"]
)
def test_the_gate_leads_nowhere_else(browser, onward):
    assert type_in(browser(), onward=onward).history[0].headers["location"] == "/"


def test_tries_at_the_passphrase_are_limited(browser, monkeypatch):
    ann = browser()
    assert [type_in(ann, "guess").status_code for _ in range(6)] == [401] * 5 + [429]
    assert ann.get("/api/tables/ABCD", headers={passphrase.PASS_HEADER: "Grandma's cake"}).status_code == 429
    monkeypatch.setattr(passphrase, "TRIES_PERIOD", -1)
    assert type_in(ann).status_code == 200


def test_strangers_tries_shut_out_neither_a_scan_nor_a_phone_that_is_in(browser, site):
    type_in(ann := browser())
    for stranger in range(passphrase.TRIES_IN_ALL):
        type_in(browser(peer=f"192.168.2.{stranger}"), "guess")
    assert type_in(browser()).status_code == 429
    assert ann.get("/history").status_code == 200
    assert scan(browser(), site.door.with_key(f"{HOME}/")).status_code == 200


def test_strangers_on_the_internet_do_not_use_up_the_tries_at_home(browser):
    def from_afar(number):
        stranger = browser(AWAY, f"203.0.113.{number}")
        stranger.headers["x-forwarded-for"] = f"203.0.113.{number}"
        return type_in(stranger, "guess").status_code

    assert [from_afar(n) for n in range(passphrase.TRIES_IN_ALL + 1)][-2:] == [401, 429]
    assert type_in(browser()).status_code == 200


@pytest.mark.parametrize(
    ("setting", "opened_at", "in_the_room", "sent"),
    [
        (None, HOME, HOME, HOME),
        (None, AWAY, AWAY, AWAY),
        ("funnel_url", HOME, HOME, AWAY),
        ("funnel_url", AWAY, AWAY, AWAY),
        ("public_url", HOME, AWAY, AWAY),
    ],
)
def test_a_sent_link_is_public_or_says_that_it_is_not(browser, site, setting, opened_at, in_the_room, sent):
    if setting:
        setattr(site, setting, AWAY)
    type_in(ann := browser(opened_at))
    table = f"/t/{ann.post('/api/tables', json=NEW_TABLE).json()['code']}"
    link = site.door.with_key(sent + table)
    assert ann.get(f"{table}/invitation").json() == {"link": link, "only_at_home": sent == HOME}
    assert scan(browser(sent), link).url == sent + table
    assert ann.get("/qr.svg").content == qr_code_of(site.door.with_key(f"{in_the_room}/")).body
    assert ("only on the home Wi-Fi" in ann.get("/invite").text) == (sent == HOME)


def test_an_oversized_try_at_the_gate_is_refused(browser):
    assert browser().post("/gate", content=iter([b"x" * 40_000] * 2)).status_code == 413


def test_behind_a_proxy_links_are_public_and_cookies_secure(browser, site):
    site.public_url = AWAY
    ann = browser(AWAY)
    ann.headers.update({"Host": "127.0.0.1:8000", "Origin": AWAY})
    cookies = type_in(ann).history[0].headers.get_list("set-cookie")
    assert cookies and all("Secure" in cookie for cookie in cookies)
    code = ann.post("/api/tables", json=NEW_TABLE).json()["code"]
    assert f'data-link="{AWAY}/t/{code}#key=' in ann.get(f"/t/{code}").text
