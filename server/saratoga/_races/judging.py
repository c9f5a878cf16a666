"""The speed check, which holds an impossibly fast ranked result back for review."""

from saratoga._races.rules.move_speed import is_humanly_possible
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import Race
from saratoga._races.store.races import RaceStore


async def judge_new_results(store: RaceStore, before: Race, race: Race) -> None:
    policy = policy_of(race)
    judged = {seat.id for seat in policy.ranked_seats(before)}
    # These include a quick match's leader on cards, who can have been a program as well.
    for seat in policy.ranked_seats(race):
        if seat.id not in judged:
            seat.held = not is_humanly_possible(await store.log(race.id, seat.id))
