"""How much one socket, address or player may ask for.

Each process counts for itself, but for what `quotas.py` counts in Redis.
"""

import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from cachetools import LRUCache

from saratoga._platform.errors import RateLimited
from saratoga_engine import phrase

MAX_MESSAGE_BYTES = 4096
MAX_MOVES = 10_000
MAX_UNSENT_BYTES = 256 * 1024
FIRST_FRAME_S = 10.0
MAX_SOCKETS_PER_ADDRESS = 600
MAX_IDLE_SOCKETS_PER_ADDRESS = 1200
_MAX_REMEMBERED = 20_000


class Rate(NamedTuple):
    burst: int
    per_second: float
    what: str


MESSAGES = Rate(400, 50, "messages")
REQUESTS = Rate(4000, 200, "requests from your network")
SOLVER_WORK = Rate(30, 2, "requests for the solver or hints")
RENDERINGS = Rate(400, 5, "replays, charts and QR codes from your network")
# These two count seconds of a solver's worker.
SEARCHES = Rate(60, 0.1, "reviews and solutions")
SEARCHES_OF_A_NETWORK = Rate(240, 0.3, "reviews and solutions from your network")
_LEAST_SEARCH_S = 2
_MOVES_PER_RENDERING = 4000


def too_many(rate: Rate, wait_s: int) -> RateLimited:
    """English names the limit. Other languages say only whose it is, to spare each a sentence."""
    if rate.what.endswith("from your network"):
        words = phrase("Too many requests from your network. Try again in {wait} s.", wait=wait_s)
    else:
        words = phrase("You have done that too often. Try again in {wait} s.", wait=wait_s)
    refusal = RateLimited(words, wait_s)
    refusal.message = f"Too many {rate.what}. Try again in {wait_s} s."
    return refusal


class Allowance:
    """A token bucket."""

    __slots__ = ("_counted_at", "_left", "_rate")

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._left = float(rate.burst)
        self._counted_at = time.monotonic()

    def spend(self, cost: float = 1, *, on_credit: bool = False) -> None:
        burst, per_second, _ = self._rate
        now = time.monotonic()
        self._left = min(burst, self._left + (now - self._counted_at) * per_second)
        self._counted_at = now
        if self._left < cost and not on_credit:
            raise too_many(self._rate, math.ceil((cost - self._left) / per_second))
        self._left -= cost


class Limits:
    def __init__(self, *, enforced: bool) -> None:
        self.enforced = enforced
        self._allowances: LRUCache[tuple[Rate, str], Allowance] = LRUCache(_MAX_REMEMBERED)
        self._sockets: Counter[tuple[str, bool]] = Counter()

    def spend(self, rate: Rate, who: str, cost: float = 1, *, on_credit: bool = False) -> None:
        """`on_credit` is for work that is done already. The next request waits off the debt."""
        if not (self.enforced and cost):
            return
        self._allowances.setdefault((rate, who), Allowance(rate)).spend(cost, on_credit=on_credit)

    def spend_on_history(self, address: str, moves: int) -> None:
        """Reading an ordinary game is free. A padded one must not tie up the event loop."""
        self.spend(RENDERINGS, address, moves // _MOVES_PER_RENDERING)

    def spend_on_boards(self, address: str, moves: int) -> None:
        """A replay asks for each of up to 32 players' boards, so each costs only its share."""
        self.spend(RENDERINGS, address, moves / _MOVES_PER_RENDERING)

    @contextmanager
    def socket_from(self, address: str, *, idle: bool = False) -> Iterator[None]:
        """The `idle` ones that all pages keep are counted apart, to leave room for races."""
        key = address, idle
        most = MAX_IDLE_SOCKETS_PER_ADDRESS if idle else MAX_SOCKETS_PER_ADDRESS
        if self.enforced and self._sockets[key] >= most:
            raise RateLimited("Too many open connections from your network.", 5)
        self._sockets[key] += 1
        try:
            yield
        finally:
            self._sockets[key] -= 1
            if not self._sockets[key]:
                del self._sockets[key]


class SearchBill:
    """Charges a long search to whoever starts it, as its cost is known only once it has run."""

    def __init__(self, limits: Limits, address: str, player_id: str | None) -> None:
        self._limits = limits
        self._payers = [(SEARCHES, player_id)] if player_id else []
        self._payers.append((SEARCHES_OF_A_NETWORK, address))

    def open(self) -> None:
        for rate, who in self._payers:
            self._limits.spend(rate, who, _LEAST_SEARCH_S)

    def close(self, seconds: float) -> None:
        for rate, who in self._payers:
            self._limits.spend(rate, who, max(0, seconds - _LEAST_SEARCH_S), on_credit=True)
