"""Routes for passkeys and the recovery code, for signing in, and for signing out elsewhere."""

from typing import Annotated

from aiohttp import web

from saratoga._platform.errors import BadMessage, Forbidden, SignedOut, Unavailable
from saratoga._platform.http.parameters import PathId
from saratoga._platform.http.requests import origin_of, spend_shared
from saratoga._platform.http.routing import Body, Routes
from saratoga._platform.limits import Rate
from saratoga._platform.quotas import Quotas
from saratoga._platform.redis.memory import even_if_full
from saratoga._players import wire
from saratoga._players.parameters import Caller, OwnToken
from saratoga._players.passkeys import RelyingParty, relying_party
from saratoga._players.recovery_codes import GROUP, printed, read_code
from saratoga._players.rules import clean_name
from saratoga._players.sign_in import SignIns, check_room_for_passkey
from saratoga._players.store.challenges import Challenges
from saratoga._players.store.credentials import Credential, CredentialStore
from saratoga._players.store.players import Players
from saratoga._players.store.tokens import check_form, new_token, owner_of

routes = Routes()
NEW_CREDENTIALS = Rate(20, 1 / 60, "new passkeys and recovery codes")
PASSKEY_SIGN_INS = Rate(300, 1, "sign-ins from your network")
# Counted by a code's first group, from any address. So guesses at any one code are slow, and only
# someone who has seen it can use up its owner's tries.
CODE_TRIES = Rate(10, 1 / 6, "tries of that recovery code")
SIGN_OUTS = Rate(10, 1 / 60, "requests to sign out elsewhere")


def _party(request: web.Request) -> RelyingParty:
    if (party := relying_party(origin_of(request))) is None:
        raise Forbidden("Passkeys need an https address with a name. Use a recovery code instead.")
    return party


Party = Annotated[RelyingParty, _party]


def _view(held: Credential) -> wire.CredentialEntry:
    return wire.CredentialEntry(
        held.id, "passkey" if held.is_passkey else "code", held.name, held.created_at, held.used_at
    )


@routes("GET /api/me/credentials")
async def list_credentials(credentials: CredentialStore, player: Caller) -> wire.CredentialList:
    return wire.CredentialList(list(map(_view, await credentials.read(player.id))))


@routes("DELETE /api/me/credentials/{id}")
async def remove_credential(sign_ins: SignIns, _: Caller, token: OwnToken, id_: PathId) -> None:
    await sign_ins.remove(token, id_)


@routes("POST /api/me/passkeys/challenge", status=201)
async def begin_adding_passkey(
    challenges: Challenges,
    credentials: CredentialStore,
    quotas: Quotas,
    player: Caller,
    party: Party,
) -> wire.PasskeyChallenge:
    check_room_for_passkey(held := await credentials.read(player.id))
    await quotas.spend(NEW_CREDENTIALS, player.id)
    existing = [bytes.fromhex(each.handle) for each in held if each.is_passkey]
    return wire.PasskeyChallenge(await challenges.create(player.id), party.id, existing)


@routes("POST /api/me/passkeys", status=201)
async def add_passkey(
    sign_ins: SignIns, _: Caller, token: OwnToken, party: Party, made: Body[wire.NewPasskey]
) -> wire.CredentialEntry:
    return _view(await sign_ins.add_passkey(token, party, made, clean_name(made.name)))


@routes("POST /api/me/recovery-code", status=201)
async def make_recovery_code(
    sign_ins: SignIns, quotas: Quotas, player: Caller, token: OwnToken
) -> wire.RecoveryCode:
    await quotas.spend(NEW_CREDENTIALS, player.id)
    made, code = await sign_ins.make_code(token)
    return wire.RecoveryCode(made.id, printed(code))


@routes("GET /api/sign-in")
async def get_sign_in_options(request: web.Request) -> wire.SignInOptions:
    party = relying_party(origin_of(request))
    return wire.SignInOptions(party.origin if party else None)


@routes("POST /api/sign-in/challenge", status=201)
async def begin_signing_in(
    request: web.Request, challenges: Challenges, party: Party
) -> wire.PasskeyChallenge:
    await spend_shared(request, PASSKEY_SIGN_INS)
    return wire.PasskeyChallenge(await challenges.create(), party.id, [])


@routes("POST /api/sign-in/passkey")
async def sign_in_with_passkey(
    sign_ins: SignIns, party: Party, proof: Body[wire.PasskeyProof]
) -> wire.SignedIn:
    return await sign_ins.with_passkey(party, proof)


@routes("POST /api/sign-in/code")
async def sign_in_with_code(
    sign_ins: SignIns, quotas: Quotas, typed: Body[wire.TypedCode]
) -> wire.SignedIn:
    code = read_code(typed.code)
    await quotas.spend(CODE_TRIES, code[:GROUP])
    return await sign_ins.with_code(code)


@routes("POST /api/me/token")
async def sign_out_elsewhere(
    sign_ins: SignIns, players: Players, quotas: Quotas, token: OwnToken, wish: Body[wire.SignOut]
) -> wire.NewToken:
    player_id = owner_of(token)
    successor = new_token(player_id) if wish.token is None else wish.token
    if successor == token:
        raise BadMessage("The new token must differ from the old one.")

    async def sign_out_as(caller: str) -> None:
        await players.authenticate(caller)
        check_form(successor, player_id)
        with even_if_full():
            await quotas.spend(SIGN_OUTS, player_id)
            await sign_ins.sign_out_elsewhere(caller, successor, wish.keep)

    try:
        await sign_out_as(token)
    except SignedOut:
        await sign_out_as(successor)  # It works if this is a repeat: a second tap, or a retry.
    try:
        await sign_ins.replicate(player_id)
    except Unavailable:
        if wish.token is not None:  # Any other caller has only this answer to learn the token from.
            raise
    return wire.NewToken(successor)
