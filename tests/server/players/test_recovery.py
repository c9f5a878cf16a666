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
    (cookie,) = (await http.put(ROUTE, headers=PAGE | bearer(player))).cookies.values()
    assert (cookie["httponly"], cookie["samesite"], cookie["path"]) == (True, "Strict", ROUTE)
    assert await recovered(http) == player
    await http.delete("/api/me", headers=bearer(player))
    assert await recovered(http) is None
    assert not list(http.session.cookie_jar)


async def test_over_tls_it_is_tied_to_the_host(http, player):
    tls = {"X-Forwarded-Proto": "https"}
    (cookie,) = (await http.put(ROUTE, headers=PAGE | tls | bearer(player))).cookies.values()
    assert (cookie.key, cookie["secure"], cookie["path"]) == (
        f"__Host-saratoga-{http.port}",
        True,
        "/",
    )
    for name in cookie.key, "__Host-saratoga":
        unprefixed = name.removeprefix("__Host-")
        assert await recovered(http, **tls, Cookie=f"{unprefixed}={player['token']}") is None
        assert await recovered(http, **tls, Cookie=f"{name}={player['token']}") == player


@pytest.mark.parametrize("name", ["saratoga", "saratoga-9"])
async def test_another_sites_cookie_is_left_alone(http, player, name):
    theirs = {"Cookie": f"{name}=bcdfghjkmnpqrs.unknown-here"}
    assert not (await http.post(ROUTE, headers=PAGE | theirs)).cookies
    assert name not in (await http.put(ROUTE, headers=PAGE | theirs | bearer(player))).cookies
    assert await recovered(http, **theirs) == player


async def test_a_site_that_moves_to_another_port_keeps_its_players(http, player):
    assert await recovered(http, Cookie=f"saratoga-8=a.b; saratoga-9={player['token']}") == player


@pytest.mark.parametrize("public_url", [None, "https://cards.example"])
async def test_a_cookie_of_the_first_release_works_until_replaced(
    serve, aiohttp_client, player, public_url
):
    http = await aiohttp_client((await serve(public_url=public_url)).server)
    old = {"Cookie": f"saratoga={player['token']}"}
    assert await recovered(http, **old) == player
    cookies = (await http.put(ROUTE, headers=PAGE | old | bearer(player))).cookies
    assert cookies.pop("saratoga")["max-age"] == "0"
    assert [cookie.value for cookie in cookies.values()] == [player["token"]]


@pytest.mark.parametrize("headers", [{}, PAGE | {"Sec-Fetch-Site": "same-site"}])
async def test_only_the_sites_own_page_may_ask(http, player, headers):
    await http.put(ROUTE, headers=PAGE | bearer(player))
    for method in "POST", "PUT":
        assert (await http.request(method, ROUTE, headers=headers | bearer(player))).status == 403
    assert "Access-Control-Allow-Origin" not in (await http.options(ROUTE)).headers


async def test_the_cookie_authorises_nothing_else(http, player):
    reply = await http.get("/api/me", headers={"Cookie": f"saratoga={player['token']}"})
    assert reply.status == 401
