"""A passkey in software, for the routes that would otherwise need a browser."""

import json
import secrets
from base64 import b64decode, b64encode, urlsafe_b64encode
from hashlib import sha256
from typing import Any

import aiohttp
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from webauthn.helpers import encode_cbor

from saratoga._bench.crowd import post

ORIGIN = "http://localhost"
_PRESENT, _WITH_KEY = 0x01, 0x40  # Flags in an authenticator's data.


class Passkey:
    """Its methods take the server's challenge, and return the body that answers it."""

    def __init__(self, player_id: str, origin: str = ORIGIN) -> None:
        self.player_id, self.origin, self.count = player_id, origin, 0
        self.key, self._id = Ed25519PrivateKey.generate(), secrets.token_bytes(16)

    def registration(self, asked: dict[str, Any]) -> dict[str, str]:
        # In COSE: an octet key pair, for EdDSA, on Ed25519.
        key = encode_cbor({1: 1, 3: -8, -1: 6, -2: self.key.public_key().public_bytes_raw()})
        model, length = bytes(16), len(self._id).to_bytes(2)
        data = self._data(asked, _PRESENT | _WITH_KEY) + model + length + self._id + key
        attestation = encode_cbor({"fmt": "none", "attStmt": {}, "authData": data})
        client_data = self._client_data(asked, "create")
        return self._body(asked, client_data=client_data, attestation=attestation)

    def proof(self, asked: dict[str, Any]) -> dict[str, str]:
        self.count += 1
        data, client_data = self._data(asked, _PRESENT), self._client_data(asked, "get")
        signature = self.key.sign(data + sha256(client_data).digest())
        return {"player": self.player_id} | self._body(
            asked, client_data=client_data, authenticator_data=data, signature=signature
        )

    def _data(self, asked: dict[str, Any], flags: int) -> bytes:
        return sha256(asked["rp_id"].encode()).digest() + bytes([flags]) + self.count.to_bytes(4)

    def _client_data(self, asked: dict[str, Any], action: str) -> bytes:
        challenge = urlsafe_b64encode(b64decode(asked["challenge"])).decode().rstrip("=")
        fields = {"type": f"webauthn.{action}", "challenge": challenge, "origin": self.origin}
        return json.dumps(fields).encode()

    def _body(self, asked: dict[str, Any], **parts: bytes) -> dict[str, str]:
        encoded = {name: b64encode(part).decode() for name, part in parts.items()}
        return {"challenge": asked["challenge"], "id": b64encode(self._id).decode()} | encoded


# The bodies of the examples, in the names that `give_credentials` returns.
REGISTRATION = {f: f"{{new_{f}}}" for f in ("challenge", "id", "client_data", "attestation")}
PROOF = {
    field: f"{{proof_{field}}}"
    for field in ("challenge", "id", "player", "client_data", "authenticator_data", "signature")
}


async def give_credentials(http: aiohttp.ClientSession, player: dict[str, Any]) -> dict[str, str]:
    """Gives the player a passkey and a recovery code, on a site whose address is `ORIGIN`."""

    async def ask(path: str, body: dict[str, str] | None = None) -> dict[str, Any]:
        return await post(http, f"/api/{path}", body or {}, player["token"])

    passkey = Passkey(player["id"])
    added = await ask("me/passkeys", passkey.registration(await ask("me/passkeys/challenge")))
    second = Passkey(player["id"]).registration(await ask("me/passkeys/challenge"))
    proof = passkey.proof(await ask("sign-in/challenge"))
    return (
        {"credential": added["id"], "recovery_code": (await ask("me/recovery-code"))["code"]}
        | {f"new_{field}": value for field, value in second.items()}
        | {f"proof_{field}": value for field, value in proof.items()}
    )
