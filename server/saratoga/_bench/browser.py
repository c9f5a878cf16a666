"""Times a page on a slow phone, in a real browser."""

import json
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING

from saratoga._bench.measuring import Row

if TYPE_CHECKING:
    from playwright.async_api import Browser

NO_BROWSER = {"not_measured": "It needs Chromium on PATH, and `pip install playwright`."}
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


def find_chromium() -> str | None:
    """None also without Playwright."""
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None) if find_spec("playwright") else None


@asynccontextmanager
async def open_browser(chromium: str) -> AsyncIterator["Browser"]:
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        yield await playwright.chromium.launch(executable_path=chromium)


async def visit(
    browser: "Browser", url: str, selector: str, times: int, player: Row | None = None
) -> Row:
    """The last of `times` visits by a browser that starts with nothing cached or stored."""
    async with await browser.new_page() as page:
        await page.add_init_script(_STOPWATCH % selector)
        if player:
            stored = json.dumps(json.dumps(player))
            await page.add_init_script(f"localStorage.setItem('saratoga.identity', {stored})")
        devtools = await page.context.new_cdp_session(page)
        await devtools.send("Network.enable")
        await devtools.send("Network.emulateNetworkConditions", {"offline": False, **_SLOW_4G})
        for _ in range(times):
            await page.goto(url)
            await page.wait_for_selector(selector, state="attached")
        row: Row = await page.evaluate(_FIGURES)
        return row
