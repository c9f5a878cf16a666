"""Keeping an account: passkeys and the recovery code, signing in, and signing out elsewhere."""

import asyncio
from collections.abc import Awaitable, Callable, Container
from dataclasses import dataclass

from saratoga._platform.errors import BadMessage, Forbidden, NotFound
from saratoga._platform.ids import is_id
from saratoga._platform.redis.database import Database, Transaction
from saratoga._platform.redis.memory import even_if_full
from saratoga._platform.tasks import until_committed
from saratoga._players import passkeys
from saratoga._players.passkeys import RelyingParty
from saratoga._players.rules import AccountChanged
from saratoga._players.store import keys
from saratoga._players.store.challenges import Challenges
from saratoga._players.store.credentials import Credential, CredentialStore, code_for
from saratoga._players.store.players import Players, check_not_banned
from saratoga._players.store.tokens import TokenStore, digest, new_token, owner_of
from saratoga._players.wire import NewPasskey, PasskeyProof, SignedIn
from saratoga_engine import phrase

MAX_PASSKEYS = 10
_NO_PASSKEY = phrase(
    "That passkey no longer works here: it was removed, or its account was deleted."
)
_NO_CODE = phrase(
    "That is no player’s recovery code. Check it, and that you have not made a newer one."
)

# Adds its writes to the transaction, given the credentials that the account has.
_Change = Callable[[Transaction, list[Credential]], None]


def check_room_for_passkey(held: list[Credential]) -> None:
    if sum(each.is_passkey for each in held) >= MAX_PASSKEYS:
        raise Forbidden(
            phrase("An account can have {limit} passkeys. Remove one first.", limit=MAX_PASSKEYS)
        )


@dataclass
class SignIns:
    _database: Database
    _players: Players
    _tokens: TokenStore
    _credentials: CredentialStore
    _challenges: Challenges

    async def add_passkey(
        self, token: str, party: RelyingParty, made: NewPasskey, name: str
    ) -> Credential:
        await self._challenges.spend(made.challenge, owner_of(token))
        found = await asyncio.to_thread(passkeys.check_registration, party, made)
        handle, now = found.credential_id.hex(), await self._database.now()
        passkey = Credential(handle, now, None, name, found.public_key, found.sign_count)

        def add(transaction: Transaction, held: list[Credential]) -> None:
            if any(each.handle == handle for each in held):
                raise BadMessage("That passkey has been added already.")
            check_room_for_passkey(held)
            self._add(transaction, owner_of(token), passkey)

        await self._change(token, add)
        await self.replicate(owner_of(token))
        return passkey

    async def make_code(self, token: str) -> tuple[Credential, str]:
        """It replaces any earlier one."""
        player_id = owner_of(token)
        code = code_for(player_id)
        made = Credential(digest(code), await self._database.now())

        def replace(transaction: Transaction, held: list[Credential]) -> None:
            self._remove(transaction, player_id, [each for each in held if not each.is_passkey])
            self._add(transaction, player_id, made)

        await self._change(token, replace)
        await self.replicate(player_id)
        return made, code

    async def remove(self, token: str, unwanted: str) -> None:
        def remove(transaction: Transaction, held: list[Credential]) -> None:
            self._remove(transaction, owner_of(token), [c for c in held if c.id == unwanted])

        with even_if_full():
            await self._change(token, remove)

    async def sign_out_elsewhere(self, token: str, successor: str, keep: Container[str]) -> None:
        """Whoever had a token could have added a passkey or a code, so all go but `keep`."""

        def replace(transaction: Transaction, held: list[Credential]) -> None:
            self._tokens.replace_all(transaction, successor)
            self._remove(transaction, owner_of(token), [c for c in held if c.id not in keep])

        await self._change(token, replace)

    async def _change(self, token: str, change: _Change) -> None:
        """Commits only while the token works, so that nothing slips in behind a signing out."""
        player_id = owner_of(token)

        async def attempt() -> bool:
            transaction = Transaction()
            (await self._tokens.expect(transaction, player_id)).check(token)
            change(transaction, await self._credentials.expect(transaction, player_id))
            return await self._database.commit(transaction)

        await until_committed(attempt)

    async def replicate(self, player_id: str) -> None:
        """Nobody is handed a token or a code that a failover could forget."""
        await self._database.replicate(keys.player(player_id))

    def _add(self, transaction: Transaction, player_id: str, credential: Credential) -> None:
        self._credentials.put(transaction, player_id, credential)
        self._players.keep_for_good(transaction, player_id)

    def _remove(self, transaction: Transaction, player_id: str, gone: list[Credential]) -> None:
        for credential in gone:
            self._credentials.remove(transaction, player_id, credential)

    async def with_passkey(self, party: RelyingParty, proof: PasskeyProof) -> SignedIn:
        async def verify(passkey: Credential) -> None:
            passkey.sign_count = await asyncio.to_thread(
                passkeys.check_proof, party, proof, passkey.public_key, passkey.sign_count
            )

        await self._challenges.spend(proof.challenge)
        return await self._sign_in(proof.player, proof.id.hex(), _NO_PASSKEY, verify)

    async def with_code(self, code: str) -> SignedIn:
        player_id = await self._credentials.owner_of_code(handle := digest(code))
        return await self._sign_in(player_id or "", handle, _NO_CODE)

    async def _sign_in(
        self,
        player_id: str,
        handle: str,
        unknown: str,
        verify: Callable[[Credential], Awaitable[None]] | None = None,
    ) -> SignedIn:
        if not is_id(player_id):
            raise NotFound(unknown)
        token, used_id = new_token(player_id), ""

        async def attempt() -> bool:
            nonlocal used_id
            transaction = Transaction()
            tokens = await self._tokens.expect(transaction, player_id)
            held = await self._credentials.expect(transaction, player_id)
            used = next((each for each in held if each.handle == handle), None)
            if used is None or tokens.first is None:
                raise NotFound(unknown)
            if verify:
                await verify(used)
            check_not_banned((await self._players.account_state(player_id)).banned)
            used_id, used.used_at = used.id, await self._database.now()
            self._credentials.put(transaction, player_id, used)
            self._tokens.add(transaction, tokens, token)
            return await self._database.commit(transaction)

        await until_committed(attempt)
        await self.replicate(player_id)
        player = await self._players.authenticate(token)
        return SignedIn(player.id, player.name, player.tag, token, used_id)

    async def follow_account(self, change: AccountChanged) -> None:
        if not change.account.exists:
            player_id, transaction = change.player_id, Transaction()
            self._remove(transaction, player_id, await self._credentials.read(player_id))
            if transaction.writes:
                await self._database.commit(transaction)
