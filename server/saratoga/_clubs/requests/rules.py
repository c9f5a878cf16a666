"""Who may ask to join, and for how long. `JoinRequest` is the stored format."""

from math import ceil

from msgspec import Struct

from saratoga._platform.days import DAY_MS, HOUR_MS
from saratoga._platform.errors import RateLimited

MAX_WAITING = 100
WAITS_MS = 3 * HOUR_MS  # An evening.
DECLINED_FOR_MS = 15 * 60_000
OPEN_AFTER_END_MS = DAY_MS  # Or every old photograph of a screen would be a way to the organisers.


class JoinRequest(Struct, frozen=True, omit_defaults=True):
    tournament: str
    at: int  # When it was made, or declined.
    declined: bool = False

    @property
    def until(self) -> int:
        return self.at + (DECLINED_FOR_MS if self.declined else WAITS_MS)


Requests = dict[str, JoinRequest]  # By player.


def is_open(ended_at: int | None, now: int) -> bool:
    return ended_at is None or now < ended_at + OPEN_AFTER_END_MS


def current(requests: Requests, now: int) -> Requests:
    return {id_: request for id_, request in requests.items() if now < request.until}


def waiting(requests: Requests, now: int) -> Requests:
    """The longest wait first."""
    in_turn = sorted(current(requests, now).items(), key=lambda each: (each[1].at, each[0]))
    return {id_: request for id_, request in in_turn if not request.declined}


def ask(requests: Requests, player_id: str, tournament_id: str, now: int) -> JoinRequest:
    """Asking again keeps one's place, and does not undo a refusal."""
    if old := current(requests, now).get(player_id):
        return JoinRequest(tournament_id, old.at, old.declined)
    if len(queue := waiting(requests, now)) >= MAX_WAITING:
        room_in_s = ceil((next(iter(queue.values())).until - now) / 1000)
        raise RateLimited(
            "Too many people are waiting to join. Ask an organiser for the invite link.", room_in_s
        )
    return JoinRequest(tournament_id, now)
