"""The recent opponents and clubmates of a player who are here now."""

from dataclasses import dataclass

from saratoga._challenges.wire import Acquaintance
from saratoga._clubs.rules.club import Club
from saratoga._clubs.service import Clubs
from saratoga._clubs.store.clubs import club_key
from saratoga._inbox.presence import Presence
from saratoga._platform.ids import is_id
from saratoga._platform.redis.database import Database
from saratoga._players.names.generated import under_generated_name
from saratoga._players.store.blocks import Blocks
from saratoga._players.store.players import Players
from saratoga._races.access import Access
from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Seat
from saratoga._races.sittings import Sittings

RECENT_RACES = 20
MAX_OPPONENTS, MAX_CLUBMATES = 100, 300  # Who are asked after. Larger clubs are sampled.
MAX_SHOWN = 20


@dataclass
class Acquaintances:
    _database: Database
    _players: Players
    _blocks: Blocks
    _presence: Presence
    _sittings: Sittings
    _access: Access
    _clubs: Clubs

    async def here(self, player_id: str) -> list[Acquaintance]:
        """The latest opponent first, and then clubmates. Only those who take challenges."""
        opponents, clubs = await self._opponents(player_id), await self._clubs.of(player_id)
        clubmates = await self._clubmates(clubs)
        known = [*opponents, *sorted(clubmates.keys() - opponents.keys())]
        present = await self._presence.here(id_ for id_ in known if id_ != player_id)
        present -= await self._blocks.apart_from(player_id, list(present))
        players = await self._players.look_up([id_ for id_ in known if id_ in present])
        shown = []
        for player in [each for each in players if not (each.no_challenges or each.bot)][
            :MAX_SHOWN
        ]:
            race, club = opponents.get(player.id), clubmates.get(player.id)
            met_in = race or club
            assert met_in is not None
            generated = met_in.generated_names or bool(club and club.generated_names)
            name = (under_generated_name(player) if generated else player).name
            shown.append(
                Acquaintance(player.id, name, player.tag, met_in.game, bool(club), generated)
            )
        return shown

    async def _opponents(self, player_id: str) -> dict[str, Race]:
        """Each with the latest race that the two both played."""
        races = await self._sittings.recent(player_id, RECENT_RACES)
        met: dict[str, Race] = {}
        for race in await self._access.visible_to(player_id, races):
            players = [seat.id for seat in race.people if _played(race, seat)]
            for other in players if player_id in players else ():
                if len(met) < MAX_OPPONENTS:
                    met.setdefault(other, race)
        return met

    async def _clubmates(self, clubs: list[Club]) -> dict[str, Club]:
        """Each with a club that they share: one with generated names, if there is any."""
        clubs = sorted(clubs, key=lambda club: club.generated_names)
        samples = await self._database.calls(
            [("HRANDFIELD", club_key(club.id), MAX_CLUBMATES // len(clubs) + 1) for club in clubs]
        )
        return {id_: c for c, ids in zip(clubs, samples, strict=True) for id_ in filter(is_id, ids)}


def _played(race: Race, seat: Seat) -> bool:
    """Sending someone a challenge must not be a way to follow their comings and goings."""
    return race.has_dealt(seat.id) and seat.socket is not None
