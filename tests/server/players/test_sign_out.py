"""Signing out everywhere else."""

import asyncio
import json
from contextlib import AsyncExitStack

import pytest
from websockets.asyncio.client import connect

from saratoga._bench.passkeys import Passkey
from saratoga._platform.errors import SignedOut
from saratoga._players.store import tokens
from saratoga._players.store.credentials import CredentialStore
from saratoga.client import Client
from tests.support.credentials import (
    ORIGIN,
    add_passkey,
    credentials_of,
    make_code,
    use_code,
    use_passkey,
)
from tests.support.people import DEAL, GAME, Person, Wire, refused, winning_line

ROUTE, PAGE = "/api/me/token", {"Saratoga-Page": "1"}


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


async def test_every_other_token_ends_with_its_cookie_and_links(site, http, ada):
    second = (await use_code(site.url, (await make_code(ada))["code"]))["token"]
    link = await ada.request("POST", "/api/me/link")
    await http.put("/api/recovery", headers=PAGE | bearer(second))
    answer = await (await http.post(ROUTE, headers=bearer(ada.token))).json()
    assert list(answer) == ["token"]
    for old in ada.token, second:
        reply = await http.get("/api/me", headers=bearer(old))
        assert (reply.status, (await reply.json())["signed_out"]) == (401, True)
    assert (await refused(ada.request("POST", "/api/link", link))).code == "not_found"
    recovered = await (await http.post("/api/recovery", headers=PAGE)).json()
    assert recovered == {"player": None, "signed_out": True} and not list(http.session.cookie_jar)
    await http.delete("/api/me", headers=bearer(answer["token"]))
    assert "signed_out" not in await (await http.get("/api/me", headers=bearer(second))).json()


async def test_a_passkey_or_code_that_is_not_kept_goes_too(serve):
    site = await serve(public_url=ORIGIN)
    ada = await Person.at(site.url)
    own, planted, code = await add_passkey(ada), await add_passkey(ada), await make_code(ada)
    await ada.sign_out_elsewhere(keep=[own.id])
    assert (await refused(use_passkey(site.url, planted))).code == "not_found"
    assert (await refused(use_code(site.url, code["code"]))).code == "not_found"
    assert (await use_passkey(site.url, own))["id"] == ada.id
    await ada.sign_out_elsewhere()
    assert await credentials_of(ada) == []


async def test_a_passkey_put_in_the_place_of_a_kept_one_is_not_kept(serve):
    ada = await Person.at((await serve(public_url=ORIGIN)).url)
    passkey = await add_passkey(ada)
    await ada.request("DELETE", f"/api/me/credentials/{passkey.id}")
    passkey.key = Passkey(ada.id).key
    asked = await ada.request("POST", "/api/me/passkeys/challenge")
    await ada.post("/api/me/passkeys", passkey.registration(asked))
    await ada.sign_out_elsewhere(keep=[passkey.id])
    assert await credentials_of(ada) == []


@pytest.mark.parametrize("action", ["make a code", "sign in"])
async def test_a_request_under_way_does_not_outlast_it(site, ada, monkeypatch, action):
    code, read = (await make_code(ada))["code"], CredentialStore.expect

    async def interrupted(*arguments):
        monkeypatch.setattr(CredentialStore, "expect", read)
        held = await read(*arguments)
        await ada.sign_out_elsewhere()
        return held

    monkeypatch.setattr(CredentialStore, "expect", interrupted)
    late = use_code(site.url, code) if action == "sign in" else make_code(ada.via(site.url))
    assert (await refused(late)).code in ("not_found", "bad_token")
    assert await credentials_of(ada) == []


async def test_asking_again_for_the_same_token_is_safe(ada):
    wish = {"token": tokens.new_token(ada.id)}
    assert await ada.request("POST", ROUTE, wish) == wish
    assert await asyncio.gather(*(ada.request("POST", ROUTE, wish) for _ in "ab")) == [wish] * 2
    another = {"token": tokens.new_token(ada.id)}
    assert (await refused(ada.request("POST", ROUTE, another))).code == "bad_token"
    assert (await Client(ada.url, wish["token"]).request("GET", "/api/me"))["id"] == ada.id


async def test_a_double_tap_gives_both_the_same_answer(ada):
    wish = {"token": tokens.new_token(ada.id)}
    assert await asyncio.gather(*(ada.request("POST", ROUTE, wish) for _ in range(4))) == [wish] * 4


async def test_an_unfit_token_is_refused_and_changes_nothing(ada, ben):
    for token in "", ada.token, ben.token, f"{ada.id}.short", "x" * 32, f"{ada.id}.{'é' * 32}":
        assert (await refused(ada.request("POST", ROUTE, {"token": token}))).code == "bad_message"
    await ada.get("/api/me")
    await ben.get("/api/me")


@pytest.mark.parametrize("news", ["heard", "missed"])
async def test_its_sockets_close_on_every_process(serve, site, ada, ben, redis, monkeypatch, news):
    other = await serve()
    race = await ada.create_race(GAME)
    cup = await ada.create_tournament("Cup", [GAME])
    club = (await ada.create_club("Club", GAME))["id"]
    club_cup = await ada.create_tournament("Cup", [GAME], club=club)

    async def opened(path, kind, person):
        address = f"ws{other.url.removeprefix('http')}/ws/{path}"
        wire = Wire(await stack.enter_async_context(connect(address, proxy=None)), binary=False)
        await wire.socket.send(json.dumps({"type": kind, "token": person.token}))
        await wire.next("race", "tournament")
        return wire

    async with AsyncExitStack() as stack:
        paths = f"races/{race}", f"tournaments/{cup}", f"tournaments/{club_cup}"
        wires = [await opened(path, "watch", ada) for path in paths]
        wires.append(await opened(paths[0], "join", ada))
        bystander = await opened(paths[0], "join", ben)
        if news == "missed":
            monkeypatch.setattr(tokens, "_announce", lambda *_: None)
        await ada.sign_out_elsewhere()
        if news == "missed":
            redis.client_kill_filter(_type="pubsub")
        for wire in wires:
            error = await wire.next("error")
            assert (error["message"], error["signed_out"]) == (SignedOut().message, True)
            assert await wire.close_code() == 1000
        assert "error" not in [each["type"] for each in await bystander.everything_so_far()]


async def test_the_callers_own_game_loses_no_move(site, ada):
    race, line = await ada.create_race(GAME, deal=DEAL, seats=1), winning_line()
    async with ada.join(race) as seat:
        await seat.ready()
        await seat.play(*line[:5])
        await asyncio.gather(ada.sign_out_elsewhere(), seat.play(*line[5:10]))
        assert (await seat.receive("error"))["signed_out"]
        await seat.play(*line[10:])
        await seat.finished()
        assert (seat.me["status"], seat.me["move_count"]) == ("won", len(line))


async def test_one_device_can_drop_its_cookie_and_leaves_another_sites_alone(http, ada):
    cookies = {"Cookie": f"saratoga-8=bcdfghjkmnpqrs.theirs; saratoga-9={ada.token}"}
    cleared = (await http.delete("/api/recovery", headers=PAGE | cookies)).cookies
    assert {name: cookie["max-age"] for name, cookie in cleared.items()} == {
        f"saratoga-{http.port}": "0",
        "saratoga-9": "0",
    }
