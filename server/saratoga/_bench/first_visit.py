"""How long the site takes to load on a slow phone, in a real browser."""

import shutil
from collections.abc import AsyncIterator
from importlib.util import find_spec
from typing import TYPE_CHECKING

from aiohttp import web
from aiohttp.test_utils import RawTestServer

from saratoga._bench.measuring import Plan, Row, combine
from saratoga._bench.rig import open_rig
from saratoga.client import Client

if TYPE_CHECKING:
    from playwright.async_api import Browser

_SLOW_4G = {"latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
# Runs before the page's own scripts, so that the browser itself notes when the selector matches.
_STOPWATCH = """new MutationObserver(() => {
    if (document.querySelector(%r)) globalThis.shownAt ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributes: true });"""
_FIGURES = """() => {
    const fetched = performance.getEntries().filter((e) => e.transferSize && e.startTime < shownAt);
    const bytes = fetched.reduce((sum, entry) => sum + entry.transferSize, 0);
    return { ms: Math.round(shownAt), requests: fetched.length, kb: Math.round(bytes / 1000) };
}"""


async def first_visit(plan: Plan) -> AsyncIterator[Row]:
    """Chromium on slow 4G (150 ms, 1.6 Mbit/s), until the page can be used or its cards show."""
    names = ("chromium", "chromium-browser", "google-chrome")
    chromium = next(filter(None, map(shutil.which, names)), None)
    if not (chromium and find_spec("playwright")):
        yield {"not_measured": "It needs Chromium on PATH, and `pip install playwright`."}
        return
    from playwright.async_api import async_playwright

    async with (
        open_rig(plan.folder, "everysec") as rig,
        RawTestServer(_one_file) as baseline,
        async_playwright() as playwright,
    ):
        site = (await rig.server()).url
        host = Client(site)
        await host.sign_up("Bench")
        deal, cards = f"{site}/play/klondike-1", ".play-area.active [data-card]"
        visits = {
            "one 160 KB file": (str(baseline.make_url("/")), "hr", 1),
            "a deal": (deal, cards, 1),
            "a deal, again": (deal, cards, 2),
            "the home page": (site, ".hero", 1),
            "an invite": (f"{site}/r/{await host.create_race('klondike-1')}", "main button", 1),
        }
        browser = await playwright.chromium.launch(executable_path=chromium)
        rounds = [[await _visit(browser, *v) for v in visits.values()] for _ in range(plan.rounds)]
    rows = [combine(each) for each in zip(*rounds, strict=True)]
    for name, row in zip(visits, rows, strict=True):
        yield {"visit": name, **row, "times_one_file": round(row["ms"] / rows[0]["ms"], 2)}


async def _one_file(request: web.BaseRequest) -> web.Response:
    return web.Response(text=f"<!--{'x' * 160_000}--><hr>", content_type="text/html")


async def _visit(browser: "Browser", url: str, selector: str, times: int) -> Row:
    """The last of `times` visits by a browser that starts with nothing cached or stored."""
    async with await browser.new_page() as page:
        await page.add_init_script(_STOPWATCH % selector)
        devtools = await page.context.new_cdp_session(page)
        await devtools.send("Network.enable")
        await devtools.send("Network.emulateNetworkConditions", {"offline": False, **_SLOW_4G})
        for _ in range(times):
            await page.goto(url)
            await page.wait_for_selector(selector, state="attached")
        row: Row = await page.evaluate(_FIGURES)
        return row
