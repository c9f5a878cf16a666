"""Tells each player what has become of a challenge. The first seat is the challenger's."""

from dataclasses import dataclass

from saratoga._challenges.store import OpenChallenges
from saratoga._inbox.rules import Notify, Retract
from saratoga._platform.bus import Bus
from saratoga._races.rules.places import places
from saratoga._races.rules.race import Event, Race
from saratoga._races.rules.seat import Seat


def _key(kind: str, race: Race) -> str:
    return f"{kind} {race.id}"


@dataclass
class Notices:
    _bus: Bus
    _open: OpenChallenges

    async def seated(self, race: Race, event: Event) -> None:
        challenger, opponent = race.seats
        if event.player == challenger.id:
            await self._open.add(race)
        elif race.awaits(opponent) and not (opponent.connected or opponent.hidden):
            await self._tell(opponent, "challenge", race, until=race.open_until)

    async def started(self, race: Race, event: Event) -> None:
        for seat in race.seats:
            if not seat.later:
                await self._stop_asking(seat, race)

    async def finished(self, race: Race, event: Event) -> None:
        challenger, opponent = race.seats
        if event.player == opponent.id and race.awaits(challenger):
            await self._tell(challenger, "challenge_turn", race, until=race.open_until)
        elif race.seat_of(event.player).later:
            await self._stop_asking(race.seat_of(event.player), race)

    async def ended(self, race: Race, event: Event) -> None:
        await self._close(race)
        if race.interrupted or race.ended_by:  # Spoiled, or withdrawn by the one who played.
            return
        ranks = places(race)
        pairs = zip(race.seats, race.seats[::-1], ranks, ranks[::-1], strict=True)
        for seat, other, place, others_place in pairs:
            if place and others_place:
                outcome = "drawn" if place == others_place else "won" if place == 1 else "lost"
                await self._tell(seat, "challenge_result", race, outcome=outcome)
            elif other.later:
                declined = other.status == "resigned"
                await self._tell(seat, f"challenge_{'declined' if declined else 'expired'}", race)

    async def deleted(self, race: Race, event: Event) -> None:
        """Before anybody played."""
        challenger, opponent = race.seats
        if event.player == challenger.id:
            await self._close(race)
            if race.ended_by == opponent.id:
                await self._tell(challenger, "challenge_declined", race)

    async def _close(self, race: Race) -> None:
        await self._open.remove(race)
        for seat in race.seats:
            await self._stop_asking(seat, race)

    async def _stop_asking(self, seat: Seat, race: Race) -> None:
        if not seat.hidden:
            kind = "challenge_turn" if seat is race.seats[0] else "challenge"
            await self._bus.publish(Retract(seat.id, _key(kind, race)))

    async def _tell(
        self,
        seat: Seat,
        kind: str,
        race: Race,
        until: int | None = None,
        outcome: str | None = None,
    ) -> None:
        await self._bus.publish(
            Notify(
                seat.id,
                kind,
                _key(kind, race),
                player=next(other.id for other in race.seats if other is not seat),
                race=None if race.deleted else race.id,
                game=race.game,
                outcome=outcome,
                until=until,
                generated_names=race.generated_names,
            )
        )
