"""Who is alerted, and what a push service on loopback gets."""

import asyncio
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from email.utils import formatdate
from random import Random
from time import monotonic, time

import httpx
import pytest
from fastapi.testclient import TestClient

from gamenight.alerts import subscriptions, turn_alerts
from gamenight.alerts.push_services import BROWSERS_OWN
from gamenight.alerts.routes import add_alerts
from gamenight.play.setup import key_of
from gamenight.storage.database import Database
from gamenight.web.middleware.passphrase import PASS_HEADER
from gamenight.web.site import Site
from tests.support.api_clients import SHORT, ApiTable, Lobby, bearer
from tests.support.push_service import make_certificate, push_service
from tests.support.server_process import ServerProcess
from tests.support.serving import DOOR, app_for, services_in


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("tls"))


@pytest.fixture
def service(certificate, monkeypatch):
    monkeypatch.setattr(turn_alerts, "GRACE", 0)
    monkeypatch.setattr(turn_alerts, "PAUSES", (0, 0, 0))
    with push_service(certificate) as service:
        yield service


@pytest.fixture
def stranger(certificate):
    """A server that is on no list."""
    with push_service(certificate) as service:
        yield service


class Family(TestClient):
    def __init__(self, services, service, door=DOOR, push_services=None):
        app = app_for(services, Site(door=door))
        add_alerts(app, push_services or service.alone)
        super().__init__(app, headers={PASS_HEADER: door.passphrase})
        self.service, self.alerts = service, services.alerts

    def offer(self, token, address):
        return self.post("/api/alerts/subscribe", json=address, headers=bearer(token))

    def subscribe(self, token):
        inbox = self.service.new_inbox()
        assert self.offer(token, inbox.address).status_code == 200
        return inbox

    def settle(self):
        async def sending_is_over():
            known = [one for at_table in self.alerts._known.values() for one in at_table.values()]
            await asyncio.gather(*(one.sending for one in known if one.sending))

        self.portal.call(sending_is_over)

    def news(self, inbox):
        """The words that have come since it was last asked."""
        self.settle()
        posts, inbox.posts = inbox.posts, []
        return [post.alert["body"] for post in posts]

    def wait_until(self, condition):
        async def wait():
            async with asyncio.timeout(20):
                while not condition():
                    await asyncio.sleep(0.005)

        self.portal.call(wait)


@pytest.fixture
def family(services, service):
    with Family(services, service) as family:
        yield family


def restarted(folder, service, **options):
    return Family(services_in(Database(folder), Random(0)), service, **options)


def bid_table(family):
    """A table, the seat whose turn comes next, and its inbox."""
    table = ApiTable(family, "bid", rules=SHORT["bid"])
    seat = 1 - table.turn
    table.name = table.state()["players"][seat]
    return table, seat, family.subscribe(table.tokens[seat])


def bid(table):
    assert table.move(table.turn, "bid 0").is_success


@contextmanager
def page_of(table, seat, view, query=""):
    """Yields a way to change its view."""
    with table.live(seat, query) as socket:

        def turn(view):
            listeners = table.client.app.state.registry.loaded(table.code).listeners
            socket.send_text(view)
            table.client.wait_until(lambda: listeners._listeners[-1].in_view == (view == "visible"))

        socket.receive_json()
        turn(view)
        yield turn


def test_a_turn_is_told_once_signed_and_encrypted(family):
    table, seat, inbox = bid_table(family)
    assert family.news(inbox) == []
    bid(table)
    family.settle()
    table.act(1 - seat, "react", phrase="I hold the ace of spades")
    family.settle()
    (post,) = inbox.posts
    assert post.alert == {"code": table.code, "title": "Bid", "body": f"It’s your turn, {table.name}."}
    assert post.key == family.get("/api/alerts").json()["server_key"]
    assert post.claims["sub"] == "mailto:gamenight@testserver"
    assert [post.headers[name] for name in ("content-encoding", "ttl")] == ["aes128gcm", "21600"]
    assert [status["alerted"] for status in table.update()["seats"]] == [seat == 0, seat == 1]


def test_a_page_in_view_needs_no_alert_until_it_is_hidden(family):
    table, seat, inbox = bid_table(family)
    with page_of(table, seat, "visible") as turn:
        bid(table)
        assert family.news(inbox) == []
        turn("hidden")
        assert len(family.news(inbox)) == 1
        turn("visible")
        turn("hidden")
        assert family.news(inbox) == []


def test_a_polling_page_says_whether_it_is_in_view_and_a_tv_does_not_count(family):
    table, seat, inbox = bid_table(family)
    table.poll(seat, in_view=True)
    with page_of(table, seat, "visible", "?screen"):
        bid(table)
        assert family.news(inbox) == []
        table.poll(seat, in_view=False, afresh=True)
        assert len(family.news(inbox)) == 1


def test_coming_back_in_time_cancels_an_alert(family, monkeypatch):
    monkeypatch.setattr(turn_alerts, "GRACE", 3_600)
    table, seat, inbox = bid_table(family)
    bid(table)
    ((_, sending),) = family.alerts._known[table.code].values()
    with page_of(table, seat, "visible"):
        family.wait_until(sending.cancelled)
        assert family.news(inbox) == []


def test_leaving_a_game_against_bots_is_not_an_occasion(family):
    table = ApiTable(family, "bid", [None, "easy"])
    table.wait_for_person()
    table.poll(0, in_view=True)
    inbox = family.subscribe(table.tokens[0])
    table.poll(0, in_view=False, afresh=True)
    assert family.news(inbox) == []


def test_a_request_is_told_without_its_cards(family):
    table = ApiTable(family, "bid")
    table.play(2)
    asker = table.turn
    table.play(2)
    inbox = family.subscribe(table.tokens[1 - asker])
    table.undo(asker)
    name = table.state()["players"][asker]
    assert " leads " in table.update(1 - asker)["proposals"][0]["question"]
    assert family.news(inbox) == [f"{name}’s request to undo is waiting for your answer."]


def test_a_rematch_asks_the_others_who_have_not_seen_it(family):
    table = ApiTable(family, "bid", [None] * 3, SHORT["bid"])
    table.play()
    ann, ben, cy = map(family.subscribe, table.tokens)
    with page_of(table, 2, "visible"):
        code = table.post("/rematch", 0).json()["code"]
        rematch = ApiTable.at(family, "bid", code, table.tokens)
        rematch.update(0)
    rematch.update(0)
    family.settle()
    assert ann.posts == cy.posts == []
    assert [post.alert for post in ben.posts] == [
        {"code": code, "title": "Bid", "body": "Ann would like a rematch."}
    ]


def test_a_seat_that_changes_hands_alerts_only_its_new_browser(family):
    table, seat, old = bid_table(family)
    new = family.subscribe("new phone")
    assert table.act("new phone", "claim", seat=seat).is_success
    bid(table)
    assert (family.news(old), len(family.news(new))) == ([], 1)


def test_nobody_is_alerted_for_a_stand_ins_turns(family):
    table, seat, inbox = bid_table(family)
    table.act(seat, "stand-in", seat=seat, level="easy")
    assert table.play()["finished"]
    assert family.service.connections == 0 and inbox.posts == []


def test_one_phone_with_two_seats_is_told_whose_turn_and_each_table_has_one_topic(family):
    inbox, expected = family.subscribe("ann"), []
    for _ in range(2):
        lobby = Lobby(family, "bid", "standard")
        lobby.act("ann", "join", name="Ben")
        while len(seats := lobby.update()["seats"]) > 2:
            assert lobby.act("ann", "remove-seat", seat=len(seats) - 1).is_success
        lobby.act("ann", "start")
        for _ in range(2):
            family.settle()
            expected.append((lobby.code, f"It’s your turn, {seats[lobby.turn]['name']}."))
            if len(expected) % 2:
                assert lobby.move("ann", "bid 0").is_success
    assert [(post.alert["code"], post.alert["body"]) for post in inbox.posts] == expected
    first, again, other, _ = (post.headers["topic"] for post in inbox.posts)
    assert first == again != other
    assert len({post.headers["authorization"] for post in inbox.posts}) == 1


def test_a_seat_taken_at_home_is_alerted_through_the_phones_public_address(family, services):
    table = ApiTable(family, "bid")
    inbox = family.subscribe("public")
    family.portal.call(services.devices.join, key_of("public"), key_of(table.tokens[1 - table.turn]))
    bid(table)
    assert len(family.news(inbox)) == 1


def test_a_restart_keeps_subscriptions_and_repeats_nothing(services, service):
    with Family(services, service) as family:
        table, seat, inbox = bid_table(family)
        other = family.subscribe(table.tokens[1 - seat])
        bid(table)
        family.settle()
        (first,), other.posts = inbox.posts, []
    with restarted(services.database.folder, service) as family:
        table.client = family
        table.update()
        family.settle()
        assert inbox.posts == [first]
        table.play(1)
        family.settle()
        assert [post.key for post in other.posts] == [first.key]


def test_a_new_passphrase_ends_every_subscription(services, service):
    with Family(services, service) as family:
        table, _, inbox = bid_table(family)
        key = family.get("/api/alerts").json()
    with restarted(services.database.folder, service, door=replace(DOOR, passphrase="new")) as family:
        table.client = family
        bid(table)
        assert family.news(inbox) == [] and family.get("/api/alerts").json() != key


def test_a_restored_backup_cannot_send_off_the_list(services, service, stranger, tmp_path):
    with Family(services, stranger) as family:
        table, seat, _ = bid_table(family)
    with restarted(shutil.copytree(services.database.folder, tmp_path / "restored"), service) as family:
        table.client = family
        assert table.update()["seats"][seat]["alerted"]
        bid(table)
        family.wait_until(lambda: not family.alerts.reaches(key_of(table.tokens[seat])))
    assert stranger.connections == 0


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(family, status):
    table, seat, inbox = bid_table(family)
    inbox.answers = [(status, {})]
    bid(table)
    family.wait_until(lambda: not family.alerts.reaches(key_of(table.tokens[seat])))
    assert len(inbox.posts) == 1 and not table.update()["seats"][seat]["alerted"]


@pytest.mark.parametrize(
    ("statuses", "posts"), [([429], 2), ([500, 503], 3), ([429] * 9, 3), ([400], 1), ([307], 1)]
)
def test_only_passing_trouble_is_tried_again_and_no_redirect_is_followed(family, stranger, statuses, posts):
    table, seat, inbox = bid_table(family)
    inbox.answers = [(status, {"location": f"https://{stranger.host}/"}) for status in statuses]
    bid(table)
    assert len(family.news(inbox)) == posts
    assert stranger.connections == 0 and table.update()["seats"][seat]["alerted"]


@pytest.mark.parametrize("form", [lambda: "1000", lambda: formatdate(time() + 1_000, usegmt=True)])
def test_a_service_that_asks_for_a_rest_gets_it_from_every_table(family, form):
    table, seat, inbox = bid_table(family)
    inbox.answers = [(429, {"retry-after": form()})]
    bid(table)
    family.wait_until(lambda: family.alerts._paused_until)
    assert family.alerts._paused_until[inbox.address["endpoint"]] - monotonic() > 900
    other, other_seat, control = bid_table(family)
    assert family.offer(other.tokens[other_seat], inbox.address).is_success
    bid(other)
    family.wait_until(lambda: control.posts)
    assert len(inbox.posts) == 1 and not table.update()["seats"][seat]["alerted"]


def test_a_service_that_hangs_holds_up_no_move(family):
    table, _, inbox = bid_table(family)
    family.service.open.clear()
    bid(table)
    family.wait_until(lambda: inbox.posts)
    assert table.play()["finished"]


def test_a_certificate_that_is_not_trusted_gets_nothing(services, service):
    with Family(services, service, push_services=replace(service.alone, trust=True)) as family:
        table, _, inbox = bid_table(family)
        bid(table)
        assert family.news(inbox) == [] and service.connections == 3


def test_other_endpoints_and_bad_keys_are_refused_with_no_connection(family, service, stranger):
    good = service.new_inbox().address
    for endpoint in (
        f"https://{stranger.host}/push/0",
        f"http://{service.host}/push/0",
        f"https://{service.host}@{stranger.host}/",
        f"https://{stranger.host}/https://{service.host}/",
        f"https://{stranger.host}#@{service.host}/",
        f"https://{service.host}/a\r\nb",
    ):
        assert "does not know" in family.offer("ann", good | {"endpoint": endpoint}).json()["reason"]
    for keys in ({"p256dh": "B" * 87}, {"p256dh": "é"}, {"auth": ""}):
        assert family.offer("ann", good | {"keys": good["keys"] | keys}).status_code == 422
    assert not family.alerts.reaches(key_of("ann")) and service.connections == stranger.connections == 0


def test_the_list_of_the_browsers_own_services():
    """Only text is compared."""
    for known in (
        "fcm.googleapis.com/fcm/send/a1:APA91b-_x",
        "updates.push.services.mozilla.com/wpush/v2/gAAA",
        "web.push.apple.com/QCZb",
        "wns2-by3p.notify.windows.com/w/?token=BQYA%2b%3d",
    ):
        host, _, path = known.partition("/")
        assert BROWSERS_OWN.has(f"https://{known}")
        for form in ("http://{}/{}", "https://{}.test/{}", "https://{}:8443/{}", "https://{}@a.test/{}"):
            assert not BROWSERS_OWN.has(form.format(host, path))
        assert not BROWSERS_OWN.has(f"https://a.test/.{known}") and not BROWSERS_OWN.has(f"https://{known}\n")


def test_subscriptions_are_limited_and_only_their_own_browser_ends_one(family, monkeypatch):
    monkeypatch.setattr(subscriptions, "MOST_SUBSCRIPTIONS", 5)

    def endpoints():
        return [one.endpoint for one in family.alerts.subscriptions.of(key_of("ann"))]

    addresses = [family.subscribe("ann").address for _ in range(6)]
    family.offer("ann", addresses[-1])
    assert endpoints() == [address["endpoint"] for address in addresses[2:]]
    family.subscribe("ben")
    assert family.offer("cy", addresses[0]).status_code == 429
    for token, left in (("ben", 4), ("ann", 3), ("ann", 3)):
        assert family.post("/api/alerts/unsubscribe", json=addresses[-1], headers=bearer(token)).is_success
        assert len(endpoints()) == left


def test_an_app_without_alerts_offers_none(client):
    assert "/alerts/" not in client.get(f"/t/{ApiTable(client, 'bid').code}").text
    assert client.get("/service-worker.js").status_code == 404


@pytest.mark.full
def test_the_real_server_keeps_its_key_and_takes_no_service_of_ours(tmp_path, stranger):
    keys = []
    for _ in range(2):
        with ServerProcess(tmp_path) as server, httpx.Client(base_url=server.url, trust_env=False) as http:
            keys.append(http.get("/api/alerts", timeout=60).json()["server_key"])
            assert http.get("/service-worker.js").headers["content-type"].startswith("text/javascript")
            refusal = http.post("/api/alerts/subscribe", json=stranger.new_inbox().address).json()
            assert "does not know" in refusal["reason"]
    assert keys[0] == keys[1] and stranger.connections == 0


@pytest.mark.full
def test_the_app_loads_no_alerts_and_the_host_none_of_their_libraries():
    check = """
import sys, gamenight.web.app
assert "gamenight.alerts" not in sys.modules
import gamenight.host.game_server
assert "gamenight.alerts" in sys.modules and not {"webpush", "cryptography", "httpx"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", check], check=True)
