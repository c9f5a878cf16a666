"""Redraws the home-screen icons and the link previews: python -m tests.browser.generated

The pictures have no words but the site's name, so that they suit every language.
"""

from base64 import b64encode
from pathlib import Path

import saratoga_web
from saratoga_engine import GAMES
from tests.browser.chromium import launch
from tests.browser.rig import running_site
from tests.browser.visitor import Visitor

PACKAGE = Path(saratoga_web.__file__).parent
_CARD = """<body style="margin: 0; height: 630px; overflow: hidden; color: #fdfbf3;
    background: #17603f; display: grid; grid-template-columns: 470px 1fr; font-family: serif">
  <b style="background: #0f3d2e; font-size: 84px; display: grid; place-content: center">
    <span style="width: 260px; margin: auto; display: flex">{icon}</span>Saratoga</b>
  <img src="data:image/png;base64,{table}" style="width: 690px; height: 530px; margin: 70px 20px 0;
    object-fit: contain; object-position: top">"""


def draw_pictures(browser, visitor):
    icon = (PACKAGE / "static/icon.svg").read_text()
    easel = browser.new_page(viewport={"width": 1200, "height": 630})
    visitor.page.set_viewport_size({"width": 900, "height": 900})
    for name in (*GAMES, "site"):
        table = visitor.practise("american-canister" if name == "site" else name, 1000702)
        if name.startswith("spider"):  # A fresh deal is one thin row.
            table.by_mouse(["S"] * 4)
            table.wait_until_saved()
        visitor.page.evaluate("""() => {
            document.querySelector(".board").style.background = "#17603f";
            for (const each of document.querySelectorAll(".prompts, .count")) each.remove();
        }""")
        shot = visitor.page.locator(".board").screenshot(animations="disabled")
        easel.set_content(_CARD.format(icon=icon, table=b64encode(shot).decode()))
        easel.screenshot(path=PACKAGE / f"static/previews/{name}.jpg", quality=72)
    for size in 192, 512:
        easel.set_viewport_size({"width": size, "height": size})
        # The margin keeps the spade inside whatever shape a launcher cuts.
        easel.set_content(f'<body style="margin: 9%; overflow: hidden; background: #0f3d2e">{icon}')
        easel.screenshot(path=PACKAGE / f"static/icons/{size}.png")


if __name__ == "__main__":
    with launch() as chromium, running_site("--no-limits") as site:
        draw_pictures(chromium, Visitor(chromium, site.url))
