"""The kinds of race. Each is one policy: a table of answers that the rest of the server asks."""

from saratoga._base.errors import NeedsNewerServer
from saratoga._domain.policies.base import RacePolicy
from saratoga._domain.policies.casual import Casual
from saratoga._domain.policies.daily import Daily, DailyRetry
from saratoga._domain.policies.heat import Heat
from saratoga._domain.policies.match import InterruptedMatch, QuickMatch
from saratoga._domain.race import Race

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
