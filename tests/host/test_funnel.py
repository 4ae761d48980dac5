"""Reach us from anywhere, against a stand-in for Tailscale."""

import re
import socket
import ssl
from contextlib import contextmanager

import httpx
import psutil
import pytest

from gamenight.host import funnel as funnel_module
from gamenight.host import tailscale as command_line
from gamenight.host.funnel import Funnel, Step
from gamenight.web.door import Door
from gamenight.web.render import qr_code_of
from gamenight.web.site import Site
from tests.support.hosting import Host, eventually
from tests.support.server_process import LOOPBACK
from tests.support.tailscale.program import APPROVE, NO_DAEMON, SIGN_IN, route
from tests.support.tailscale.stand_in import NAME, PUBLIC, VISITOR, Tailscale


@pytest.fixture
def tailscale(tmp_path, monkeypatch):
    (tailscale := Tailscale(tmp_path)).install()
    monkeypatch.setenv("GAMENIGHT_TAILSCALE", str(tailscale.path))
    monkeypatch.setattr(funnel_module, "LOOK_EVERY", 0.05)
    monkeypatch.setattr(funnel_module, "RETRY_AFTER", 0.05)
    return tailscale


@pytest.fixture
def site():
    return Site()


def reaches(funnel, name):
    eventually(lambda: funnel.step.name == name, lambda: funnel.step)
    return funnel.step


def test_no_test_can_find_a_real_one():
    assert len(command_line.places()) == 1 and command_line.find_tailscale() is None


def test_each_system_has_its_usual_places(monkeypatch):
    monkeypatch.delenv("GAMENIGHT_TAILSCALE")
    monkeypatch.setenv("PROGRAMFILES", r"D:\Apps")
    assert command_line.places("win32") == [r"D:\Apps\Tailscale\tailscale.exe", "tailscale"]
    assert command_line.places("darwin")[0] == "/Applications/Tailscale.app/Contents/MacOS/Tailscale"
    assert command_line.places("linux")[:2] == ["tailscale", "/usr/bin/tailscale"]


def test_it_leads_through_whatever_is_missing(tailscale, site, tmp_path):
    tailscale.path.unlink()
    tailscale.set(
        daemon=False, backend="NeedsLogin", operator=False, approved=False, admin=False, shields=True
    )
    with Funnel(tmp_path, site) as funnel:
        funnel.try_again()
        reaches(funnel, "install")
        tailscale.install()
        assert reaches(funnel, "start").said == NO_DAEMON
        tailscale.set(daemon=True)
        reaches(funnel, "permit")
        tailscale.set(operator=True)
        assert reaches(funnel, "sign in").link == SIGN_IN
        tailscale.set(backend="NeedsMachineAuth")
        reaches(funnel, "admit")
        tailscale.set(backend="Running")
        assert reaches(funnel, "approve").link == APPROVE
        tailscale.set(approved=True)
        eventually(lambda: "shields-up" in funnel.step.said)
        assert site.funnel_url is None
        tailscale.set(shields=False)
        assert reaches(funnel, "open").link == site.funnel_url == PUBLIC
    assert site.funnel_url is None
    eventually(lambda: not tailscale.routes)


@pytest.mark.full
def test_it_follows_changes_made_behind_its_back_and_undoes_none(tailscale, site, tmp_path):
    with Funnel(tmp_path, site) as funnel:
        reaches(funnel, "open")
        for change, step in [({"online": False}, "offline"), ({"daemon": False}, "start")]:
            tailscale.set(**change)
            assert reaches(funnel, step) and site.funnel_url is None
            tailscale.set(online=True, daemon=True)
            reaches(funnel, "open")
        tailscale.set(name="attic.tail1234.test")
        eventually(lambda: site.funnel_url == "https://attic.tail1234.test")
        tailscale.set(approved=False)
        reaches(funnel, "approve")
        tailscale.set(approved=True)
        reaches(funnel, "open")

        for change, step in [
            (tailscale.reset, "closed"),
            (lambda: tailscale.set(backend="Stopped"), "connect"),
        ]:
            change()
            reaches(funnel, step)
            since = len(tailscale.calls)
            eventually(lambda since=since: len(tailscale.calls) > since + 3)
            assert (funnel.step, site.funnel_url, tailscale.routes) == (Step(step), None, {})
            funnel.try_again()
            reaches(funnel, "open")


def test_it_keeps_clear_of_the_hosts_own_routes_and_keeps_its_address(tailscale, site, tmp_path):
    tailscale.set(own={"TCP": {port: {"TCPForward": "127.0.0.1:22"} for port in ("443", "8443", "10000")}})
    with Funnel(tmp_path, site) as funnel:
        reaches(funnel, "full")
        tailscale.set(own=route(NAME, 443, "http://127.0.0.1:3000"))
        assert reaches(funnel, "open").link == f"{PUBLIC}:8443"
    tailscale.set(own=None)
    with Funnel(tmp_path, site) as funnel:
        assert reaches(funnel, "open").link == f"{PUBLIC}:8443"
    changes = [call for call in tailscale.calls if "status" not in call]
    assert [re.sub(r"\d+$", "", call) for call in changes] == ["funnel --https=8443 http://127.0.0.1:"] * 2


def test_a_short_passphrase_keeps_it_shut(tailscale, tmp_path):
    with Funnel(tmp_path, Site(door=Door("c a k e s a n d a l e"))) as funnel:
        reaches(funnel, "passphrase")
    assert tailscale.calls == []


def test_an_answer_that_is_not_json_is_shown(tailscale, site, tmp_path):
    tailscale.path.write_text("#!/bin/sh\necho The Tailscale GUI failed to start\n")
    with Funnel(tmp_path, site) as funnel:
        assert reaches(funnel, "start").said == "The Tailscale GUI failed to start"


def wait_until_open(host):
    eventually(lambda: f"{PUBLIC}<" in host.page.get("").text, lambda: host.page.get("").text)


@contextmanager
def relative(tailscale):
    with tailscale.relaying() as proxy:
        tls = ssl.create_default_context(cafile=tailscale.folder / "certificate.pem")
        with httpx.Client(base_url=PUBLIC, proxy=proxy, verify=tls, trust_env=False, timeout=60) as client:
            yield client


@pytest.mark.full
def test_what_the_internet_can_reach(tailscale, tmp_path):
    # Tailscale is not the proxy whose headers are trusted.
    with Host(tmp_path, "--proxy", "127.0.0.2") as host, relative(tailscale) as aunt:
        assert "Turn it on" in host.page.get("").text and tailscale.calls == []
        for _ in range(2):
            host.post("anywhere", on=1)
        wait_until_open(host)
        assert len(tailscale.routes) == 1 and host.phone.get("/").status_code == 200
        assert host.page.get("public-qr.svg").content == qr_code_of(host.door.with_key(f"{PUBLIC}/")).body

        for name in (NAME, "localhost"):
            assert aunt.get("/", headers={"host": name}).status_code == 401
        bare = f"http://{LOOPBACK}:{tailscale.routes[f'{NAME}:443']}"
        assert httpx.get(bare, trust_env=False).status_code == 401
        cookies = aunt.post("/gate", data={"key": host.door.key}).headers.get_list("set-cookie")
        assert cookies and all("Secure" in cookie for cookie in cookies)
        assert aunt.get("/history/", follow_redirects=True).url == f"{PUBLIC}/history"
        assert f"The latest was {VISITOR}" in host.page.get("").text
        assert aunt.get(httpx.URL(host.address).path).status_code == 404
        assert aunt.post("/api/prefs", json={}, headers={"origin": "https://else.test"}).status_code == 403

        assert "Turn it on" in host.post("anywhere")
        eventually(lambda: not tailscale.routes)
        assert host.page.get("public-qr.svg").status_code == 404
        assert "only on the home Wi-Fi" in host.phone.get("/invite").text


@pytest.mark.full
def test_the_switch_stays_with_the_computer_and_follows_the_passphrase(tailscale, tmp_path):
    with Host(tmp_path) as host:
        before = host.page.get("backup").content
        host.post("anywhere", on=1)
        wait_until_open(host)
        host.confirm(host.page.post("restore-upload", files={"file": ("old.sqlite3", before)}).text)
        wait_until_open(host)
        after = host.page.get("backup").content
        host.post("passphrase", passphrase="cake")
        eventually(lambda: "choose a longer one" in host.page.get("").text and not tailscale.routes)
        host.post("passphrase", pick=1)
        wait_until_open(host)
        host.stop()
    eventually(lambda: not tailscale.routes)
    calls = tailscale.calls
    with Host(tmp_path, "--public-url", "https://games.test") as host:
        assert "cannot be changed here" in host.post("anywhere", on=1)
    (tmp_path / "other").mkdir()
    with Host(tmp_path / "other") as other:
        other.confirm(other.page.post("restore-upload", files={"file": ("new.sqlite3", after)}).text)
        assert "Not open" not in other.page.get("").text
    assert tailscale.calls == calls


@pytest.mark.full
@pytest.mark.parametrize("tether_too", [False, True])
def test_no_kill_leaves_a_route_to_a_free_port_and_the_address_comes_back(tailscale, tmp_path, tether_too):
    with Host(tmp_path) as host:
        host.post("anywhere", on=1)
        wait_until_open(host)
        [port], [command] = tailscale.routes.values(), map(int, tailscale.sessions)
        if tether_too:
            psutil.Process(command).parent().kill()
        host.kill()
    if tether_too:
        assert list(tailscale.routes.values()) == [port]
        with pytest.raises(OSError, match="in use"):
            socket.create_server((LOOPBACK, port))
    else:
        eventually(lambda: not tailscale.routes)
    (host.data / "host-page.txt").unlink()
    with Host(tmp_path) as host:
        wait_until_open(host)
        assert list(tailscale.routes) == [f"{NAME}:443"] and str(command) not in tailscale.sessions
    eventually(lambda: not tailscale.routes)
