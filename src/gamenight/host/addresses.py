"""Where phones can find this computer. It reads the adapters' settings and sends nothing."""

import socket
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr
import psutil

from gamenight.host.flags import EVERY_ADAPTER

# Adapters that lead to containers, virtual machines or a VPN, and not to the home network.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "virtual", "vmware", "tun", "tap")
_VPNS = ("wg", "zt", "tailscale", "vpn", "wsl")
TO_BOOKMARK = "To bookmark"
_BONJOUR_NAME = ("/usr/sbin/scutil", "--get", "LocalHostName")


@dataclass(frozen=True)
class Address:
    ip: str
    adapter: str


class Link(NamedTuple):
    label: str
    url: str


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


def _unplugged() -> set[str]:
    """An adapter can keep its address when its cable is out or its Wi-Fi is off."""
    try:
        down = [name for name, state in psutil.net_if_stats().items() if not state.isup]
        assigned = psutil.net_if_addrs()
    except (OSError, RuntimeError):
        return set()
    # Matched by address, since the two libraries name Windows' adapters differently. Two adapters can
    # have the same one, if the router gave it to each in turn.
    working = {one.address for name, ones in assigned.items() if name not in down for one in ones}
    return {one.address for name in down for one in assigned.get(name, [])} - working


def lan_addresses() -> list[Address]:
    unplugged = _unplugged()
    return likeliest_first(
        Address(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and ip.ip not in unplugged
    )


def local_name() -> str:
    name = socket.gethostname()
    if sys.platform == "darwin":
        # A Mac may take its host name from the router. Bonjour answers only to this one.
        with suppress(OSError, subprocess.SubprocessError):
            name = subprocess.check_output(_BONJOUR_NAME, text=True, timeout=5, stderr=subprocess.DEVNULL)
    return f"{name.strip().partition('.')[0].lower()}.local"


def links_to(host: str, port: int, adapters: list[Address]) -> list[Link]:
    """Every address of the server at home, the likeliest first."""
    if host != EVERY_ADAPTER or not adapters:
        own = "localhost" if host == EVERY_ADAPTER else f"[{host}]" if ":" in host else host
        return [Link("Open", f"http://{own}:{port}")]
    return [
        Link("On a phone", f"http://{adapters[0].ip}:{port}"),
        *(Link(f"Or by {other.adapter}", f"http://{other.ip}:{port}") for other in adapters[1:]),
        Link(TO_BOOKMARK, f"http://{local_name()}:{port}"),
        Link("On this computer", f"http://localhost:{port}"),
    ]
