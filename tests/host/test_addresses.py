import sys
from types import SimpleNamespace

from gamenight.host import addresses, game_server
from gamenight.host.addresses import Address, lan_addresses, likeliest_first, links_to, local_name
from gamenight.host.flags import EVERY_ADAPTER, Flags

ADAPTERS = [
    Address("127.0.0.1", "lo"),
    Address("172.17.0.1", "docker0"),
    Address("192.168.56.1", "VirtualBox Host-Only Ethernet Adapter"),
    Address("169.254.3.4", "eth1"),
    Address("10.0.0.7", "eth0"),
    Address("192.168.1.20", "wlan0"),
]


def test_the_home_network_comes_before_virtual_ones():
    assert [address.ip for address in likeliest_first(ADAPTERS)] == [
        "192.168.1.20",
        "10.0.0.7",
        "192.168.56.1",
        "172.17.0.1",
    ]


def test_every_adapter_and_the_local_name_are_offered():
    first, *others = (link.url for link in links_to(EVERY_ADAPTER, 8000, likeliest_first(ADAPTERS)))
    assert first == "http://192.168.1.20:8000"
    assert all(part in " ".join(others) for part in ("http://10.0.0.7:8000", ".local:8000", "localhost:8000"))


def test_a_chosen_host_is_the_one_for_the_qr_code():
    assert links_to("127.0.0.1", 81, likeliest_first(ADAPTERS))[0].url == "http://127.0.0.1:81"


def test_a_public_address_is_the_one_for_the_qr_code_and_the_home_ones_stay(monkeypatch, tmp_path):
    monkeypatch.setattr(game_server, "lan_addresses", lambda: likeliest_first(ADAPTERS))
    for public_url in (None, "https://games.test"):
        flags = Flags(EVERY_ADAPTER, 81, tmp_path, None, public_url, "127.0.0.1", "normal")
        server = game_server.GameServer(flags, tmp_path)
        server.read_addresses()
        assert server.links[0].url == (public_url or server.site.lan_url)
        assert server.site.lan_url == "http://192.168.1.20:81"
        assert server.site.local_url == f"http://{local_name()}:81"


def test_an_unplugged_adapter_is_left_out(monkeypatch):
    ips = {"Ethernet": "192.168.1.5", "Wi-Fi": "10.0.0.7"}
    adapters = [SimpleNamespace(nice_name="A card", ips=[SimpleNamespace(ip=ip)]) for ip in ips.values()]
    states = {name: SimpleNamespace(isup=True) for name in ips}
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses.psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(
        addresses.psutil, "net_if_addrs", lambda: {name: [SimpleNamespace(address=ips[name])] for name in ips}
    )
    assert [address.ip for address in lan_addresses()] == ["192.168.1.5", "10.0.0.7"]
    states["Ethernet"].isup = False
    assert [address.ip for address in lan_addresses()] == ["10.0.0.7"]


def test_a_mac_is_bookmarked_by_its_bonjour_name(monkeypatch):
    monkeypatch.setattr(addresses, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(addresses.socket, "gethostname", lambda: "Mac.lan")
    monkeypatch.setattr(addresses, "_BONJOUR_NAME", (sys.executable, "-c", "print('Den-MacBook-2')"))
    assert local_name() == "den-macbook-2.local"
    monkeypatch.setattr(addresses, "_BONJOUR_NAME", (sys.executable, "-c", "raise SystemExit(1)"))
    assert local_name() == "mac.local"
