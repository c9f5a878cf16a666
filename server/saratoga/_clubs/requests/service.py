"""Asking to join a club from one of its tournaments, and an organiser's answer."""

from contextlib import suppress
from dataclasses import dataclass

from saratoga._clubs.requests import rules
from saratoga._clubs.requests.rules import JoinRequest
from saratoga._clubs.requests.store import RequestStore
from saratoga._clubs.requests.wire import GuestState, JoinRequestView, OwnJoinRequest
from saratoga._clubs.rules.club import MEMBERS_ONLY, Club
from saratoga._clubs.service import Clubs
from saratoga._clubs.store.clubs import ClubEdit, ClubStore
from saratoga._platform.errors import BadToken, Forbidden, NotFound, Refusal, Unavailable
from saratoga._players.rules import AccountChanged, Player
from saratoga._players.store.players import Players
from saratoga._tournaments.service import Tournaments
from saratoga._tournaments.store import TournamentEdit
from saratoga_engine import phrase

_GONE = phrase("They are no longer asking to join.")


@dataclass
class JoinRequests:
    _requests: RequestStore
    _store: ClubStore
    _clubs: Clubs
    _players: Players
    _tournaments: Tournaments

    async def own(self, event: TournamentEdit, player: Player | None) -> OwnJoinRequest:
        terms = event.tournament.terms
        club = await self._clubs.get(terms.club) if terms.club else None
        state = await self._state(club, event, player) if club else "admitted"
        generated = terms.generated_names or bool(club and club.generated_names)
        inside = terms.club if state == "admitted" else None
        [shown] = await self._players.shown([player], inside, generated=generated)
        return OwnJoinRequest(state, generated, shown.name if shown else None)

    async def _state(self, club: Club, event: TournamentEdit, player: Player | None) -> GuestState:
        # The request first: it is dropped only after its maker is on the roster.
        request = await self._requests.of(club.id, player.id, event.now) if player else None
        if player and await self._store.member(club.id, player.id):
            return "admitted"
        if request:
            return "declined" if request.declined else "waiting"
        return "none" if rules.is_open(event.tournament.ended_at, event.now) else "closed"

    async def ask(self, event: TournamentEdit, player_id: str) -> None:
        async def add(edit: ClubEdit) -> None:
            if player_id in edit.roster:
                return
            if not rules.is_open(tournament.ended_at, edit.now):
                raise Forbidden(MEMBERS_ONLY)
            requests = await self._requests.all(edit.club.id)
            request = rules.ask(requests, player_id, tournament.id, edit.now)
            self._requests.drop(edit, *requests.keys() - rules.current(requests, edit.now).keys())
            await self._requests.put(edit, player_id, request)

        tournament = event.tournament
        if tournament.terms.club:
            await self._clubs.update(tournament.terms.club, add, asker=player_id)
            # A ban or a deletion meanwhile found no request to drop.
            account = await self._players.account_state(player_id)
            await self.follow_account(AccountChanged(player_id, account))

    async def withdraw(self, club_id: str, player_id: str, now: int) -> None:
        async def drop(edit: ClubEdit) -> None:
            if await is_waiting():
                self._requests.drop(edit, player_id)

        async def is_waiting() -> bool:
            request = await self._requests.of(club_id, player_id, now)
            return request is not None and not request.declined

        if await is_waiting():  # Or any stranger could have the club written at will.
            await self._clubs.update(club_id, drop)

    async def guests(self, club_id: str) -> list[tuple[Player, JoinRequest]]:
        """Those who wait, under their accounts' names."""
        if not (requests := await self._requests.all(club_id)):
            return []
        if (edit := await self._store.read(club_id, list(requests))) is None:
            return []
        ids = [id_ for id_ in rules.waiting(requests, edit.now) if id_ not in edit.roster]
        return [(p, requests[p.id]) for p in await self._players.look_up(ids) if p.tag]

    async def waiting(self, club: Club) -> list[JoinRequestView]:
        guests = await self.guests(club.id)
        events = await self._tournaments.stored.read_all(list({r.tournament for _, r in guests}))
        masked = {id_ for id_, e in events.items() if e and e.tournament.terms.generated_names}
        namesakes = await self._clubs.namesakes(club, [player.name for player, _ in guests])
        views = []
        for (player, request), alike in zip(guests, namesakes, strict=True):
            generated = club.generated_names or request.tournament in masked
            [guest] = await self._players.shown([player], None, generated=generated)
            removed = guest.id in club.removed + club.barred
            asked = (request.at, request.tournament, removed, [] if generated else alike)
            views.append(JoinRequestView(guest.id, guest.name, guest.tag, *asked))
        return views

    async def approve(self, club_id: str, asker: str, player_id: str) -> bool:
        """Whether they were entered in the tournament. A second approval changes nothing."""
        request: JoinRequest | None = None

        async def admit(edit: ClubEdit) -> None:
            nonlocal request
            request = await self._requests.of(club_id, player_id, edit.now)
            if player_id not in edit.roster:
                if request is None:
                    raise NotFound(_GONE)
                await self._clubs.admit(edit, player_id)

        try:
            await self._clubs.organise(club_id, asker, admit, player_id)
        except BadToken:  # The guest's, which the organiser's page must not take for its own.
            raise NotFound(_GONE) from None
        if request is None:
            return False
        entered = await self._enter(request.tournament, player_id)
        await self._clubs.update(club_id, lambda edit: self._requests.drop(edit, player_id))
        return entered

    async def _enter(self, tournament_id: str, player_id: str) -> bool:
        [player] = await self._players.look_up([player_id])
        try:
            tournament = (await self._tournaments.read(tournament_id)).tournament
            await self._tournaments.entrants.join(tournament, player)
        except Unavailable:
            raise
        except Refusal:  # It is over, full, or too far on. They are a member all the same.
            return False
        return not tournament.over

    async def decline(self, club_id: str, asker: str, player_id: str) -> None:
        async def refuse(edit: ClubEdit) -> None:
            if player_id in edit.roster:
                raise Forbidden("They have already been let in. You can remove them under Members.")
            if request := await self._requests.of(club_id, player_id, edit.now):
                declined = JoinRequest(request.tournament, edit.now, declined=True)
                await self._requests.put(edit, player_id, declined)

        await self._clubs.organise(club_id, asker, refuse, player_id)

    async def follow_account(self, change: AccountChanged) -> None:
        player_id, account = change
        if account.good:
            return
        for club_id in await self._requests.clubs_asked_by(player_id):
            with suppress(NotFound):
                await self._clubs.update(club_id, lambda edit: self._requests.drop(edit, player_id))
        await self._requests.forget(player_id)
