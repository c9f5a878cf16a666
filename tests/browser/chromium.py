"""The Chromium on PATH, driven by Playwright."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.processes import PATIENCE_S

# Not localhost, so browsers treat it as they would a machine on the same Wi-Fi.
INSECURE_HOST = "saratoga.test"
MISSING = "NO BROWSER TESTS WERE RUN: install Chromium and put it on PATH"
# Chromium draws parts of its own window as web pages, which cost a process for every visitor.
# This list replaces Playwright's, so it repeats the entries of that which matter here.
_UNWANTED_FEATURES = [
    *["InitialWebUI", "PreloadTopChromeWebUI", "WebUIReloadButton"],
    *["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"],
    *["HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding"],
    *["MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"],
    # With it, a page that is closed in the middle of a navigation never closes.
    "RenderDocument",
]
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    f"--disable-features={','.join(_UNWANTED_FEATURES)}",
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1",
]
WHOLE = ("chromium", "chromium-browser", "google-chrome")


def find_chromium(names=("chromium-headless-shell", *WHOLE)):
    """The headless shell is the same engine with no window, and opens a page for 40% less CPU."""
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def launch():
    path = find_chromium()
    if path is None:
        raise SystemExit("Install Chromium and put it on PATH.")
    expect.set_options(timeout=PATIENCE_S * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)
