"""The link that carries a player to another device."""

import pytest

from saratoga.client import Client
from tests.support.people import refused


@pytest.fixture
async def link(ada):
    return await ada.request("POST", "/api/me/link")


def send(site, route, code):
    return Client(site.url).request("POST", route, {"code": code})


async def test_a_link_can_be_looked_at_often_and_used_once(site, ada, link):
    assert link["url"] == f"{site.url}/link#{link['code']}"
    account = {"id": ada.id, "name": "Ada", "tag": ada.tag}
    for _ in range(2):
        assert await send(site, "/api/link/preview", link["code"]) == account
    assert await send(site, "/api/link", link["code"].upper()) == account | {"token": ada.token}
    for route in "/api/link", "/api/link/preview":
        assert (await refused(send(site, route, link["code"]))).code == "not_found"


async def test_neither_the_link_nor_the_store_gives_away_the_token(site, ada, link):
    secret, stored = ada.token.partition(".")[2], await site.everything_stored()
    assert "device-link" in stored and secret not in str(link)
    assert not any(text in stored for text in (secret, secret.encode().hex(), link["code"]))


async def test_a_link_lasts_ten_minutes(site, link):
    site.clock.skip(500)
    await send(site, "/api/link/preview", link["code"])
    site.clock.skip(101)
    assert (await refused(send(site, "/api/link", link["code"]))).code == "not_found"


async def test_a_link_goes_with_its_account(site, ada, link):
    await ada.request("DELETE", "/api/me")
    for code in link["code"], ada.token, "":
        assert (await refused(send(site, "/api/link", code))).code == "not_found"
