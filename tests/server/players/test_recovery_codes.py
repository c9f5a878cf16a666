"""The code that a player prints, and types on a new device."""

import re

import pytest

from saratoga._platform.errors import BadMessage
from saratoga._players.recovery_codes import new_code, printed, read_code
from saratoga._players.store import keys
from saratoga._players.store.tokens import MAX_SIGN_INS
from saratoga.client import Client
from tests.support.credentials import credentials_of, make_code, use_code
from tests.support.people import Person, refused


@pytest.mark.parametrize(
    "typed",
    [
        "0125-68CF-HKMP-TVXY-0113",
        " 0125 68cf hkmp tvxy 0113.\n",
        "012568CFHKMPTVXY0113",
        "“OIZS–GBCF—HKMP‑TUXY\u200b-Dl13”",
        "０１２５-６８ＣＦ-HKMP-TVXY-٠١١٣",
        "О125-6ВСF-НКМР-ТVХУ-0İıЗ",
    ],
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert read_code(typed) == "012568cfhkmptvxy0113"


def test_every_code_reads_back_as_itself():
    for code in (new_code() for _ in range(200)):
        assert read_code(printed(code)) == code


@pytest.mark.parametrize(
    ("typed", "reason"), [("", "has 0"), ("0125-68CF", "has 8"), ("0" * 19 + "a", "“A”")]
)
def test_a_slip_is_named(typed, reason):
    with pytest.raises(BadMessage, match=reason):
        read_code(typed)


async def test_a_code_signs_in_until_it_is_replaced_and_is_stored_as_a_hash(site, ada, redis):
    first = (await make_code(ada))["code"]
    assert re.fullmatch(r"(\w{4}-){4}\w{4}", first)
    for _ in range(2):
        assert (await use_code(site.url, first))["id"] == ada.id
    second = await make_code(ada)
    assert (await refused(use_code(site.url, first))).code == "not_found"
    assert (await use_code(site.url, second["code"]))["credential"] == second["id"]
    assert [each["id"] for each in await credentials_of(ada)] == [second["id"]]
    stored = (await site.everything_stored()).lower().replace("-", "")
    assert "recoverycode" in stored and read_code(second["code"]) not in stored
    assert redis.ttl(keys.player(ada.id)) == -1
    await ada.request("DELETE", "/api/me")
    assert (await refused(use_code(site.url, second["code"]))).code == "not_found"
    assert not redis.keys("*recovery-code*") + redis.keys("*credentials*")


async def test_guesses_are_limited_but_a_stranger_cannot_lock_the_owner_out(strict_site):
    strict_site.clock.freeze("2030-06-15T12:00:00")
    url = strict_site.url
    code = (await make_code(await Person.at(url)))["code"]
    start = "1111" if code.startswith("0000") else "0000"
    answers = [(await refused(use_code(url, f"{start}{n:016}"))).code for n in range(30)]
    assert answers == ["not_found"] * 10 + ["rate_limited"] * 20
    assert (await use_code(url, code))["name"] == "Ada"


async def test_past_the_limit_the_oldest_sign_in_ends_but_never_a_saved_key(site, ada):
    code = (await make_code(ada))["code"]
    oldest = Client(site.url, (await use_code(site.url, code))["token"])
    async with oldest.join(await ada.create_race("canfield-1")) as seat:
        later = [(await use_code(site.url, code))["token"] for _ in range(MAX_SIGN_INS)]
        assert (await refused(seat.finished())).code == "bad_token"
    for token in ada.token, *later:
        await Client(site.url, token).request("GET", "/api/me/credentials")
