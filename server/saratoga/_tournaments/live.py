"""How a round that is being played stands, across all its heats."""

import heapq
from collections.abc import Callable

from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Seat
from saratoga._tournaments import wire

_CONTENDERS = 8


def live_view(number: int, heats: list[Race], counts: Callable[[Seat], bool]) -> wire.LiveMessage:
    seats = [(seat, heat) for heat in heats for seat in heat.people if counts(seat)]
    playing = [(seat, race) for seat, race in seats if seat.playing]
    cleared = [(seat, race) for seat, race in seats if seat.time_ms is not None and not seat.held]
    leaders = heapq.nlargest(
        _CONTENDERS, playing, key=lambda at: (at[0].percent, at[0].home, at[0].move_count > 0)
    )
    finishers = heapq.nlargest(_CONTENDERS, cleared, key=lambda at: at[0].time_ms or 0)
    return wire.LiveMessage(
        number,
        len(seats),
        len(playing),
        len(cleared),
        [_contender(*at) for at in leaders],
        [_contender(*at) for at in finishers],
        sum(seat.move_count > 0 for seat, _ in seats),
        [seat.id for heat in heats for seat in heat.people if not counts(seat)],
    )


def _contender(seat: Seat, heat: Race) -> wire.Contender:
    progress = (seat.status, seat.home, heat.goal, seat.percent, seat.time_ms)
    return wire.Contender(seat.id, seat.name, seat.tag, heat.id, *progress)
