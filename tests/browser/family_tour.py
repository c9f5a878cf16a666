"""The games that have no foundations: their rules, and other people's boards and moves."""

from playwright.sync_api import expect

from tests.engine.reference import SURVEYS


def fixed_win(game):
    """The deal with the shortest recorded win, and that win."""
    deal, line = min(SURVEYS[game]["wins"].items(), key=lambda win: len(win[1]))
    return int(deal), line.split()


def families(site, visitor, rival):
    for game in "tripeaks", "pyramid", "spider-2":
        visitor.open(f"/how/{game}").control("Learn it in a minute").wait_for()
        yield f"how-{game}"
        deal, line = fixed_win(game)
        race = site.new_race(rival, game, deal=deal)
        with site.seated(race, rival) as theirs, site.seated(race, visitor.player) as own:
            own.play(line[: len(line) // 2])
            own.resign()
            theirs.play(line[: len(line) * 2 // 3])
            theirs.resign()
        visitor.open(f"/replay/{race}?move={len(line) // 2}")
        expect(visitor.page.locator(".board:has([data-card])")).to_have_count(2)
        yield f"replay-{game}"
