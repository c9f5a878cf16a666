"""One person with one browser."""

import json
import re
import time

from playwright.sync_api import expect

from tests.browser.table import Table
from tests.support.peek import stored_moves
from tests.support.processes import PATIENCE_S

DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}


class Visitor:
    """Keeps a list of everything that its pages complain of, CSP violations included."""

    def __init__(self, browser, url, device=DESKTOP, *, player=None, **options):
        self.url = url
        stored = [{"name": "saratoga.identity", "value": json.dumps(player)}]
        if player:
            stored.append({"name": "saratoga.name", "value": json.dumps(player["name"])})
            options["storage_state"] = {"origins": [{"origin": url, "localStorage": stored}]}
        # A service worker costs a process, and hides what it fetches from `page.route`.
        options = {"service_workers": "block"} | device | options
        self.context = browser.new_context(base_url=url, **options)
        self.context.set_default_timeout(PATIENCE_S * 1000)
        self._complaints = []
        # Every page keeps this socket, and tries it again once a test has stopped its server.
        self._tolerated = [r"/ws/inbox' failed"]
        if options["service_workers"] == "block":
            self.tolerate(r"/api/site\?probe$")  # Only the worker can keep its failures quiet.
        self.context.on("weberror", lambda error: self._complaints.append(str(error.error)))
        self.context.on("console", self._overhear)
        self.page = self.context.new_page()
        self.table = Table(self)

    def _overhear(self, message):
        if message.type == "error":
            self._complaints.append(f"{message.text} {message.location['url']}")

    def tolerate(self, pattern):
        """For the failed requests that a test brings about, which Chromium logs as errors."""
        self._tolerated.append(pattern)

    def leave(self):
        self.context.close()
        return [
            complaint
            for complaint in self._complaints
            if not any(re.search(pattern, complaint) for pattern in self._tolerated)
        ]

    def open(self, path):
        self.page.goto(path)
        return self

    def control(self, name):
        """The button or link whose name starts with `name`, in the dialog if one is open."""
        # One selector, so that a dialog that opens or closes during the wait is noticed.
        scope = self.page.locator("dialog[open], body:not(:has(dialog[open])) main")
        starts = re.compile("^" + re.escape(name).replace("/", r"\/"))
        return scope.get_by_role("button", name=starts).or_(scope.get_by_role("link", name=starts))

    def press(self, *names):
        for name in names:
            self.control(name).click()

    def sees(self, text):
        found = self.page.locator("main, dialog, #toast, #banners").get_by_text(text)
        expect(found.filter(visible=True).first).to_be_visible()

    def until(self, condition, what="a condition"):
        """Polls while letting Playwright deliver its events."""
        give_up_at = time.monotonic() + PATIENCE_S
        while not (result := condition()):
            assert time.monotonic() < give_up_at, f"gave up waiting for {what}"
            self.page.wait_for_timeout(10)
        return result

    def hold(self, pattern):
        """Holds back matching requests. Returns a function that waits for the only one."""
        held = []
        self.page.route(pattern, lambda route: held.append(route))

        def arrived():
            [route] = self.until(lambda: held, f"a request for {pattern}")
            return route

        return arrived

    def run_module(self, name, function):
        """Calls a JavaScript function with a fresh copy of one of the site's source modules."""
        other = self.page.locator("script[src$='/recover.js']").get_attribute("src")
        return self.page.evaluate(f"import('{other.replace('recover.js', name)}').then({function})")

    def pasted(self):
        """What Ctrl+V gives, which needs no clipboard API."""
        tab = self.context.new_page()
        tab.set_content("<textarea></textarea>")
        tab.locator("textarea").press("ControlOrMeta+v")
        text = tab.locator("textarea").input_value()
        tab.close()
        return text

    @property
    def player(self):
        return json.loads(self.page.evaluate("localStorage.getItem('saratoga.identity')"))

    @property
    def race_id(self):
        expect(self.page).to_have_url(re.compile("/r/"))
        return self.page.url.rsplit("/", 1)[1]

    def stored_moves(self, site):
        """This visitor's moves in the race on show, as Redis has them."""
        return stored_moves(site.redis.url, self.race_id, self.player["id"])

    def practise(self, game, deal):
        self.open(f"/play/{game}/{deal}").table.wait_for_deal()
        return self.table
