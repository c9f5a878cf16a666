"""Rematches, which make a series of rounds with a points table."""

from saratoga._app.access import Access
from saratoga._app.casual import CasualRaces
from saratoga._app.dealer import Dealer, Pick
from saratoga._app.drafts import Drafts
from saratoga._app.races import Races
from saratoga._app.retention import Retention
from saratoga._base.errors import NotFound, NotRunning
from saratoga._base.ids import derived_id
from saratoga._domain import recordings, seating, series
from saratoga._domain.policies import Casual
from saratoga._domain.race import Event, EventType, Player, Race
from saratoga._domain.secrecy import check_over
from saratoga._protocol.answers import Series, SeriesRow
from saratoga._store import Store
from saratoga._store.races import Edit


class Rematches:
    def __init__(
        self,
        store: Store,
        races: Races,
        access: Access,
        drafts: Drafts,
        dealer: Dealer,
        casual: CasualRaces,
        retention: Retention,
    ) -> None:
        self._store = store
        self._races = races
        self._access = access
        self._drafts = drafts
        self._dealer = dealer
        self._casual = casual
        self._retention = retention
        for event_type in (EventType.ENDED, EventType.LINKED):
            races.on(event_type, self._score, when=lambda race: race.series)

    async def _score(self, race: Race, event: Event) -> None:
        if race.series is not None:
            played = series.score_round(race)
            await self._store.series.add_round(race.series, played, self._retention.usual_ms)

    async def ask(self, player: Player, race_id: str) -> str:
        async def link_next_round(edit: Edit) -> None:
            played = edit.race
            played.seat_of(player.id)
            check_over(played)
            if await self._races.find(played.rematch) is None:
                following = await self._next_round(played, player)
                await self._races.create(following)
                played.series, played.rematch = following.race.series, following.race.id

        played = await self._races.update(race_id, link_next_round)
        assert played.rematch is not None
        return played.rematch

    async def _next_round(self, played: Race, asker: Player) -> Edit:
        # A recording fits only its own cards.
        if any(seat.ghost_of for seat in played.seats):
            pick = Pick(played.deal, from_list=False)
        else:
            pick = await self._dealer.unranked(played.game, [seat.id for seat in played.people])
        # Derived, so that two who ask at once, or one who is cut off and asks again, open one race.
        race_id = derived_id(played.id, played.rematch or "")
        edit = await self._drafts.new(Casual.kind, played.game, pick.deal, 1, asker, id_=race_id)
        edit.race.from_list = pick.from_list
        series.carry_over(played, edit.race, edit.now)
        for seat in played.seats:
            if seat.ghost_of:
                await self._casual.add_ghost(edit, played, seat)
            elif seat.pace:
                # Under the same id, so that its points add up over the series.
                await self._casual.add_bot(edit, asker.id, recordings.bot_seat(seat.pace, seat.id))
        return edit

    async def enqueue(self, player: Player, race_id: str) -> Race:
        async def line_up(edit: Edit) -> None:
            if await self._races.find(edit.race.rematch):
                raise NotRunning("The next round has opened already.")
            seating.enqueue(edit.race, player)

        return await self._races.update(race_id, line_up)

    async def current_round(self, race: Race) -> Race:
        rounds = await self._store.series.rounds(race.series or "")
        if rounds and rounds[-1].number > race.round:
            race = await self._races.find(rounds[-1].race) or race
        while following := await self._races.find(race.rematch):
            race = following
        return race

    async def table(self, series_id: str, token: str | None) -> Series:
        rounds = await self._store.series.rounds(series_id)
        if not rounds:
            raise NotFound("There is no such series. It may have expired.")
        await self._access.check_club(rounds[0].club, None, token)
        totals = series.totals(rounds)
        players = await self._store.players.look_up([total.player for total in totals])
        standings = [
            SeriesRow(
                total.rank,
                player.id,
                *(total.bot_name or (player.name, player.tag)),
                bot=player.bot or total.bot_name is not None,
                points=total.points,
                wins=total.wins,
                rounds=total.rounds,
            )
            for total, player in zip(totals, players, strict=True)
        ]
        return Series(series_id, rounds[0].game, [played.race for played in rounds], standings)
