"""Who a request comes from, and where others can reach this server."""

import re
import socket
from collections.abc import Sequence
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from pathlib import Path

import psutil

# No other device can reach the network that a machine makes for its containers and guests.
_BRIDGES = ("docker", "podman", "cni", "br-", "veth", "virbr", "lxcbr", "lxdbr", "vmnet", "vboxnet")
_TUNNELS = ("utun", "tun")
# From inside a container, that network looks like any other but for its addresses.
_CONTAINER_MARKS = (
    Path("/.dockerenv"),
    Path("/run/.containerenv"),
    Path("/run/secrets/kubernetes.io"),
)
_CONTAINER_NETWORKS = (ip_network("172.16.0.0/12"), ip_network("10.0.0.0/8"))


def client_address(
    peer: str, forwarded_for: Sequence[str], trusted: Sequence[IPv4Network | IPv6Network]
) -> str:
    """The nearest hop that is not a trusted proxy. Whatever lies beyond it could be made up."""
    hops = [hop for header in forwarded_for for hop in header.split(",")]
    client = _parse(peer)
    while client and hops and any(client in network for network in trusted):
        earlier = _parse(_without_port(hops.pop().strip()))
        if earlier is None:
            break
        client = earlier
    return _subscriber(client)


@lru_cache(maxsize=4096)
def _subscriber(client: IPv4Address | IPv6Address | None) -> str:
    if isinstance(client, IPv6Address):
        # One subscriber gets a whole /64.
        return str(ip_network((int(client), 64), strict=False))
    return str(client)


def _without_port(hop: str) -> str:
    """Some proxies write 192.0.2.1:4711 or [2001:db8::1]:4711."""
    match = re.fullmatch(r"\[(.+)\](?::\d+)?|([\d.]+):\d+", hop)
    return (match[1] or match[2]) if match else hop


@lru_cache(maxsize=4096)
def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def is_this_machine(host: str) -> bool:
    """Whether a link to `host` would lead each person to their own machine."""
    address = _parse(host)
    return host == "localhost" or bool(address and (address.is_loopback or address.is_unspecified))


def network_origin(host: str, port: int) -> str | None:
    """Where other devices reach a server listening on every interface."""
    listening_on = _parse(host)
    if not (listening_on and listening_on.is_unspecified):
        return None
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.startswith(_TUNNELS), not entry.address.startswith("192.168."), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up
        and entry.family == socket.AF_INET
        and _is_reachable(name, IPv4Address(entry.address))
    ]
    # Home Wi-Fi first, tunnels last.
    return f"http://{min(found)[-1]}:{port}" if found else None


def _is_reachable(interface: str, address: IPv4Address) -> bool:
    if address.is_loopback or address.is_link_local or interface.startswith(_BRIDGES):
        return False
    in_container = any(mark.exists() for mark in _CONTAINER_MARKS)
    return not (in_container and any(address in network for network in _CONTAINER_NETWORKS))
