"""Adding a passkey, and signing in with it."""

import asyncio
import subprocess
import sys
from base64 import b64encode

import pytest

from saratoga._bench.passkeys import Passkey
from saratoga._players.passkeys import relying_party
from saratoga._players.store import keys
from saratoga.client import Client
from tests.support.credentials import ORIGIN, add_passkey, credentials_of, use_passkey
from tests.support.people import Person, refused


@pytest.fixture
async def site(serve):
    return await serve(public_url=ORIGIN)


def challenge(site):
    return Client(site.url).request("POST", "/api/sign-in/challenge")


def send(site, proof):
    return Client(site.url).request("POST", "/api/sign-in/passkey", proof)


@pytest.mark.parametrize(
    ("origin", "expected"),
    [
        ("https://Cards.Example:443", ("cards.example", "https://cards.example")),
        ("https://cards.example:8443", ("cards.example", "https://cards.example:8443")),
        ("http://localhost:8000", ("localhost", "http://localhost:8000")),
        ("http://cards.example", None),
        ("http://notlocalhost", None),
        ("http://127.0.0.1:8000", None),
        ("https://192.168.1.20", None),
        ("https://[::1]", None),
    ],
)
def test_where_passkeys_can_be_used(origin, expected):
    assert relying_party(origin) == expected


def test_the_library_is_not_imported_until_it_is_needed():
    program = "import saratoga._runtime.wiring, saratoga.__main__, sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "saratoga._players.passkeys" in loaded and "webauthn" not in loaded


async def test_an_address_without_passkeys_says_so(serve):
    ada = await Person.at((await serve()).url)
    assert await ada.get("/api/sign-in") == {"passkey_origin": None}
    assert "recovery code" in str(await refused(add_passkey(ada)))


async def test_a_new_device_signs_in_on_any_process_and_the_old_one_stays(serve, site, ada):
    passkey, other = await add_passkey(ada), await serve(public_url=ORIGIN)
    signed_in = await send(other, passkey.proof(await challenge(site)))
    assert (signed_in["name"], signed_in["credential"]) == ("Ada", passkey.id)
    assert signed_in["token"] != ada.token
    for token in ada.token, signed_in["token"]:
        assert (await Client(site.url, token).request("GET", "/api/me"))["id"] == ada.id
    (listed,) = await credentials_of(ada)
    assert listed["kind"] == "passkey" and listed["used_at"] >= listed["created_at"]
    assert signed_in["token"].partition(".")[2] not in await site.everything_stored()


async def test_a_challenge_works_once_for_ten_minutes_and_for_its_own_purpose(site, ada, ben):
    passkey, asked = await add_passkey(ada), await challenge(site)
    await send(site, passkey.proof(asked))
    late = await challenge(site)
    site.clock.skip(601)
    for_adding = await ada.request("POST", "/api/me/passkeys/challenge")
    for unfit in asked, late, for_adding:
        assert "used, or has expired" in str(await refused(send(site, passkey.proof(unfit))))
    bens = Passkey(ada.id, ORIGIN).registration(
        await ben.request("POST", "/api/me/passkeys/challenge")
    )
    assert (await refused(ada.post("/api/me/passkeys", bens))).code == "bad_message"


@pytest.mark.parametrize(
    ("field", "value", "reason"),
    [
        ("origin", "https://elsewhere.example", "origin"),
        ("key", Passkey("").key, "signature"),
        ("count", 0, "sign count"),
    ],
)
async def test_a_wrong_proof_is_refused(site, ada, field, value, reason):
    await use_passkey(site.url, passkey := await add_passkey(ada))
    setattr(passkey, field, value)
    error = await refused(use_passkey(site.url, passkey))
    assert error.code == "bad_message" and reason in str(error)


async def test_a_passkey_opens_only_its_own_account(site, ada, ben):
    passkey = await add_passkey(ada)
    await add_passkey(ben)
    for passkey.player_id in ben.id, "", "{*}":
        assert (await refused(use_passkey(site.url, passkey))).code == "not_found"


@pytest.mark.parametrize("field", ["client_data", "attestation"])
@pytest.mark.parametrize("junk", [b"", b"[]", b"\xa1\x01\x02", b"\x81" * 900])
async def test_junk_is_refused_and_nothing_is_stored(ada, field, junk):
    asked = await ada.request("POST", "/api/me/passkeys/challenge")
    body = Passkey(ada.id, ORIGIN).registration(asked) | {field: b64encode(junk).decode()}
    assert (await refused(ada.post("/api/me/passkeys", body))).code == "bad_message"
    assert await credentials_of(ada) == []


async def test_there_are_at_most_ten_and_each_can_be_removed(site, ada):
    added = await asyncio.gather(*(add_passkey(ada) for _ in range(12)), return_exceptions=True)
    passkeys = [each for each in added if isinstance(each, Passkey)]
    assert len(passkeys) == len(await credentials_of(ada)) == 10
    assert "Remove one first" in str(await refused(add_passkey(ada)))
    for _ in range(2):
        await ada.request("DELETE", f"/api/me/credentials/{passkeys[0].id}")
    assert (await refused(use_passkey(site.url, passkeys[0]))).code == "not_found"
    await use_passkey(site.url, passkeys[1])
    await add_passkey(ada)


async def test_a_ban_is_given_as_the_reason_and_a_deletion_erases_them(site, ada, redis):
    passkey, accounts = await add_passkey(ada), site.features.players.accounts
    await accounts.ban(ada.id)
    error = await refused(use_passkey(site.url, passkey))
    assert error.code == "forbidden" and "banned" in str(error)
    await accounts.unban(ada.id)
    second = Client(site.url, (await use_passkey(site.url, passkey))["token"])
    await ada.request("DELETE", "/api/me")
    assert (await refused(use_passkey(site.url, passkey))).code == "not_found"
    assert (await refused(second.request("GET", "/api/me"))).code == "bad_token"
    assert not redis.exists(keys.credentials(ada.id))


async def test_an_account_with_a_passkey_does_not_expire(ada, redis):
    assert redis.ttl(keys.player(ada.id)) > 0
    await add_passkey(ada)
    await ada.create_race("canfield-1")  # Which renews an account that can expire.
    assert redis.ttl(keys.player(ada.id)) == redis.ttl(keys.credentials(ada.id)) == -1


async def test_challenges_are_rate_limited(serve):
    site = await serve(public_url=ORIGIN, no_limits=False)
    site.clock.freeze("2030-06-15T12:00:00")
    ada = await Person.at(site.url)
    for path, burst in ("/api/me/passkeys/challenge", 20), ("/api/sign-in/challenge", 300):
        for _ in range(burst):
            await ada.request("POST", path)
        assert (await refused(ada.request("POST", path))).code == "rate_limited"
