"""Who may know of what is a club's. Every route and socket that names a race asks here."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from saratoga._app.races import Races
from saratoga._base.errors import BadToken, Forbidden, NotFound, Refusal
from saratoga._base.tasks import Tasks, persist
from saratoga._domain.club import MEMBERS_ONLY, NO_SUCH_CLUB, Member
from saratoga._domain.race import Player, Race
from saratoga._store import Store
from saratoga._store.clubs import EVERYONE, SCREEN, club_key


@dataclass(eq=False)
class _Follower:
    tournament: str | None
    token: str
    dismiss: Callable[[Refusal], None]


class _Followers:
    """This process's sockets on one club's races and tournaments."""

    def __init__(self, check: Callable[[_Follower], None]) -> None:
        self.all: set[_Follower] = set()
        self._check = check

    def resync(self) -> None:
        self.heard(EVERYONE)

    def heard(self, message: str) -> None:
        for follower in self.all:
            if message in (EVERYONE, follower.token.partition(".")[0]):
                self._check(follower)


class Access:
    def __init__(self, store: Store, races: Races, tasks: Tasks) -> None:
        self._store = store
        self._races = races
        self._tasks = tasks
        self._followers: dict[str, _Followers] = {}

    async def race(self, race_id: str, token: str | None) -> Race:
        race = await self._races.get(race_id)
        await self.check(race, token)
        return race

    async def check(self, race: Race, token: str | None) -> None:
        await self.check_club(race.club, race.tournament, token)

    async def check_club(self, club: str | None, tournament: str | None, token: str | None) -> None:
        """Lets in a member, or the screen of that one tournament. Without a club, anyone."""
        if club is None:
            return
        kind, _, given = (token or "").partition(".")
        if kind != SCREEN or tournament is None:
            await self.identify(club, token)
            return
        secret = await self._store.clubs.screen_secret(club, tournament)
        if not (secret and secrets.compare_digest(secret.encode(), given.encode(errors="replace"))):
            raise Forbidden("This screen link is not for this tournament, or has been withdrawn.")

    async def identify(self, club: str, token: str | None) -> tuple[Player, Member]:
        """The member whose token it is. No token, or an unknown one, is a stranger's."""
        try:
            player = await self._store.players.authenticate(token or "")
        except BadToken:
            raise Forbidden(MEMBERS_ONLY) from None
        if (member := await self.member(club, player.id)) is None:
            raise Forbidden(MEMBERS_ONLY)
        return player, member

    async def member(self, club: str, player_id: str) -> Member | None:
        return await self._store.clubs.member(club, player_id)

    async def screen_token(self, club: str, tournament: str) -> str:
        """The same each time, until it is revoked."""
        clubs = self._store.clubs
        if not await clubs.has_tournament(club, tournament):
            raise NotFound("This club has no such tournament.")
        await clubs.add_screen(club, tournament)
        if (secret := await clubs.screen_secret(club, tournament)) is None:
            raise NotFound(NO_SUCH_CLUB)
        return f"{SCREEN}.{secret}"

    async def visible_to(self, player_id: str, races: list[Race]) -> list[Race]:
        """Without the races of clubs that the player has left."""
        clubs = {race.club for race in races if race.club}
        left = {club for club in clubs if not await self.member(club, player_id)}
        return [race for race in races if race.club not in left]

    def follow(
        self,
        club: str | None,
        tournament: str | None,
        token: str | None,
        dismiss: Callable[[Refusal], None],
    ) -> Callable[[], None]:
        """Calls `dismiss` if `check_club` comes to refuse. Returns a function that stops it."""
        if club is None:
            return lambda: None
        follower, check = _Follower(tournament, token or "", dismiss), partial(self._recheck, club)
        if club not in self._followers:
            self._followers[club] = _Followers(check)
            self._store.subscriber.subscribe(club_key(club), self._followers[club])
        self._followers[club].all.add(follower)
        check(follower)  # They may have been removed since they were let in.
        return partial(self._unfollow, club, follower)

    def _unfollow(self, club: str, follower: _Follower) -> None:
        if followers := self._followers.get(club):
            followers.all.discard(follower)
            if not followers.all:
                del self._followers[club]
                self._store.subscriber.unsubscribe(club_key(club))

    def _recheck(self, club: str, follower: _Follower) -> None:
        async def check() -> None:
            try:
                await self.check_club(club, follower.tournament, follower.token)
            except Forbidden as refusal:
                follower.dismiss(refusal)

        self._tasks.start(persist(check))
