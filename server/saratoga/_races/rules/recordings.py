"""Opponents that play from a timed move log: the server's bots, and ghosts."""

import random
from itertools import accumulate

from saratoga._platform.errors import Forbidden
from saratoga._platform.ids import new_id
from saratoga._races.rules import timeline
from saratoga._races.rules.move_speed import bot_pauses_ms
from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Entry, Pace, Seat
from saratoga_engine import Game

_BOT_NAMES: dict[Pace, str] = {"easy": "Stroller", "medium": "Trotter", "hard": "Galloper"}


def bot_seat(pace: Pace, seat_id: str | None = None) -> Seat:
    seat_id = seat_id or new_id()
    return Seat(
        seat_id, bot=True, ready=True, pace=pace, name=_BOT_NAMES[pace], tag=seat_id[:3].upper()
    )


def ghost_seat(played: Race, original: Seat) -> Seat:
    """A ghost that is raced again keeps its id, so that its points add up over a series."""
    if original.paused:
        raise Forbidden("That game was paused, so it cannot be raced.")
    seat_id = original.id if original.ghost_of else new_id()
    seat = Seat(seat_id, bot=True, ready=True, ghost_of=original.ghost_of or original.id)
    seat.name, seat.tag, seat.assisted = original.name, original.tag, original.assisted
    seat.pace, seat.ghost_from = original.pace, original.ghost_from or played.id
    return seat


def bot_recording(race: Race, line: list[str], pace: Pace) -> list[Entry]:
    game = Game(race.game, race.deal)
    pauses, recording = bot_pauses_ms(race.game, line, pace, random.Random()), []
    for ms, move in zip(accumulate(pauses), line, strict=True):
        game.play(move)
        recording.append(Entry.after_move(game, ms))
    return recording


def playback_horizon_ms(race: Race, now: int) -> int | None:
    """How far the recordings should have played, or None before the start and after the end."""
    if race.starts_at is None or race.ends_at is None or race.over or now < race.starts_at:
        return None
    last_ms = race.ends_at - race.starts_at - 1
    if not any(seat.playing for seat in race.people):
        return last_ms  # Only recordings are left, so they are played out at once.
    return min(now - race.starts_at, last_ms)


def play_back(race: Race, unplayed: dict[str, list[Entry]], now: int) -> dict[str, list[Entry]]:
    """Plays the recorded moves whose time has come, and returns them by seat.

    Each list in `unplayed` must reach past `playback_horizon_ms`, or to the end of its recording.
    """
    horizon_ms = playback_horizon_ms(race, now) or 0
    for entries in unplayed.values():
        if entries and entries[-1].home == race.goal and entries[-1].ms <= horizon_ms:
            timeline.start_grace(race, entries[-1].ms)
    horizon_ms = playback_horizon_ms(race, now) or 0
    return {
        seat_id: _play_seat(race, race.seat_of(seat_id), entries, horizon_ms)
        for seat_id, entries in unplayed.items()
    }


def _play_seat(race: Race, seat: Seat, unplayed: list[Entry], horizon_ms: int) -> list[Entry]:
    due = [entry for entry in unplayed if entry.ms <= horizon_ms]
    if due:
        seat.count_move(seat.move_count + len(due), due[-1])
    if len(due) == len(unplayed):
        seat.finish("won" if seat.home == race.goal else "resigned", seat.last_move_ms)
    elif race.ends_at is not None and horizon_ms + 1 >= race.elapsed_ms(race.ends_at):
        seat.finish("timed_out", horizon_ms + 1)
    else:
        seat.next_recorded_ms = unplayed[len(due)].ms
    return due
