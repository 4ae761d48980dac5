"""One browser at the QR code's address and at the `.local` name. Each has its own cookies."""

import json
from urllib.parse import parse_qsl, unquote

import pytest
from fastapi.testclient import TestClient

from gamenight.people import devices
from gamenight.play.setup import key_of
from gamenight.storage.database import Database
from gamenight.web.app import create_app
from gamenight.web.door import Door
from gamenight.web.middleware import same_phone
from gamenight.web.site import Site
from tests.support.serving import DOOR, services_in

QR, BOOKMARK = "http://192.168.1.5:8000", "http://den.local:8000"
AWAY = "https://den.example.test"


@pytest.fixture
def site():
    return Site(lan_url=QR, local_url=BOOKMARK, door=DOOR)


@pytest.fixture
def phone(services, site):
    """Makes another phone, which has opened both addresses."""
    with TestClient(app := create_app(services, site)) as running:

        def new_phone(address="192.168.1.20", let_in=True):
            browser = TestClient(app, client=(address, 50_000))
            browser.portal = running.portal
            for origin in (QR, BOOKMARK):
                come_in(browser, origin) if let_in else browser.get(origin)
            return browser

        yield new_phone


def come_in(browser, origin):
    browser.post(f"{origin}/gate", data={"key": DOOR.key})


def sit(browser, origin, name):
    return browser.post(f"{origin}/play/bid", data={"name": name, "rules": "standard"}).url.path[3:]


def seats(browser, origin, code):
    update = browser.post(f"{origin}/api/tables/{code}/live", json={"page": "a", "afresh": True}).json()[-1]
    return update["mine"]


def trip(browser, origin, **query):
    return browser.get(f"{origin}/same-phone/start", params=query)


def step(browser, address):
    return browser.get(address, follow_redirects=False).headers["location"]


def cookies(answer):
    return {name: unquote(value) for name, value in answer.cookies.items()}


def probes(browser, origin):
    return dict(parse_qsl(cookies(browser.get(origin)).get(same_phone.PROBE_COOKIE, "")))


def prefs(browser, origin):
    return json.loads(cookies(browser.get(origin)).get("gamenight_prefs", "{}"))


def test_seats_and_choices_from_both_addresses_are_kept_through_a_restart(phone, site, tmp_path):
    ann = phone()
    codes = [sit(ann, origin, "Ann") for origin in (QR, BOOKMARK)]
    ann.post(f"{QR}/api/prefs", json={"large": True})
    ann.post(f"{BOOKMARK}/api/prefs", json={"name": "Ann; é"})
    assert seats(ann, BOOKMARK, codes[0]) == []
    landed = trip(ann, BOOKMARK, onward="/rules?a=b")
    assert landed.url == f"{BOOKMARK}/rules?a=b"
    tokens = [cookie.value for cookie in ann.cookies.jar if cookie.name == "gamenight"]
    assert len(tokens) == 2 and not any(token in str(hop.url) for token in tokens for hop in landed.history)
    codes.append(sit(ann, BOOKMARK, "Ann"))

    restarted = create_app(services_in(Database(tmp_path / "data"), None), site)
    with TestClient(restarted, cookies=ann.cookies.jar) as later:
        for browser in (ann, later):
            for origin in (QR, BOOKMARK):
                assert [seats(browser, origin, code) for code in codes] == [[0]] * 3
                assert prefs(browser, origin) == {"large": True, "name": "Ann; é"}
                assert browser.get(origin).text.lower().count("your game") == 3


def test_two_seats_at_one_table_stay_with_their_addresses(phone):
    ann = phone()
    code = sit(ann, QR, "Ann")
    ann.post(f"{BOOKMARK}/api/tables/{code}/actions", json={"action": "join", "name": "Ben"})
    trip(ann, QR)
    assert [seats(ann, origin, code) for origin in (QR, BOOKMARK)] == [[0], [1]]


@pytest.mark.parametrize("address", ["192.168.1.20", "192.168.1.66"])
@pytest.mark.parametrize("steps", [1, 2])
def test_a_link_from_the_middle_of_a_trip_carries_nobody(phone, address, steps):
    ann, ben = phone(), phone(address)
    tables = sit(ann, QR, "Ann"), sit(ben, QR, "Ben")
    link = f"{BOOKMARK}/same-phone/start"
    for _ in range(steps):
        link = step(ann, link)
    ben.get(link)
    ann.get(link)
    for origin in (QR, BOOKMARK):
        assert seats(ben, origin, tables[0]) == seats(ann, origin, tables[1]) == []


def test_a_late_ticket_another_name_and_an_outside_address_lead_home(phone, monkeypatch):
    ann = phone()
    code = sit(ann, QR, "Ann")
    come_in(ann, "http://elsewhere.test:8000")
    assert step(ann, "http://elsewhere.test:8000/same-phone/start?onward=//elsewhere.test") == "/"
    monkeypatch.setattr(same_phone, "TRIP_SECONDS", 0)
    assert trip(ann, BOOKMARK, onward="/rules").url.path == "/"
    assert seats(ann, BOOKMARK, code) == []


def test_a_page_asks_for_one_trip_and_for_another_when_the_address_changes(phone, site):
    ann = phone()
    probe = probes(ann, BOOKMARK)["home"]
    assert probe.startswith(QR) and ann.get(probe).headers["content-type"] == "image/svg+xml"
    trip(ann, BOOKMARK)
    ann.cookies.delete(same_phone.TRYING_COOKIE.format("home"))
    assert same_phone.PROBE_COOKIE not in cookies(ann.get(BOOKMARK))
    site.lan_url = "http://192.168.1.6:8000"
    assert probes(ann, BOOKMARK)["home"].startswith(site.lan_url)


@pytest.mark.parametrize("setting", ["funnel_url", "public_url"])
def test_a_phone_from_home_is_in_and_is_itself_at_the_public_address(phone, site, setting):
    ann, on_mobile_data = phone(), phone("203.0.113.7")
    on_mobile_data.cookies = ann.cookies.jar
    code = sit(ann, QR, "Ann")
    setattr(site, setting, AWAY)
    assert probes(ann, QR)["away"].startswith(AWAY) and on_mobile_data.get(AWAY).status_code == 401
    ann.get(step(on_mobile_data, step(ann, f"{QR}/same-phone/start?to=away")))
    assert seats(on_mobile_data, AWAY, code) == [0] and probes(on_mobile_data, AWAY) == {}
    assert seats(ann, QR, sit(on_mobile_data, AWAY, "Ann")) == [0]

    ann.cookies.delete(same_phone.TRYING_COOKIE.format("away"))
    assert list(probes(ann, QR)) == ["home"]
    site.door = Door("new words", DOOR.secret)
    ann.post(f"{QR}/gate", data={"key": site.door.key})
    assert "away" in probes(ann, QR)


def test_a_trip_to_the_public_address_takes_no_stranger_and_nobody_elses_seat(phone, site):
    site.funnel_url = AWAY
    stranger, ann, ben = phone(let_in=False), phone(), phone()
    assert "away" not in probes(stranger, QR)
    assert trip(stranger, QR, to="away").status_code == stranger.get(AWAY).status_code == 401
    come_in(ann, AWAY)
    come_in(ben, "http://elsewhere.test")
    assert step(ben, "http://elsewhere.test/same-phone/start?to=away") == "/"
    code = sit(ann, AWAY, "Ann")
    ann.get(link := step(ben, f"{QR}/same-phone/start?to=away"))
    ben.get(link)
    assert seats(ben, QR, code) == [] and seats(ann, AWAY, code) == [0]


def test_the_passphrase_is_given_once_is_renewed_and_does_not_hide_the_icon(phone):
    ann = phone(let_in=False)
    assert trip(ann, BOOKMARK).status_code == 401
    icons = [icon["src"] for icon in ann.get(f"{QR}/web/static/manifest.json").json()["icons"]]
    assert {ann.get(QR + icon).status_code for icon in [*icons, "/web/static/icon-180.png"]} == {200}
    come_in(ann, QR)
    entered = trip(ann, BOOKMARK)
    assert entered.status_code == 200 and "gamenight_pass" in entered.cookies
    assert trip(phone(let_in=False), BOOKMARK).status_code == 401


def test_a_pass_taken_at_one_address_opens_no_other_and_a_stranger_stores_nothing(phone, services):
    stranger = phone(let_in=False)
    stranger.cookies.set("gamenight_pass", DOOR.pass_for("elsewhere.test"))
    assert trip(stranger, BOOKMARK).status_code == 401
    tokens = [cookie.value for cookie in stranger.cookies.jar if cookie.name == "gamenight"]
    assert [len(services.devices.of(key_of(token)).keys) for token in tokens] == [1, 1]


def test_the_limits_on_preferences_and_keys(phone, services, site, monkeypatch):
    ann = phone()
    assert "theme" in ann.post(f"{QR}/api/prefs", json={"theme": "plaid"}).json()["reason"]
    assert ann.post(f"{QR}/api/prefs", json={"name": "A" * 101}).status_code == 422
    code = sit(ann, BOOKMARK, "Ann")
    monkeypatch.setattr(devices, "MOST_KEYS", 2)
    for last in (6, 7):
        come_in(ann, origin := f"http://192.168.1.{last}:8000")
        site.lan_url = origin
        trip(ann, origin)
    assert [seats(ann, f"http://192.168.1.{last}:8000", code) for last in (6, 7)] == [[], [0]]
    monkeypatch.setattr(devices, "MOST_DEVICES", 2)
    assert phone().post(f"{QR}/api/prefs", json={"large": True}).status_code == 429
    assert ann.post(f"{BOOKMARK}/api/prefs", json={"large": True}).status_code == 204
