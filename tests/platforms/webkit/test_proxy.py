"""The real server behind a real HTTPS proxy, as docs/manual/hosting.md sets it up for relatives far away."""

import json
import ssl
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from gamenight.host.private_files import PAGE_ADDRESS
from gamenight.web.cookies import PASS_COOKIE
from gamenight.web.middleware.passphrase import TRIES_FROM_ONE_ADDRESS
from gamenight.web.middleware.security import DEVICE_COOKIE
from gamenight.web.render import qr_code_of
from tests.platforms.webkit.caddy import proxying
from tests.support.api_clients import ApiTable
from tests.support.browser.playing import button, code_of
from tests.support.server_process import LOOPBACK, ServerProcess, free_port

PASSPHRASE = "four words we chose"
# A page that comes back online checks its socket, but only one that is open and has answered.
HAS_SOCKET = """() => {
  const { send } = WebSocket.prototype;
  let address = "";
  WebSocket.prototype.send = function (message) {
    address = this.url;
    send.call(this, message);
  };
  dispatchEvent(new Event("online"));
  WebSocket.prototype.send = send;
  return address.startsWith("wss:");
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("proxy"), free_port()
    url = f"https://{LOOPBACK}:{port}"
    server = ServerProcess(folder / "data", "--passphrase", PASSPHRASE, "--public-url", url)
    with proxying(folder, port, server.port) as certificate, server:
        tls, host_page = ssl.create_default_context(cafile=certificate), folder / "data" / PAGE_ADDRESS
        yield SimpleNamespace(
            url=url, direct=server.url, door=server.door, tls=tls, host_page=host_page.read_text().strip()
        )


@pytest.fixture
def relative(site):
    """Makes a client with cookies of its own, which connects from this loopback address."""
    with ExitStack() as stack:

        def new_client(address=LOOPBACK):
            transport = httpx.HTTPTransport(verify=site.tls, local_address=address)
            client = httpx.Client(
                base_url=site.url,
                transport=transport,
                headers={"origin": site.url},
                trust_env=False,
                timeout=60,
            )
            return stack.enter_context(client)

        yield new_client


def sign_in(client, passphrase=PASSPHRASE, **options):
    return client.post("/gate", data={"passphrase": passphrase, "onward": "/history"}, **options)


def test_the_passphrase_is_asked_once_and_cookies_stay_on_https(site, relative):
    ann = relative()
    assert [ann.get(path).status_code for path in ("/", "/history", "/api/tables/ABCD")] == [401] * 3
    assert sign_in(ann, follow_redirects=True).url == f"{site.url}/history"
    assert ann.get("/").status_code == 200
    cookies = {one.name: one.secure and one.has_nonstandard_attr("HttpOnly") for one in ann.cookies.jar}
    assert cookies == {PASS_COOKIE: True, DEVICE_COOKIE: True}


def test_a_phone_at_home_still_gets_cookies_that_work_without_https(site):
    with httpx.Client(base_url=site.direct, trust_env=False, timeout=60) as ben:
        assert sign_in(ben, follow_redirects=True).status_code == 200


def test_one_relatives_wrong_tries_lock_out_nobody_else(relative):
    forgetful = relative("127.0.0.2")
    for _ in range(TRIES_FROM_ONE_ADDRESS):
        assert sign_in(forgetful, "a guess").status_code == 401
    assert sign_in(forgetful).status_code == 429
    assert sign_in(forgetful, headers={"x-forwarded-for": "127.0.0.4"}).status_code == 429
    assert sign_in(relative("127.0.0.3")).status_code == 303


def test_links_redirects_and_qr_codes_lead_to_the_proxy(site, relative):
    sign_in(ann := relative())
    lobby = ann.post("/play/bid", data={"name": "Ann", "rules": "standard"}, follow_redirects=True)
    link = str(lobby.url)
    assert link.startswith(f"{site.url}/t/") and link in lobby.text and site.direct not in lobby.text
    assert ann.get(f"{link}/qr.svg").content == qr_code_of(site.door.with_key(link)).body
    assert ann.get("/history/", follow_redirects=True).url == f"{site.url}/history"


def test_no_proxy_reaches_the_hosts_page_even_with_its_secret_address(site, relative, tmp_path):
    page, port = httpx.URL(site.host_page), free_port()
    assert httpx.get(page, trust_env=False, timeout=60).status_code == 200
    sign_in(ann := relative())
    assert ann.get(page.path).status_code == 404
    with proxying(tmp_path, port, page.port) as certificate:
        tls, address = ssl.create_default_context(cafile=certificate), f"https://{LOOPBACK}:{port}{page.path}"
        for host in (f"{LOOPBACK}:{port}", page.netloc):
            assert httpx.get(address, headers={"host": host}, verify=tls, trust_env=False).status_code == 403


def test_a_live_connection_needs_the_passphrase_and_this_origin(site, relative):
    sign_in(ann := relative())
    table = ApiTable(ann, "bid")

    def live(origin, cookie):
        address = f"wss{site.url.removeprefix('https')}{table.path}/live"
        headers = {"cookie": f"{PASS_COOKIE}={cookie}"}
        return connect(address, ssl=site.tls, origin=origin, additional_headers=headers, proxy=None)

    with live(site.url, ann.cookies[PASS_COOKIE]) as socket:
        before = json.loads(socket.recv(60))["number"]
        table.move(table.turn, "bid 1")
        assert json.loads(socket.recv(60))["number"] == before + 1
    for wrong in ((site.url, "stale"), ("https://elsewhere.test", ann.cookies[PASS_COOKIE])):
        with pytest.raises(InvalidStatus, match="403"), live(*wrong):
            pass


def test_an_invited_relative_comes_in_with_webkit_and_sees_the_game_start(site, relative, webkit):
    sign_in(ann := relative())
    lobby = ann.post("/play/bid", data={"name": "Ann", "rules": "standard"}, follow_redirects=True)
    webkit.base_url = site.url
    webkit.goto(site.door.with_key(lobby.url.path))
    webkit.get_by_label("Your name").fill("Ben")
    button(webkit, "Sit down").click()
    button(webkit, "Start").wait_for()
    assert webkit.locator("a.address").get_attribute("href") == site.door.with_key(str(lobby.url))
    assert webkit.url == str(lobby.url)
    webkit.wait_for_function(HAS_SOCKET)

    ann.post(f"/api/tables/{code_of(webkit)}/actions", json={"action": "start"}).raise_for_status()
    webkit.locator(".frame.playing").wait_for()
    # The cookies keep both the passphrase and the seat.
    webkit.goto(lobby.url.path)
    webkit.locator(".frame.playing .fan button").wait_for()
    webkit.leave()
