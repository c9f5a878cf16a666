"""Writes every page to screenshots/: python -m tests.browser.screenshots [LOOK…] [LANGUAGE…]

The look `readme` takes docs/screenshot.png instead.
"""

import sys
from contextlib import ExitStack
from pathlib import Path

from saratoga_web import ENGLISH, LANGUAGES
from tests.browser import tour
from tests.browser.chromium import launch
from tests.browser.rig import running_site
from tests.browser.visitor import DESKTOP, PHONE, Visitor
from tests.browser.wording import Wording
from tests.support.people import winning_line

FOLDER = Path("screenshots")
SHARP_PHONE = PHONE | {"device_scale_factor": 2}
LOOKS = {
    "desktop-light": (DESKTOP, "light"),
    "desktop-dark": (DESKTOP, "dark"),
    "phone-light": (SHARP_PHONE | {"viewport": {"width": 390, "height": 750}}, "light"),
    "phone-dark": (SHARP_PHONE, "dark"),
    "sideways-light": (SHARP_PHONE | {"viewport": {"width": 780, "height": 360}}, "light"),
    "4k-light": ({"viewport": {"width": 3840, "height": 2160}}, "light"),
}


def photograph(browser, look, languages):
    device, scheme = LOOKS[look]
    with running_site("--no-limits") as site:
        player = site.new_player("Witty Otter")
        visitor = Visitor(browser, site.url, device, player=player, color_scheme=scheme)
        rival = site.new_player("Dapper Heron")
        wording = Wording(site, visitor)
        for name in tour.everywhere(site, visitor, rival):
            visitor.page.wait_for_timeout(400)  # For the cards to land.
            whole = not name.startswith("dialog")
            for language in languages:
                folder = look if language == ENGLISH else f"{look}-{language.tag}"
                path = FOLDER / folder / f"{name}.png"
                with wording.shown_in(language):
                    visitor.page.screenshot(path=path, full_page=whole, animations="disabled")
                print(path)
        for complaint in visitor.leave():
            print("The page complained:", complaint, file=sys.stderr)


def photograph_for_readme(browser):
    game, deal = "klondike-1", 1000199
    line = winning_line(game, deal)
    shares_played = {"Dapper Heron": 0.7, "Sly Magpie": 0.45, "Lucky Wren": 0.3}
    with running_site("--no-limits") as site, ExitStack() as stack:
        visitor = Visitor(browser, site.url, player=(me := site.new_player("Witty Otter")))
        race = site.new_race(me, game, deal=deal, seats=4, hints=True)
        seats = [stack.enter_context(site.seated(race, site.new_player(n))) for n in shares_played]
        visitor.open(f"/r/{race}").press("I’m ready")
        visitor.table.wait_for_deal()
        for seat, share in zip(seats, shares_played.values(), strict=True):
            seat.play(line[: int(len(line) * share)])
        for move in line[: int(len(line) * 0.55)]:
            visitor.table.by_mouse([move])
            visitor.page.wait_for_timeout(900)  # So that the clock shows a believable time.
        visitor.page.screenshot(path="docs/screenshot.png", animations="disabled")
        visitor.leave()


if __name__ == "__main__":
    asked, by_tag = sys.argv[1:], {language.tag: language for language in LANGUAGES}
    choices = [*LOOKS, "readme", *by_tag]
    if unknown := set(asked) - set(choices):
        sys.exit(f"No such look or language: {', '.join(unknown)}. There are {', '.join(choices)}.")
    wanted = [by_tag[word] for word in asked if word in by_tag] or [ENGLISH]
    with launch() as chromium:
        for chosen in [word for word in asked if word not in by_tag] or LOOKS:
            if chosen == "readme":
                photograph_for_readme(chromium)
            else:
                photograph(chromium, chosen, wanted)
