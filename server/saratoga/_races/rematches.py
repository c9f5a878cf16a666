"""Rematches, which make a series of rounds with a points table."""

from dataclasses import dataclass

from saratoga._platform.errors import NotFound, NotRunning
from saratoga._platform.ids import derived_id, new_id
from saratoga._players.rules import Player
from saratoga._players.store.blocks import Blocks
from saratoga._players.store.players import Players
from saratoga._races.access import Access
from saratoga._races.casual import CasualRaces, asked_difficulty
from saratoga._races.dealer import Dealer
from saratoga._races.drafts import Drafts
from saratoga._races.rules import recordings, seating, series
from saratoga._races.rules.policies import Casual, policy_of
from saratoga._races.rules.race import Event, Race
from saratoga._races.rules.secrecy import Retention, check_over
from saratoga._races.service import Races
from saratoga._races.store.races import Edit
from saratoga._races.store.series import SeriesStore
from saratoga._races.wire.http import Series, SeriesRow
from saratoga_engine import phrase

_NO_SUCH_SERIES = phrase("There is no such series. It may have expired.")


@dataclass
class Rematches:
    _series: SeriesStore
    _players: Players
    _blocks: Blocks
    _races: Races
    _access: Access
    _drafts: Drafts
    _dealer: Dealer
    _casual: CasualRaces
    _retention: Retention

    async def score(self, race: Race, event: Event) -> None:
        if race.series is not None:
            played = series.score_round(race)
            await self._series.add_round(race.series, played, self._retention.usual_ms)

    async def ask(self, player: Player, race_id: str) -> str:
        def salt(edit: Edit) -> None:
            edit.race.seat_of(player.id)
            check_over(edit.race)
            edit.race.rematch_salt = edit.race.rematch_salt or new_id()

        async def link_next_round(edit: Edit) -> None:
            played = edit.race
            if await self._races.find(played.rematch) is None:
                following = await self._next_round(played, player)
                await self._races.create(following)
                played.series, played.rematch = following.race.series, following.race.id

        await self._races.update(race_id, salt)
        played = await self._races.update(race_id, link_next_round)
        assert played.rematch is not None
        return played.rematch

    async def _next_round(self, played: Race, asker: Player) -> Edit:
        # Derived, so that two who ask at once, or one who is cut off and asks again, open one race.
        race_id = derived_id(played.rematch_salt, played.rematch or "")
        edit = await self._drafts.new(Casual.kind, played.game, played.deal, 1, asker, id_=race_id)
        if not any(seat.ghost_of for seat in played.seats):  # A recording fits only its own cards.
            player_ids = [seat.id for seat in played.people]
            await self._dealer.deal_casual(edit.race, player_ids, asked_difficulty(played))
        series.carry_over(played, edit.race, edit.now)
        await self._hide_from_the_unwilling(played, edit.race, asker)
        for seat in played.seats:
            if seat.ghost_of:
                await self._casual.add_ghost(edit, played, seat)
            elif seat.pace:
                # Under the same id, so that its points add up over the series.
                await self._casual.add_bot(edit, asker.id, recordings.bot_seat(seat.pace, seat.id))
        return edit

    async def _hide_from_the_unwilling(self, played: Race, following: Race, asker: Player) -> None:
        """Those who have blocked the asker or did not take up the challenge only seem away."""
        others = [seat.id for seat in following.seats if seat.id != asker.id]
        unwilling = {seat.id for seat in played.seats if seat.later and seat.id != asker.id}
        apart = await self._blocks.apart_from(asker.id, others)
        unwilling |= apart - await self._blocks.blocked_by(asker.id)
        for seat in following.seats:
            seat.hidden = seat.id in unwilling

    async def enqueue(self, player: Player, race_id: str) -> Race:
        async def line_up(edit: Edit) -> None:
            if await self._races.find(edit.race.rematch):
                raise NotRunning("The next round has opened already.")
            seating.enqueue(edit.race, player)

        return await self._races.update(race_id, line_up)

    async def current_round(self, race: Race, reader: str | None) -> Race:
        """The latest round that the reader may know of."""
        trusted = race.includes(reader) or not policy_of(race).is_findable(race)
        last, latest = race.series and await self._series.last_round(race.series), race
        if last and last.number > race.round:
            latest = await self._races.find(last.race) or race
        following: Race | None = latest
        blocked = await self._blocks.blocked_by(reader) if reader and race.rematch else set()
        while following:
            known = trusted or following.includes(reader) or _is_published(following)
            if known and not seating.is_unwelcome(following, reader or "", blocked):
                race = following
            following = await self._races.find(following.rematch)
        return race

    async def table(self, series_id: str, token: str | None) -> Series:
        rounds = await self._series.rounds(series_id)
        if not rounds:
            raise NotFound(_NO_SUCH_SERIES)
        await self._access.check_club(rounds[0].club, None, token)
        if not (rounds := await self._visible(series_id, rounds, token)):
            raise NotFound(_NO_SUCH_SERIES)
        totals = series.totals(rounds)
        players = await self._players.look_up([t.ghost_of or t.player for t in totals])
        generated = any(played.generated_names for played in rounds)
        players = await self._players.shown(players, rounds[0].club, generated=generated)
        standings = [
            SeriesRow(
                total.rank,
                total.player,
                *(total.bot_name or (player.name, player.tag)),
                bot=bool(player.bot or total.bot_name or total.ghost_of),
                ghost=total.ghost_of is not None,
                points=total.points,
                wins=total.wins,
                rounds=total.rounds,
            )
            for total, player in zip(totals, players, strict=True)
        ]
        return Series(series_id, rounds[0].game, [played.race for played in rounds], standings)

    async def _visible(
        self, series_id: str, rounds: list[series.Round], token: str | None
    ) -> list[series.Round]:
        """A series has its first round's id. If that round was public, knowing the id proves
        nothing, so a stranger sees only the public rounds.
        """
        reader = await self._players.recognise(token)
        if reader and any(reader.id in played.scores for played in rounds):
            return rounds
        first = await self._races.find(series_id)
        if first and not policy_of(first).is_findable(first):
            return rounds
        races = await self._races.find_all([played.race for played in rounds])
        published = {race.id for race in races if _is_published(race)}
        return [played for played in rounds if played.race in published]


def _is_published(race: Race) -> bool:
    return race.started and policy_of(race).is_findable(race)
