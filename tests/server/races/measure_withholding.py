"""What withholding cards costs a watching process, in a simulated round of 1,024 racers.

    python -m tests.server.races.measure_withholding

Heats are kept in memory, so reads of Redis are counted and not timed.
"""

import asyncio
import random
import time
from collections import Counter

from saratoga._platform.tasks import Tasks
from saratoga._races.sockets.common_cards import CommonCardsByDeal
from tests.server.races.test_withholding_rules import Round, next_move, spectators_of

SECONDS = 300


async def measure(*, sealed, watched):
    round_, tasks, chance = Round("klondike-1", [32] * 32), Tasks(), random.Random(1)
    heat, by_deal, cpu, moves = round_.watched, CommonCardsByDeal(round_, tasks), Counter(), 0
    heat.sealed = sealed
    spectators = spectators_of(round_, tasks, by_deal, lambda *_, **__: None)
    await spectators.read_logs(heat)
    if watched:
        spectators.admit("a spectator")
    paces = [chance.uniform(0.3, 1) for _ in round_.seats]  # Moves a second.
    longest = 0
    for _ in range(SECONDS):
        for seat, pace in zip(round_.seats, paces, strict=True):
            if seat.playing and chance.random() < pace:
                kind = "stray" if chance.random() < 0.1 else "on"
                entry = round_.play(seat, next_move(round_, seat, kind, chance.randrange(99)))
                if seat.id.startswith(f"{heat.id}-"):
                    began = time.process_time()
                    spectators.moved(seat.id, seat.move_count - 1, [entry])
                    if not seat.playing:
                        spectators.race_changed()
                    cpu["moves"] += time.process_time() - began
                    moves += 1
        if sealed and watched:
            began = time.process_time()
            await by_deal.of(heat).read_other_heats()
            longest = max(longest, spent := time.process_time() - began)
            cpu["reading"] += spent
    await tasks.cancel()
    print(f"{sealed=} {watched=}: {cpu['moves'] / moves * 1e6:.1f} µs a move in the heat")
    if longest:
        heats, logs = (round_.reads[kind] / SECONDS for kind in ("heats", "logs"))
        print(f"  other heats, each second: {heats:.1f} heats and {logs:.1f} logs read,", end=" ")
        print(f"{cpu['reading'] / SECONDS * 1e3:.1f} ms of CPU, at most {longest * 1e3:.0f} ms")


if __name__ == "__main__":
    for sealed, watched in ((True, False), (False, True), (True, True)):
        asyncio.run(measure(sealed=sealed, watched=watched))
