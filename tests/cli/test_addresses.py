from gamenight.cli.addresses import Address, likeliest_first
from gamenight.cli.serve import EVERY_ADAPTER, server_addresses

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
    link, lines = server_addresses(EVERY_ADAPTER, 8000, likeliest_first(ADAPTERS), None)
    assert link == "http://192.168.1.20:8000"
    assert all(part in "\n".join(lines) for part in ("http://10.0.0.7:8000", ".local:8000", "localhost:8000"))


def test_a_chosen_host_or_public_address_is_the_one_for_the_qr_code():
    assert server_addresses("127.0.0.1", 81, likeliest_first(ADAPTERS), None)[0] == "http://127.0.0.1:81"
    assert server_addresses(EVERY_ADAPTER, 81, [], "https://games.test")[0] == "https://games.test"
