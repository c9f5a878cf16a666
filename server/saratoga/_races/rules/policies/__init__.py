"""The kinds of race. Each is a `RacePolicy`, which holds the rules that differ between kinds."""

from saratoga._platform.errors import NeedsNewerServer
from saratoga._races.rules.policies.base import RacePolicy
from saratoga._races.rules.policies.casual import Casual
from saratoga._races.rules.policies.daily import Daily, DailyRetry
from saratoga._races.rules.policies.heat import Heat
from saratoga._races.rules.policies.match import InterruptedMatch, QuickMatch
from saratoga._races.rules.race import Race

__all__ = ["POLICIES", "Casual", "Daily", "DailyRetry", "Heat", "QuickMatch", "policy_of"]

POLICIES: dict[str, RacePolicy] = {
    policy.kind: policy for policy in (Casual(), QuickMatch(), Daily(), DailyRetry(), Heat())
}
_ONCE_INTERRUPTED = POLICIES | {QuickMatch.kind: InterruptedMatch()}


def policy_of(race: Race) -> RacePolicy:
    try:
        return (_ONCE_INTERRUPTED if race.interrupted else POLICIES)[race.kind]
    except KeyError:
        raise NeedsNewerServer from None
