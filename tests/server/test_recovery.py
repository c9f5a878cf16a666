"""The cookie that brings an account back after a browser erases its storage."""

import pytest

PAGE = {"Saratoga-Page": "1"}
ROUTE = "/api/recovery"


@pytest.fixture
async def player(http):
    return await (await http.post("/api/players", json={"name": "Ada"})).json()


def bearer(player):
    return {"Authorization": f"Bearer {player['token']}"}


async def recovered(http, **headers):
    return (await (await http.post(ROUTE, headers=PAGE | headers)).json())["player"]


async def test_the_cookie_is_exchanged_until_its_account_is_deleted(http, player):
    assert await recovered(http) is None
    cookie = (await http.put(ROUTE, headers=PAGE | bearer(player))).cookies["saratoga"]
    assert (cookie["httponly"], cookie["samesite"], cookie["path"]) == (True, "Strict", ROUTE)
    assert await recovered(http) == player
    await http.delete("/api/me", headers=bearer(player))
    assert await recovered(http) is None
    assert not list(http.session.cookie_jar)


async def test_over_tls_it_is_tied_to_the_host(http, player):
    tls = {"X-Forwarded-Proto": "https"}
    cookie = (await http.put(ROUTE, headers=PAGE | tls | bearer(player))).cookies["__Host-saratoga"]
    assert (cookie["secure"], cookie["path"]) == (True, "/")
    assert await recovered(http, **tls, Cookie=f"saratoga={player['token']}") is None
    assert await recovered(http, **tls, Cookie=f"__Host-saratoga={player['token']}") == player


@pytest.mark.parametrize("headers", [{}, PAGE | {"Sec-Fetch-Site": "same-site"}])
async def test_only_the_sites_own_page_may_ask(http, player, headers):
    await http.put(ROUTE, headers=PAGE | bearer(player))
    for method in "POST", "PUT":
        assert (await http.request(method, ROUTE, headers=headers | bearer(player))).status == 403
    assert "Access-Control-Allow-Origin" not in (await http.options(ROUTE)).headers


async def test_the_cookie_authorises_nothing_else(http, player):
    reply = await http.get("/api/me", headers={"Cookie": f"saratoga={player['token']}"})
    assert reply.status == 401
