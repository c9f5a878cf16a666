"""Opponents that play from a timed move log: the server's bots, and ghosts."""

import random
from itertools import accumulate

from saratoga._base.ids import new_id
from saratoga._domain.move_speed import bot_pauses_ms
from saratoga._domain.race import Entry, Pace, Race, Seat
from saratoga_engine import Game

_BOT_NAMES: dict[Pace, str] = {"easy": "Stroller", "medium": "Trotter", "hard": "Galloper"}


def bot_seat(pace: Pace, seat_id: str | None = None) -> Seat:
    seat_id = seat_id or new_id()
    return Seat(
        seat_id, bot=True, ready=True, pace=pace, name=_BOT_NAMES[pace], tag=seat_id[:3].upper()
    )


def ghost_seat(original: Seat) -> Seat:
    seat = Seat(new_id(), bot=True, ready=True, ghost_of=original.ghost_of or original.id)
    seat.name, seat.tag, seat.assisted = original.name, original.tag, original.assisted
    seat.pace = original.pace
    return seat


def bot_recording(race: Race, line: list[str], pace: Pace) -> list[Entry]:
    game = Game(race.game, race.deal)
    recording = []
    for ms, move in zip(accumulate(bot_pauses_ms(line, pace, random.Random())), line, strict=True):
        game.play(move)
        recording.append(Entry(ms, move, game.home, game.reserve_count))
    return recording


def playback_horizon_ms(race: Race, now: int) -> int | None:
    """How far the recordings should have played, or None before the start and after the end."""
    if race.starts_at is None or race.ends_at is None or race.state == "over":
        return None
    last_ms = race.ends_at - race.starts_at - 1
    if all(seat.status != "playing" for seat in race.people):
        return last_ms  # The outcome is fixed, so nobody is kept waiting for it.
    return min(now - race.starts_at, last_ms) if now >= race.starts_at else None


def play_back(race: Race, seat: Seat, unplayed: list[Entry], horizon_ms: int) -> list[Entry]:
    """Returns the entries that are due, and ends the seat's game if the recording has run out."""
    due = [entry for entry in unplayed if entry.ms <= horizon_ms]
    if due:
        seat.count_move(seat.move_count + len(due), due[-1])
    if len(due) < len(unplayed):
        seat.next_recorded_ms = unplayed[len(due)].ms
        if race.time_limit_s is not None and horizon_ms + 1 >= race.time_limit_s * 1000:
            seat.status = "timed_out"
    elif seat.home == 52:
        seat.status, seat.time_ms = "won", seat.last_move_ms
    else:
        seat.status = "resigned"
    return due
