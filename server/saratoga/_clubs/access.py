"""Who may know of what is a club's. Every route and socket that names a race asks here."""

import secrets
from collections.abc import Callable

from saratoga._clubs.rules.club import MEMBERS_ONLY, NO_SUCH_CLUB, Member
from saratoga._clubs.store.clubs import EVERYONE, SCREEN, ClubStore, club_key
from saratoga._platform.errors import BadToken, Forbidden, NotFound, Refusal, SignedOut
from saratoga._platform.process import Platform
from saratoga._platform.tasks import persist
from saratoga._players.rules import Player
from saratoga._players.store.players import Players
from saratoga._races.access import Access
from saratoga._races.rules.race import Race


class _Followers:
    """This process's sockets on one club's races and tournaments."""

    def __init__(self) -> None:
        self.checks: dict[Callable[[], None], str] = {}  # With the id that begins each token.

    def resync(self) -> None:
        self.heard(EVERYONE)

    def heard(self, message: str) -> None:
        for start_check, holder in self.checks.items():
            if message in (EVERYONE, holder):
                start_check()


class ClubAccess(Access):
    def __init__(self, platform: Platform, players: Players) -> None:
        self.store = ClubStore(platform.database, players, platform.deadlines)
        self._players = players
        self._subscriber, self._tasks = platform.subscriber, platform.tasks
        self._followers: dict[str, _Followers] = {}

    async def exists(self, club: str) -> bool:
        return await self.store.club(club) is not None

    async def name_and_zone(self, club: str) -> tuple[str, str]:
        if (found := await self.store.club(club)) is None:
            raise NotFound(NO_SUCH_CLUB)
        return found.name, found.time_zone

    async def is_organiser(self, club: str, player_id: str) -> bool:
        member = await self.store.member(club, player_id)
        return member is not None and member.organiser

    async def members(self, club: str) -> list[str]:
        edit = await self.store.read(club)
        return [id_ for id_, member in edit.roster.items() if not member.banned] if edit else []

    async def check_club(self, club: str | None, tournament: str | None, token: str | None) -> None:
        if club is None:
            return
        kind, _, given = (token or "").partition(".")
        if kind != SCREEN or tournament is None:
            await self.identify(club, token)
            return
        secret = await self.store.screen_secret(club, tournament)
        if not (secret and secrets.compare_digest(secret.encode(), given.encode(errors="replace"))):
            raise Forbidden("This screen link is not for this tournament, or has been withdrawn.")

    async def identify(self, club: str, token: str | None) -> tuple[Player, Member]:
        """The member whose token it is. No token, or an unknown one, is a stranger's."""
        try:
            player = await self._players.authenticate(token or "")
        except SignedOut:
            raise  # So that the device says so, and offers to sign in.
        except BadToken:
            raise Forbidden(MEMBERS_ONLY) from None
        if (member := await self.store.member(club, player.id)) is None:
            raise Forbidden(MEMBERS_ONLY)
        return player, member

    async def screen_token(self, club: str, tournament: str) -> str:
        """The same each time, until it is revoked."""
        if not await self.store.has_tournament(club, tournament):
            raise NotFound("This club has no such tournament.")
        await self.store.add_screen(club, tournament)
        if (secret := await self.store.screen_secret(club, tournament)) is None:
            raise NotFound(NO_SUCH_CLUB)
        return f"{SCREEN}.{secret}"

    async def visible_to(self, player_id: str, races: list[Race]) -> list[Race]:
        clubs = {race.club for race in races if race.club}
        left = {club for club in clubs if not await self.store.member(club, player_id)}
        return [race for race in races if race.club not in left]

    def follow(
        self,
        club: str | None,
        tournament: str | None,
        token: str | None,
        dismiss: Callable[[Refusal], None],
    ) -> Callable[[], None]:
        if club is None:
            return lambda: None

        async def check() -> None:
            try:
                await self.check_club(club, tournament, token)
            except (Forbidden, SignedOut) as refusal:
                dismiss(refusal)

        def start_check() -> None:
            self._tasks.start(persist(check))

        def unfollow() -> None:
            if followers.checks.pop(start_check, None) is not None and not followers.checks:
                del self._followers[club]
                self._subscriber.unsubscribe(club_key(club))

        if not (followers := self._followers.setdefault(club, _Followers())).checks:
            self._subscriber.subscribe(club_key(club), followers)
        followers.checks[start_check] = (token or "").partition(".")[0]
        start_check()  # They may have been removed since they were let in.
        return unfollow
