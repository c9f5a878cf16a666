"""How long the site takes to load on a slow phone, in a real browser."""

from collections.abc import AsyncIterator

from aiohttp import web
from aiohttp.test_utils import RawTestServer

from saratoga._bench.browser import NO_BROWSER, find_chromium, open_browser, visit
from saratoga._bench.measuring import Plan, Row, combine
from saratoga._bench.rig import open_rig
from saratoga.client import Client


async def first_visit(plan: Plan) -> AsyncIterator[Row]:
    """Chromium on slow 4G (150 ms, 1.6 Mbit/s), until the page can be used or its cards show."""
    if not (chromium := find_chromium()):
        yield NO_BROWSER
        return
    async with (
        open_rig(plan.folder, "everysec") as rig,
        RawTestServer(_one_file) as baseline,
        open_browser(chromium) as browser,
    ):
        site = (await rig.server()).url
        host = Client(site)
        await host.sign_up("Bench")
        deal, cards = f"{site}/play/klondike-1", ".play-area.active [data-card]"
        visits = {
            "one 160 KB file": (str(baseline.make_url("/")), "hr", 1),
            "a deal": (deal, cards, 1),
            "a deal, in German": (f"{deal}?lang=de", cards, 1),
            "a deal, in Arabic": (f"{deal}?lang=ar", cards, 1),
            "a deal, again": (deal, cards, 2),
            "the home page": (site, ".hero", 1),
            "an invite": (f"{site}/r/{await host.create_race('klondike-1')}", "main button", 1),
        }
        rounds = [[await visit(browser, *v) for v in visits.values()] for _ in range(plan.rounds)]
    rows = [combine(each) for each in zip(*rounds, strict=True)]
    for name, row in zip(visits, rows, strict=True):
        yield {"visit": name, **row, "times_one_file": round(row["ms"] / rows[0]["ms"], 2)}


async def _one_file(request: web.BaseRequest) -> web.Response:
    return web.Response(text=f"<!--{'x' * 160_000}--><hr>", content_type="text/html")
