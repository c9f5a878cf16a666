"""Gathers what a moderator needs to know of a player, a race, a tournament or a club."""

from contextlib import suppress
from dataclasses import dataclass

from saratoga._clubs.service import Clubs
from saratoga._moderation import wire
from saratoga._moderation.rules.acts import open_to_rulings, ruling_of
from saratoga._moderation.rules.findings import in_words
from saratoga._moderation.rules.queue import Item, Target
from saratoga._moderation.rulings import Rulings
from saratoga._platform.errors import NotFound
from saratoga._platform.redis.database import Database
from saratoga._platform.tasks import run_all
from saratoga._players.names.generated import generated_name
from saratoga._players.relations import Relations
from saratoga._players.store.players import Players
from saratoga._players.wire import Account
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import UNDEALT, Race
from saratoga._races.rules.seat import Finding
from saratoga._races.sittings import Sittings
from saratoga._races.store.keys import races_of
from saratoga._tournaments.service import Tournaments

_ACCOUNTS_SHOWN = 10
_RACES_SEARCHED, _RACES_SHOWN = 20, 5


def finding_views(findings: tuple[Finding, ...]) -> list[wire.FindingView]:
    return [wire.FindingView(each.reason, in_words(each), each.race) for each in findings]


@dataclass
class EvidenceReader:
    _database: Database
    _players: Players
    _relations: Relations
    _sittings: Sittings
    _rulings: Rulings
    _tournaments: Tournaments
    _clubs: Clubs

    async def of(self, target: Target, viewer: str) -> wire.Evidence:
        evidence = wire.Evidence(None, [], None, None, yours=viewer == target.player)
        if target.player:
            evidence.player = await self._player(target.player)
        if target.race and (race := await self._rulings.find(target.race)):
            evidence.races = [await self._race(race, target.player)]
            at_stake = policy_of(race).rated or target.subject == race.id
            evidence.yours |= at_stake and race.includes(viewer)
        elif target.player and not target.race:
            recent = await self._sittings.recent(target.player, _RACES_SEARCHED)
            ranked = [race for race in recent if policy_of(race).ranked and race.started]
            evidence.races = [await self._race(r, target.player) for r in ranked[:_RACES_SHOWN]]
        for id_, add in ((target.tournament, self._add_tournament), (target.club, self._add_club)):
            if id_:
                with suppress(NotFound):
                    await add(evidence, id_, viewer, id_ == target.subject)
        return evidence

    async def of_item(self, item: Item, viewer: str) -> wire.Evidence:
        evidence = await self.of(item, viewer)
        evidence.yours |= viewer in item.names  # They may have left the race since.
        return evidence

    async def _add_tournament(
        self, to: wire.Evidence, id_: str, viewer: str, is_subject: bool
    ) -> None:
        edit = await self._tournaments.read(id_)
        event, organisers = edit.tournament, await self.accounts(edit.tournament.organisers)
        to.tournament = wire.TournamentFile(
            id_, event.terms.name, event.state, edit.entrants, organisers
        )
        to.yours |= is_subject and await self._tournaments.is_organiser(event, viewer)

    async def _add_club(self, to: wire.Evidence, id_: str, viewer: str, is_subject: bool) -> None:
        club = await self._clubs.get(id_)
        roster = (await self._clubs.read(id_)).roster if is_subject else {}
        organisers = [player_id for player_id, member in roster.items() if member.organiser]
        shown = await self.accounts(organisers[:_ACCOUNTS_SHOWN])
        to.club = wire.ClubFile(id_, club.name, club.size, shown)
        to.yours |= viewer in organisers

    async def accounts(self, player_ids: list[str]) -> list[Account]:
        return [Account(p.id, p.name, p.tag) for p in await self._players.look_up(player_ids)]

    async def _player(self, player_id: str) -> wire.PlayerFile | None:
        [player] = await self._players.look_up([player_id])
        if not player.tag:
            return None
        sittings = races_of(player_id)
        reads = [("ZCARD", sittings), ("ZRANGE", sittings, 0, 0, "WITHSCORES")]
        races, first = await self._database.calls(reads)
        relations = await self._relations.related_to(player_id)
        others = await self.accounts(list(relations)[:_ACCOUNTS_SHOWN])
        own = await self._players.account_state(player_id)
        states = await run_all(self._players.account_state(other.id) for other in others)
        return wire.PlayerFile(
            *(player.id, player.name, player.tag),
            established=player.established,
            banned=own.banned,
            moderator=player.moderator,
            name_locked=player.name_locked,
            generated_name=generated_name(player.id),
            races=races,
            since=int(first[1]) if first else None,
            related=[
                wire.RelatedAccount(
                    other.id, other.name, other.tag, relations[other.id], state.banned
                )
                for other, state in zip(others, states, strict=True)
            ],
            related_total=len(relations),
        )

    async def _race(self, race: Race, player_id: str | None) -> wire.RaceFile:
        """With that player's result if they were in it, or else everyone's."""
        seats = [seat for seat in race.people if seat.id == player_id] or race.people
        ranked = {seat.id for seat in open_to_rulings(race)}
        # From the accounts, because a race may show generated names.
        accounts = await self.accounts([seat.id for seat in seats])
        results = [
            wire.ResultFile(
                *(account.id, account.name, account.tag),
                status=seat.status,
                time_ms=seat.time_ms,
                move_count=seat.move_count,
                home=seat.home,
                assisted=seat.assisted,
                ruling=ruling_of(seat) if seat.id in ranked else None,
                findings=finding_views(seat.findings),
            )
            for seat, account in zip(seats, accounts, strict=True)
        ]
        still_open = self._database.estimated_now() < race.secret_until
        return wire.RaceFile(
            *(race.id, race.game, race.goal, race.kind, race.day, race.starts_at),
            expired=race.over and race.deal == UNDEALT,
            open_day=still_open and policy_of(race).on_leaderboard,
            results=results,
        )
