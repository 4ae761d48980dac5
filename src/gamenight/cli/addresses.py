"""Where phones can find this computer. It reads the adapters' settings and sends nothing."""

import socket
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr

# Adapters that lead to containers, virtual machines or a VPN, and not to the home network.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "virtual", "vmware", "tun", "tap")
_VPNS = ("wg", "zt", "tailscale", "vpn", "wsl")


@dataclass(frozen=True)
class Address:
    ip: str
    adapter: str


def likeliest_first(addresses: Iterable[Address]) -> list[Address]:
    def sort_key(address: Address) -> tuple[bool, bool, bool, bool]:
        adapter = address.adapter.lower()
        return (
            any(word in adapter for word in _VIRTUAL + _VPNS),
            not IPv4Address(address.ip).is_private,
            not address.ip.startswith("192.168."),
            not address.ip.startswith("10."),
        )

    usable = [a for a in addresses if not (IPv4Address(a.ip).is_loopback or IPv4Address(a.ip).is_link_local)]
    return sorted(usable, key=sort_key)


def lan_addresses() -> list[Address]:
    return likeliest_first(
        Address(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )


def local_name() -> str:
    return f"{socket.gethostname().partition('.')[0].lower()}.local"
