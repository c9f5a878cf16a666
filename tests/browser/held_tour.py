"""What a player sees of a held win. It needs a `clocked_site` that has its limits on."""

from playwright.sync_api import expect

from tests.browser.tournaments import GAME, Cup
from tests.support.processes import run_saratoga


def rule(site, action, race_id):
    done = run_saratoga("admin", action, race_id, "--redis-url", site.redis.url)
    assert done.returncode == 0, done.stderr


def copy_a_win(site, race_id, player, **options):
    """The solver's line, late enough to pass the speed check."""
    line = site.line_for(race_id)
    with site.seated(race_id, player, **options) as seat:
        seat.play([])
        site.clock.skip(120)
        seat.play(line)


def held_daily(site, visitor, player):
    race_id = site.ranked_race("daily", GAME, player)
    copy_a_win(site, race_id, player)
    visitor.open(f"/r/{race_id}").sees("This result is held for review")
    visitor.sees("Nobody is on this day’s leaderboard yet")
    yield "held-daily"
    visitor.press("Ask for a review")
    visitor.sees("You have asked for a review")
    visitor.open(f"/daily/{GAME}").sees("You have asked for a review")
    yield "held-daily-asked"
    rule(site, "reinstate", race_id)
    visitor.sees("This result counts")
    visitor.sees("You are 1st of 1")
    yield "held-daily-reinstated"
    rule(site, "strike", race_id)
    visitor.sees("This result does not count")
    expect(visitor.page.locator(".results")).not_to_contain_text("for review")
    yield "held-daily-struck"


def held_heat(site, visitor, player):
    olga, *rivals = map(site.new_player, ["Olga", "Ada", "Ben", "Cy"])
    cup = Cup.of(site, olga, player, *rivals, format="knockout", grace_s=600)
    cup.do("start")
    copy_a_win(site, heat := cup.heat_of(player, 1), player, ready=False)
    visitor.open(f"/t/{cup.id}").sees("Meanwhile you play on")
    yield "held-heat"
    visitor.press("Report")
    visitor.sees("Tap a reason")
    yield "dialog-report-race"
    visitor.press("Close")
    for rival, share in zip(rivals, (0.2, 0.1), strict=False):
        cup.play(rival, 1, share)
    cup.do("end-round")
    visitor.open(f"/t/{cup.id}").sees("Your win is held for review")
    visitor.sees("You’re in.")
    yield "held-tournament"
    visitor.press("Ask for a review")
    visitor.sees("You have asked for a review")
    rule(site, "strike", heat)
    visitor.sees("Your win does not count")
    visitor.sees("You are out")
    yield "held-tournament-struck"


def held_opponent(site, visitor, player):
    rival = site.new_player("Dapper Heron")
    race_id = site.ranked_race("match", GAME, player)
    assert site.ranked_race("match", GAME, rival) == race_id
    visitor.open(f"/r/{race_id}")
    copy_a_win(site, race_id, rival)
    visitor.sees("The winning result is held for review")
    yield "held-opponent"
    visitor.press("Report", "Cheating")
    visitor.sees("Your report is with the moderators")
    rule(site, "reinstate", race_id)
    expect(visitor.page.locator(".results .stats")).to_contain_text("rating")
    yield "held-opponent-reinstated"


LEGS = (held_daily, held_heat, held_opponent)
