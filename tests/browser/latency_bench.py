"""What 200 ms of round trip adds to a recorded time: python -m tests.browser.latency_bench"""

import statistics
import time

from tests.browser.chromium import launch
from tests.browser.outsiders import short_win
from tests.browser.rig import running_site
from tests.browser.visitor import Visitor
from tests.support.peek import stored_moves
from tests.support.proxy import Proxy

MOVES_A_SECOND = 3
ROUND_TRIPS_MS = (0, 200)
RUNS = 3


def recorded_ms(browser, site, round_trip_ms):
    deal, line = short_win("canister")
    with Proxy(site.server.port, delay_s=round_trip_ms / 2000) as proxy:
        player = Visitor(browser, proxy.url)
        player.open(f"/play/canister/{deal}")
        # Polled closely, as any lag in noticing the deal would count as play.
        player.until(player.page.locator(".play-area.active").count)
        dealt_at = time.monotonic()
        for made, move in enumerate(line, 1):
            time.sleep(max(0, dealt_at + made / MOVES_A_SECOND - time.monotonic()))
            player.table.by_mouse([move])
        player.sees("You won!")
        race = player.race_id
        assert stored_moves(site.redis.url, race, player.player["id"]) == line
        assert player.leave() == []
    return site.race(race)["players"][0]["time_ms"]


def main():
    times = {round_trip: [] for round_trip in ROUND_TRIPS_MS}
    with launch() as browser, running_site() as site:
        for _ in range(RUNS):
            for round_trip, runs in times.items():
                runs.append(recorded_ms(browser, site, round_trip))
    deal, line = short_win("canister")
    print(f"canister #{deal}: {len(line)} moves by mouse, {MOVES_A_SECOND} a second")
    for round_trip, runs in times.items():
        print(f"{round_trip:>4} ms round trip: median {statistics.median(runs)} ms of {runs}")
    direct, delayed = map(statistics.median, times.values())
    print(f"The delay adds {delayed - direct} ms.")


if __name__ == "__main__":
    main()
