"""What the server makes of the proxies in front of it."""

import socket
from ipaddress import ip_network
from types import SimpleNamespace

import psutil
import pytest
from aiohttp import HttpVersion10

from saratoga._platform.http import addresses, requests

PUBLIC = "https://cards.example"


@pytest.fixture
def nginx(aiohttp_client):
    """As `proxy_pass` alone asks: in HTTP/1.0, for the upstream's address, with no other sign."""
    return lambda site: aiohttp_client(site.server, version=HttpVersion10)


async def remember(http, person, page="1"):
    headers = {"Saratoga-Page": page, "Authorization": f"Bearer {person.token}"}
    (cookie,) = (await http.put("/api/recovery", headers=headers)).cookies.values()
    return cookie


async def test_the_public_url_decides_behind_a_plain_proxy(serve, nginx, ada):
    http = await nginx(await serve(public_url=PUBLIC))
    cookie = await remember(http, ada)
    assert (cookie.key, cookie["secure"]) == ("__Host-saratoga-443", True)
    for path in "/", "/robots.txt", "/sitemap.xml", "/api/site":
        reply = await http.get(path, headers={"X-Forwarded-Host": "other.example"})
        assert PUBLIC in await reply.text() and "127.0.0.1" not in await reply.text()
        assert "Strict-Transport-Security" in reply.headers


async def test_without_it_the_page_says_where_it_is(site, nginx, ada):
    http = await nginx(site)
    assert (await remember(http, ada, PUBLIC))["secure"]
    assert not (await remember(http, ada, "http://cards.example"))["secure"]


@pytest.mark.parametrize(
    ("headers", "origin"),
    [
        ({"Host": "cards.example", "X-Forwarded-Proto": "https, http"}, PUBLIC),
        ({"X-Forwarded-Host": "cards.example", "X-Forwarded-Proto": "https"}, PUBLIC),
        ({"Forwarded": "proto=https;host=cards.example"}, PUBLIC),
        ({"Host": "cards.example", "X-Forwarded-Host": "other.example"}, "http://cards.example"),
        ({"Host": "cards.example:81", "Origin": PUBLIC}, "http://cards.example:81"),
        ({"Host": "a b/c"}, "http://localhost"),
    ],
)
async def test_or_the_proxy_does(http, headers, origin):
    robots = await (await http.get("/robots.txt", headers=headers)).text()
    assert f"Sitemap: {origin}/sitemap.xml" in robots


async def test_only_a_visitor_on_this_machine_is_given_our_own_address(
    site, http, nginx, monkeypatch
):
    monkeypatch.setattr(requests, "network_origin", lambda *_: "http://192.168.1.7:8000")

    async def invited_to(client, **headers):
        return (await (await client.get("/api/site", headers=headers)).json())["invite_origin"]

    assert await invited_to(http) == "http://192.168.1.7:8000"
    assert await invited_to(await nginx(site)) is None
    assert await invited_to(http, Host="localhost:1") is None  # A container's published port.
    assert await invited_to(http, **{"Saratoga-Page": PUBLIC}) is None


async def test_metrics_are_not_given_through_a_proxy(site, http, nginx):
    assert (await http.get("/metrics")).status == 200
    assert (await (await nginx(site)).get("/metrics")).status == 403
    for name, value in [
        ("Host", f"cards.example:{http.port}"),
        ("Host", "localhost"),
        ("X-Forwarded-For", "127.0.0.1"),
        ("X-Forwarded-Proto", "http"),
        ("X-Real-IP", "192.0.2.1"),
        ("Forwarded", "for=192.0.2.1"),
        ("Via", "1.1 Caddy"),
        ("Connection", "upgrade"),
    ]:
        assert (await http.get("/metrics", headers={name: value})).status == 403, name


async def test_a_trusted_proxy_is_told_from_a_scraper_beside_it(serve, aiohttp_client):
    site = await serve(public_url=PUBLIC, trusted_proxies=(ip_network("127.0.0.1"),))
    http = await aiohttp_client(site.server)
    assert (await http.get("/metrics")).status == 200
    assert (await http.get("/metrics", headers={"X-Forwarded-For": "127.0.0.1"})).status == 403


@pytest.mark.parametrize("token", [None, "secret"])
async def test_a_site_with_an_unnamed_proxy_gives_metrics_for_the_token_only(
    serve, aiohttp_client, token
):
    http = await aiohttp_client((await serve(public_url=PUBLIC, metrics_token=token)).server)
    for sent in "", "Bearer ", "Bearer sécret", "Bearer secret":
        reply = await http.get("/metrics", headers={"Authorization": sent})
        assert reply.status == (200 if sent == f"Bearer {token}" else 403)


@pytest.mark.parametrize(
    ("in_container", "interfaces", "expected"),
    [
        (True, {"eth0": "172.17.0.2"}, None),
        (True, {"eth0": "10.88.0.5"}, None),
        (True, {"docker0": "172.17.0.1", "wlan0": "192.168.1.7"}, "http://192.168.1.7:80"),
        (False, {"docker0": "172.17.0.1", "lo": "127.0.0.1"}, None),
        (False, {"tun0": "10.8.0.2", "eth0": "172.20.3.4"}, "http://172.20.3.4:80"),
    ],
)
def test_invites_carry_no_bridge_address(monkeypatch, tmp_path, in_container, interfaces, expected):
    found = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in interfaces.items()}
    up = dict.fromkeys(interfaces, SimpleNamespace(isup=True))
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: up)
    monkeypatch.setattr(addresses, "_CONTAINER_MARKS", [tmp_path] if in_container else [])
    assert addresses.network_origin("0.0.0.0", 80) == expected
