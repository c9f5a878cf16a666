"""The limits on creating things, which hold across processes."""

import math

from saratoga._base.limits import Rate, too_many
from saratoga._store.allowances import Allowances


class Quotas:
    def __init__(self, allowances: Allowances, *, enforced: bool) -> None:
        self._allowances = allowances
        self._enforced = enforced

    async def spend(self, rate: Rate, who: str) -> None:
        if self._enforced and (wait_ms := await self._allowances.spend(rate, who)):
            raise too_many(rate, math.ceil(wait_ms / 1000))
