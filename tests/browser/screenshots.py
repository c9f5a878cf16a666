"""Writes every page to screenshots/: python -m tests.browser.screenshots [LOOK…]"""

import sys
from itertools import chain
from pathlib import Path

from tests.browser import tour
from tests.browser.chromium import launch
from tests.browser.rig import running_site
from tests.browser.visitor import DESKTOP, PHONE, Visitor

FOLDER = Path("screenshots")
SHARP_PHONE = PHONE | {"device_scale_factor": 2}
LOOKS = {
    "desktop-light": (DESKTOP, "light"),
    "desktop-dark": (DESKTOP, "dark"),
    "phone-light": (SHARP_PHONE, "light"),
    "phone-dark": (SHARP_PHONE, "dark"),
    "sideways-light": (SHARP_PHONE | {"viewport": {"width": 780, "height": 360}}, "light"),
}


def photograph(browser, look):
    device, scheme = LOOKS[look]
    with running_site("--no-limits") as site:
        player = site.new_player("Witty Otter")
        visitor = Visitor(browser, site.url, device, player=player, color_scheme=scheme)
        rival = site.new_player("Dapper Heron")
        for name in chain(tour.everywhere(site, visitor, rival), tour.tables(visitor)):
            path = FOLDER / look / f"{name}.png"
            whole = not name.startswith("dialog")
            visitor.page.screenshot(path=path, full_page=whole, animations="disabled")
            print(path)
        for complaint in visitor.leave():
            print("The page complained:", complaint, file=sys.stderr)


if __name__ == "__main__":
    with launch() as chromium:
        for chosen in sys.argv[1:] or LOOKS:
            photograph(chromium, chosen)
