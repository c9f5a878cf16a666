"""Where passkeys can be used, and the checking of what they sign.

The library takes longer to import than most commands take to run, so it is imported on first use.
Call the two checks in a thread.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from saratoga._platform.errors import BadMessage
from saratoga._platform.http.origin import host_of, port_of
from saratoga._players.wire import NewPasskey, PasskeyProof
from saratoga_engine import phrase

_IP_ADDRESS = re.compile(r"[\d.]+|.*:.*")
_MAX_REASON_LENGTH = 160  # A reason may quote the request.


class RelyingParty(NamedTuple):
    id: str
    origin: str  # As a browser spells it.


def relying_party(origin: str) -> RelyingParty | None:
    """Browsers allow passkeys only on a host name, and over HTTPS unless it is localhost."""
    host, port, secure = host_of(origin), port_of(origin), origin.startswith("https:")
    if not host or _IP_ADDRESS.fullmatch(host) or not (secure or _is_localhost(host)):
        return None
    scheme, usual_port = ("https", 443) if secure else ("http", 80)
    return RelyingParty(host, f"{scheme}://{host}" + (f":{port}" if port != usual_port else ""))


def _is_localhost(host: str) -> bool:
    return host.rpartition(".")[2] == "localhost"


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Malformed CBOR or keys raise more than the library's own errors.
        reason = str(error)[:_MAX_REASON_LENGTH]
        words = phrase("That passkey could not be verified: {reason}", reason=reason)
        raise BadMessage(words) from error


class Registered(NamedTuple):
    credential_id: bytes
    public_key: bytes
    sign_count: int


def check_registration(party: RelyingParty, made: NewPasskey) -> Registered:
    from webauthn import verify_registration_response
    from webauthn.helpers import bytes_to_base64url, structs

    response = structs.AuthenticatorAttestationResponse(made.client_data, made.attestation)
    credential = structs.RegistrationCredential(bytes_to_base64url(made.id), made.id, response)
    with _refusing():
        verified = verify_registration_response(
            credential=credential,
            expected_challenge=made.challenge,
            expected_rp_id=party.id,
            expected_origin=party.origin,
        )
    return Registered(verified.credential_id, verified.credential_public_key, verified.sign_count)


def check_proof(party: RelyingParty, proof: PasskeyProof, public_key: bytes, count: int) -> int:
    """Returns the passkey's new count of signatures."""
    from webauthn import verify_authentication_response
    from webauthn.helpers import bytes_to_base64url, structs

    response = structs.AuthenticatorAssertionResponse(
        proof.client_data, proof.authenticator_data, proof.signature
    )
    credential = structs.AuthenticationCredential(bytes_to_base64url(proof.id), proof.id, response)
    with _refusing():
        return verify_authentication_response(
            credential=credential,
            expected_challenge=proof.challenge,
            expected_rp_id=party.id,
            expected_origin=party.origin,
            credential_public_key=public_key,
            credential_current_sign_count=count,
        ).new_sign_count
