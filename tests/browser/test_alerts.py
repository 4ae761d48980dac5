"""Turn alerts and the real service worker, over HTTPS on loopback."""

import json
from contextlib import ExitStack
from dataclasses import replace
from random import Random

import pytest
import uvicorn
from playwright.sync_api import expect
from starlette.responses import PlainTextResponse

from gamenight.alerts import turn_alerts
from gamenight.alerts.routes import add_alerts
from gamenight.storage.database import Database
from gamenight.web.site import Site
from tests.support.browser.checks import assert_accessible
from tests.support.browser.chromium import HOST
from tests.support.browser.playing import button, join, make_a_move, open_lobby
from tests.support.push_service import make_certificate, push_service
from tests.support.serving import DOOR, app_for, services_in, serving_app

pytestmark = pytest.mark.full

ASK = "Tell me when it’s my turn"
# A real subscription comes from the browser maker's service, so the page is given one of ours.
SUBSCRIPTION = """
const current = () => localStorage.serverKey ? {
  ...%s,
  options: { applicationServerKey: Uint8Array.from(localStorage.serverKey.split(",")).buffer },
  unsubscribe: async () => localStorage.removeItem("serverKey"),
} : null;
PushManager.prototype.getSubscription = async () => current();
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.serverKey ??= applicationServerKey;
  return current();
};
"""
SET_VIEW = """(view) => {
  Object.defineProperty(document, "visibilityState", { value: view, configurable: true });
  Object.defineProperty(document, "hidden", { value: view === "hidden", configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ tag, title, body }) => ({ code: tag, title, body }))"""


@pytest.fixture
def certificate(tmp_path):
    return make_certificate(tmp_path)


@pytest.fixture
def service(certificate, monkeypatch):
    monkeypatch.setattr(turn_alerts, "GRACE", 0)
    with push_service(certificate) as service:
        yield service


@pytest.fixture
def host(services, service, certificate):
    class Host(ExitStack):
        port = 0

        def serve(self, app, **options):
            self.close()
            self.port = self.enter_context(serving_app(app, self.port, ssl_certfile=certificate, **options))

        def answer_only(self, text, status=200):
            self.serve(PlainTextResponse(text, status), kind=uvicorn.Server, lifespan="off", ws="none")

        def start(self, services, door=DOOR):
            app = app_for(services, Site(door=door))
            add_alerts(app, service.alone)
            self.serve(app)

    with Host() as host:
        host.start(services)
        yield host


@pytest.fixture
def port(host):
    return host.port


@pytest.fixture
def phone(visitor, port):
    def new_phone(inbox=None, permissions=("notifications",), **options):
        page = visitor(base_url=f"https://{HOST}:{port}", permissions=permissions, **options)
        if inbox:
            page.add_init_script(SUBSCRIPTION % json.dumps(inbox.address))
        return page

    return new_phone


def wait_until(page, condition):
    for _ in range(400):
        if condition():
            return
        page.wait_for_timeout(50)
    raise AssertionError("It never came true.")


def deliver(page, text):
    """Hands a message to the service worker, as the browser does once it has decrypted one."""
    session, found = page.context.new_cdp_session(page), []
    session.on("ServiceWorker.workerRegistrationUpdated", lambda news: found.extend(news["registrations"]))
    session.send("ServiceWorker.enable")
    wait_until(page, lambda: found)
    message = {"origin": found[0]["scopeURL"], "registrationId": found[0]["registrationId"], "data": text}
    session.send("ServiceWorker.deliverPushMessage", message)


def meet(ann, ben):
    join(ben, code := open_lobby(ann, "Bid"), "Ben")
    return code


@pytest.mark.parametrize("sockets", [True, False])
def test_one_tap_brings_an_alert_to_a_hidden_page(phone, service, sockets):
    ann, ben = phone(inbox := service.new_inbox()), phone()
    if not sockets:
        ann.add_init_script("WebSocket = class { static OPEN = 1; close() {} }")
    code = meet(ann, ben)
    expect(button(ann, ASK)).to_be_visible()
    assert_accessible(ann)
    button(ann, ASK).click()
    expect(ann.locator(".status")).to_contain_text("You’ll get an alert")
    button(ben, "Start").click()
    expect(ann.locator(".playing")).to_be_visible()
    ann.evaluate(SET_VIEW, "hidden")
    wait_until(ben, lambda: inbox.posts or (ben.locator(".urgent").count() and make_a_move(ben)))
    (post,) = inbox.posts
    assert post.alert == {"code": code, "title": "Bid", "body": "It’s your turn, Ann."}

    deliver(ann, post.text)
    wait_until(ann, lambda: ann.evaluate(SHOWN) == [post.alert])
    later = post.alert | {"body": "<b>Ben</b> would like a rematch."}
    deliver(ann, json.dumps(later))
    wait_until(ann, lambda: ann.evaluate(SHOWN) == [later])
    ann.evaluate(SET_VIEW, "visible")
    wait_until(ann, lambda: ann.evaluate(SHOWN) == [])

    for name in ("Menu", "Say something"):
        button(ben, name).click()
    expect(button(ben, "Send")).to_be_visible()
    expect(ben.get_by_role("link", name="Text it")).to_have_count(0)
    for name in ("Menu", "Stop turn alerts"):
        button(ann, name).click()
    expect(ben.get_by_role("link", name="Text it")).to_be_visible()


def test_a_tap_on_an_alert_opens_its_table_or_goes_to_it(phone):
    ann = phone()
    code = open_lobby(ann, "Bid")
    ann.evaluate("navigator.serviceWorker.ready")
    (worker,) = ann.context.service_workers
    # Only a person's tap lets a worker open or focus a window, so those two calls are recorded.
    tap = """(tag) => new Promise((done) => {
      clients.openWindow = async (path) => done(`open ${path}`);
      WindowClient.prototype.focus = async function () { done(`focus ${new URL(this.url).pathname}`) };
      const parts = { notification: { tag, close() {} }, waitUntil() {} };
      dispatchEvent(Object.assign(new Event("notificationclick"), parts));
    })"""
    assert [worker.evaluate(tap, tag) for tag in (code, "1")] == [f"focus /t/{code}", "open /t/1"]


def test_with_the_host_off_a_page_says_so_and_then_comes_back(phone, host, database):
    ann = phone()
    open_lobby(ann, "Bid")
    ann.evaluate("navigator.serviceWorker.ready")
    off = ann.get_by_role("heading", name="Game night is off")
    host.close()
    ann.reload()
    expect(off).to_be_visible()
    assert_accessible(ann)
    host.answer_only("Bad Gateway", 502)
    assert ann.reload().status == 503
    expect(off).to_be_visible()
    host.start(services_in(Database(database.folder), Random(0)))
    expect(button(ann, "Start")).to_be_visible()
    assert ann.evaluate("caches.keys()") == []
    host.answer_only("A later version")
    for path in ("/", "/alerts/static/offer.js"):
        assert ann.goto(path).text() == "A later version"


def test_a_page_renews_a_subscription_that_the_server_has_lost(phone, service, host, database):
    ann = phone(service.new_inbox())
    open_lobby(ann, "Bid")
    for name in ("Menu", ASK):
        button(ann, name).click()
    expect(ann.locator(".status")).to_contain_text("You’ll get an alert")
    old_key, door = ann.evaluate("localStorage.serverKey"), replace(DOOR, passphrase="new words")
    table = ann.url
    ann.goto("/rules")
    host.start(services := services_in(Database(database.folder), Random(0)), door)
    with ann.expect_response("**/api/alerts/subscribe"):
        ann.goto(door.with_key(table), wait_until="commit")
    assert len(services.alerts.subscriptions._all) == 1
    assert ann.evaluate("localStorage.serverKey") not in (old_key, None)


def test_an_iphone_is_told_how_and_a_browser_that_cannot_is_offered_nothing(phone):
    iphone, old = phone(), phone()
    iphone.add_init_script(
        "navigator.standalone = false; delete window.PushManager; delete window.Notification"
    )
    old.add_init_script("delete window.PushManager")
    meet(iphone, old)
    button(iphone, ASK).click()
    expect(iphone.get_by_role("dialog")).to_contain_text("Add to Home Screen")
    assert_accessible(iphone)
    manifest = "fetch(document.querySelector('link[rel=manifest]').href).then((answer) => answer.json())"
    assert iphone.evaluate(manifest)["display"] == "standalone"
    for name in ("Close$", "No alerts"):
        button(iphone, name).click()
    iphone.reload()
    button(iphone, "Menu").click()
    expect(button(iphone.get_by_role("dialog"), ASK)).to_be_visible()
    expect(button(iphone, ASK)).to_have_count(1)
    old.evaluate("navigator.serviceWorker.ready")
    button(old, "Menu").click()
    expect(button(old, "Say something")).to_be_visible()
    expect(button(old, ASK)).to_have_count(0)
