"""Passkeys and recovery codes, as a program would use them."""

from saratoga._bench.passkeys import Passkey
from saratoga.client import Client

ORIGIN = "https://cards.example"


async def add_passkey(person, origin=ORIGIN):
    passkey = Passkey(person.id, origin)
    asked = await person.request("POST", "/api/me/passkeys/challenge")
    passkey.id = await person.post("/api/me/passkeys", passkey.registration(asked))
    return passkey


async def use_passkey(url, passkey):
    asked = await Client(url).request("POST", "/api/sign-in/challenge")
    return await Client(url).request("POST", "/api/sign-in/passkey", passkey.proof(asked))


def make_code(person):
    return person.request("POST", "/api/me/recovery-code")


def use_code(url, code):
    return Client(url).request("POST", "/api/sign-in/code", {"code": code})


async def credentials_of(person):
    return (await person.get("/api/me/credentials"))["credentials"]
