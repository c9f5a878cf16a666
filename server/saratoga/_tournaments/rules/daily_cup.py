"""The server's own public tournaments. Their ids and terms follow from the clock alone."""

import re

from saratoga._platform.days import DAY_MS
from saratoga._platform.ids import derived_id
from saratoga._races.rules.games import tempo_of
from saratoga._tournaments.rules.terms import Terms
from saratoga._tournaments.rules.tournament import Tournament
from saratoga_engine import GAMES

_TIME = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])")
# British Canister's deals come from a published list, so they could be learnt. Two suits of Spider
# take too long.
_GAMES = [game for game in GAMES if game not in ("british-canister", "spider-2")]
_SHARE_OF_A_USUAL_ROUND = 0.8


def parse_times(text: str) -> list[int]:
    """Milliseconds after midnight, UTC."""
    if text.strip().lower() == "off":
        return []
    found = [_TIME.fullmatch(part) for part in text.replace(",", " ").split()]
    if not found or not all(found):
        raise ValueError(f"{text!r} should be off, or UTC times such as 12:30,19:00")
    return sorted({(int(time[1]) * 60 + int(time[2])) * 60_000 for time in found if time})


def cups_around(times: list[int], spectator_delay_s: float, now: int) -> list[Tournament]:
    """Yesterday's, today's and tomorrow's, in order, as they are before anyone has joined."""
    cups = []
    for day in range(now // DAY_MS - 1, now // DAY_MS + 2):
        for turn, time in enumerate(times):
            starts_at, game = day * DAY_MS + time, _GAMES[(day + turn) % len(_GAMES)]
            terms = Terms(
                name="Daily cup",
                games=[game],
                rounds=3,
                time_limit_s=round(_SHARE_OF_A_USUAL_ROUND * tempo_of(game).round_s),
                spectator_delay_s=spectator_delay_s,
                starts_at=starts_at,
                public=True,
            )
            cup_id = derived_id("daily cup", str(starts_at))
            cups.append(Tournament(cup_id, terms, [], now, cup=True, next_round_at=starts_at))
    return cups
