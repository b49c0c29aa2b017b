"""Tells the user where the page is: on this computer and, with a QR code, from a phone."""

import ipaddress
import sys

from wordsieve.errors import optional_module
from wordsieve.web.guard import is_loopback

_EVERY_INTERFACE = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}


def own_address(host: str, port: int) -> str:
    """The page's address for a browser on this computer."""
    return _address(_EVERY_INTERFACE.get(host, host), port)


def show_phone_address(host: str, port: int) -> None:
    """Print the address for other devices, if the server listens to them."""
    if is_loopback(host):
        return
    hosts = _network_hosts(ipv6=":" in host) if host in _EVERY_INTERFACE else [host]
    if not hosts:
        print("This computer is on no network, so no phone can reach it.", file=sys.stderr)
        return
    first, *others = (_address(host, port) for host in hosts)
    print(f"On a phone on the same network, open {first}")
    blocks = sys.stdout.encoding.lower().startswith("utf")
    optional_module("segno", "web").make_qr(first).terminal(compact=blocks, border=2)
    if others:
        print(f"If that fails, try {' or '.join(others)}")
    print("Anyone there can use the page, but the journal opens only here.", flush=True)


def _address(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def _network_hosts(*, ipv6: bool) -> list[str]:
    """This computer's addresses. Home networks use 192.168 most, and containers 172."""
    found = [
        ipaddress.ip_address(address.ip[0] if ipv6 else address.ip)
        for adapter in optional_module("ifaddr", "web").get_adapters()
        for address in adapter.ips
        if address.is_IPv6 == ipv6
    ]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))
