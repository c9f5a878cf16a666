"""What `append_moves.lua` checks: which socket may move for a seat, from when and until when."""

from typing import NamedTuple

from saratoga._domain.race import Race

_NEVER = 10**14 - 1  # Lua keeps 14 digits.


class Gate(NamedTuple):
    stored_form: str
    starts_at: int
    ends_at: int


def gate_for(race: Race, socket_id: str | None) -> Gate:
    assert race.starts_at is not None
    ends_at = race.ends_at or _NEVER
    return Gate(f"{socket_id} {race.starts_at} {ends_at}", race.starts_at, ends_at)
