"""Remakes the files that come from the site's pages: python -m tests.browser.generated [pictures]

`games.json` lets the server send each game's rules as HTML. The pictures are the home-screen
icons and those of link previews.
"""

import json
import sys
from base64 import b64encode
from pathlib import Path

import saratoga_web
from tests.browser.chromium import launch
from tests.browser.rig import running_site
from tests.browser.visitor import Visitor

PACKAGE = Path(saratoga_web.__file__).parent
GAMES_JSON = PACKAGE / "pages/games.json"

_WORDS = """main => [...main.querySelectorAll("h1, h2, h3, p, summary, dt, dd, li")]
    .filter((block) => !block.querySelector("h3, p") && !block.closest("[role=img], nav"))
    .map((block) => {
        const tag = { SUMMARY: "h3", DT: "h3", DD: "p", LI: "p" }[block.tagName] ?? block.tagName;
        const plain = document.createElement(tag);
        plain.textContent = block.textContent.replace(/\\s+/g, " ").trim();
        return plain.outerHTML;
    }).join("")"""
_CARD = """<body style="margin: 0; height: 630px; overflow: hidden; color: #fdfbf3;
    background: #17603f; display: grid; grid-template-columns: 470px 1fr; font-family: serif">
  <div style="background: #0f3d2e; padding: 48px; display: grid; align-content: space-between">
    <b style="font-size: 48px; display: flex; align-items: center">
      <span style="width: 72px; margin-left: -12px; display: flex">{icon}</span>Saratoga</b>
    <b style="font-size: 72px; line-height: 1.08">{title}</b>
    <span style="font: 34px sans-serif; color: #f2c661">Same cards.<br>Same moment.</span>
  </div>
  <img src="data:image/png;base64,{table}" style="width: 690px; height: 530px; margin: 70px 20px 0;
    object-fit: contain; object-position: top">"""


def game_texts(visitor):
    texts = {}
    for game in visitor.open("/").run_module("rules/games.js", "({ GAME_LIST }) => GAME_LIST"):
        main = visitor.open(f"/how/{game['id']}").page.locator("main:not(:has(.unscripted))")
        play = f'<p><a href="/play/{game["id"]}">Play {game["title"]}</a></p>'
        guide = main.evaluate(_WORDS) + play
        texts[game["id"]] = {"title": game["title"], "blurb": game["blurb"], "guide": guide}
    return texts


def draw_pictures(browser, visitor, titles):
    icon = (PACKAGE / "static/icon.svg").read_text()
    easel = browser.new_page(viewport={"width": 1200, "height": 630})
    visitor.page.set_viewport_size({"width": 900, "height": 900})
    for name, title in (titles | {"site": "Solitaire is better as a race"}).items():
        table = visitor.practise("american-canister" if name == "site" else name, 1000702)
        if name.startswith("spider"):  # A fresh deal is one thin row.
            table.by_mouse(["S"] * 4)
            table.wait_until_saved()
        visitor.page.evaluate("""() => {
            for (const one of document.querySelectorAll(".felt")) one.style.background = "#17603f";
            for (const each of document.querySelectorAll(".prompts")) each.remove();
        }""")
        shot = visitor.page.locator(".board").screenshot(animations="disabled")
        easel.set_content(_CARD.format(icon=icon, title=title, table=b64encode(shot).decode()))
        easel.screenshot(path=PACKAGE / f"static/previews/{name}.jpg", quality=72)
    for size in 192, 512:
        easel.set_viewport_size({"width": size, "height": size})
        # The margin keeps the spade inside whatever shape a launcher cuts.
        easel.set_content(f'<body style="margin: 9%; overflow: hidden; background: #0f3d2e">{icon}')
        easel.screenshot(path=PACKAGE / f"static/icons/{size}.png")


if __name__ == "__main__":
    with launch() as chromium:
        with running_site("--no-limits") as site:
            found = game_texts(Visitor(chromium, site.url))
        GAMES_JSON.write_text(json.dumps(found, ensure_ascii=False, indent=1) + "\n", "utf-8")
        if "pictures" in sys.argv:
            # Another server, since one reads `games.json` as it starts and a new game needs it.
            with running_site("--no-limits") as site:
                titles = {name: text["title"] for name, text in found.items()}
                draw_pictures(chromium, Visitor(chromium, site.url), titles)
