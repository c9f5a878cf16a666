"""Who may know of a race or a tournament that is a club's."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from saratoga._platform.errors import Refusal
from saratoga._races.rules.race import Race


class Access(ABC):
    """Clubs are built on races and tournaments, so `_clubs` implements this and hands it down."""

    async def check(self, race: Race, token: str | None) -> None:
        await self.check_club(race.club, race.tournament, token)

    @abstractmethod
    async def check_club(self, club: str | None, tournament: str | None, token: str | None) -> None:
        """Lets in a member, or the screen of that one tournament. Without a club, anyone."""

    @abstractmethod
    def follow(
        self,
        club: str | None,
        tournament: str | None,
        token: str | None,
        dismiss: Callable[[Refusal], None],
    ) -> Callable[[], None]:
        """Calls `dismiss` if `check_club` comes to refuse. Returns a function that stops it."""

    @abstractmethod
    async def visible_to(self, player_id: str, races: list[Race]) -> list[Race]:
        """Without the races of clubs that the player has left."""

    @abstractmethod
    async def exists(self, club: str) -> bool: ...

    @abstractmethod
    async def name_and_zone(self, club: str) -> tuple[str, str]: ...

    @abstractmethod
    async def members(self, club: str) -> list[str]:
        """The ids of those who are not banned."""

    @abstractmethod
    async def is_organiser(self, club: str, player_id: str) -> bool: ...
