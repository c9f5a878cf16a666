"""Teams, the relaxed format, and what an organiser can put right, on a tournament's page."""

from playwright.sync_api import expect

from tests.browser.club_tour import Club
from tests.browser.tournaments import Cup
from tests.browser.visitor import PHONE

MARKUP = "<b>Wifi</b> was down"


def cells(visitor, table, selector):
    return visitor.page.get_by_role("table", name=table).locator(f"tbody {selector}")


def give_reason(organiser, reason, send):
    organiser.page.get_by_label("Reason").fill(reason)
    organiser.press(send)


def test_players_choose_a_team_are_moved_and_see_which_won(site, visit):
    olga, ada, ben, cy = map(site.new_player, ["Olga", "Ada", "Ben", "Cy"])
    cup = Cup.of(site, olga, ben, cy, teams=["Owls", "Larks", "Wrens"], rounds=1)
    organiser, player = (visit(PHONE, player=each).open(f"/t/{cup.id}") for each in (olga, ada))
    player.press("Owls")
    player.sees("Your team: Owls")
    player.press("Change team", "Wrens")
    player.sees("Your team: Wrens")
    organiser.press("Manage Ada", "Move to another team", "Larks")
    player.sees("Your team: Larks")
    expect(cells(player, "Players", ".team-mark")).to_have_text(["Owls", "Larks", "Larks"])
    cup.do("start")
    cup.play(cy, 1)
    cup.do("end-round")
    expect(organiser.page.get_by_role("group", name="The winning team")).to_contain_text("Larks")
    expect(cells(organiser, "Teams", ".total")).to_have_text(["1.5", "0", "0"])


def test_a_player_who_is_shared_out_is_told_their_team(site, visit):
    olga, ada = map(site.new_player, ["Olga", "Ada"])
    cup = Cup.of(site, olga, olga, teams=["Owls", "Larks"], team_choice=False)
    player = visit(PHONE, player=ada).open(f"/t/{cup.id}")
    player.press("Join")
    player.sees("Your team: Larks")
    expect(player.control("Change team")).to_have_count(0)


def test_everyone_who_clears_a_relaxed_round_shares_first_place(site, visit):
    *winners, last = map(site.new_player, ["Ada", "Ben", "Cy", "Di", "Ed"])
    cup = Cup.of(site, last, *winners, last, format="relaxed", rounds=1)
    cup.do("start")
    for winner in winners:
        cup.play(winner, 1)
    cup.do("end-round")
    player = visit(PHONE, player=winners[-1]).open(f"/t/{cup.id}")
    player.sees("4 players share first place")
    champions = player.page.get_by_role("list", name="Champions").locator("bdi")
    expect(champions).to_have_text(["Ada", "Ben", "Cy", "Di"])
    expect(player.page.get_by_role("group", name="Your standing")).to_contain_text("shared, of 5")
    for untrue in ("least time", "less time", "Tie-break", "first win"):
        expect(player.page.locator("main")).not_to_contain_text(untrue)


def test_a_playing_organiser_adds_time_and_has_the_round_dealt_again(site, visit):
    olga, ada = map(site.new_player, ["Olga", "Ada"])
    cup = Cup.of(site, olga, olga, ada)
    cup.do("start")
    organiser, onlooker = (visit(PHONE, player=each).open(f"/t/{cup.id}") for each in (olga, None))
    organiser.table.wait_for_deal()
    for control in organiser.page.get_by_role("group", name="Organise").get_by_role("button").all():
        expect(control).to_be_in_viewport(ratio=1)
    organiser.press("Add time", "Add 2 minutes")
    onlooker.sees("An organiser has added 2 minutes to this round.")
    organiser.press("Add time", "Add 1 minute")
    onlooker.sees("This round lasts 13 minutes")

    organiser.press("Organise", "Void round 1")
    give_reason(organiser, MARKUP, "Void it")
    onlooker.sees("An organiser voided round 1. It scores nothing, and is replayed on new cards.")
    onlooker.sees(f"Reason: {MARKUP}")
    cup.do("start")
    onlooker.sees("An organiser voided round 1. This is its replay")


def test_a_void_that_comes_too_late_changes_nothing(site, visit):
    olga, ada, ben = map(site.new_player, ["Olga", "Ada", "Ben"])
    cup = Cup.of(site, olga, ada, ben)
    cup.do("start")
    cup.play(ada, 1)
    organiser = visit(player=olga).open(f"/t/{cup.id}")
    organiser.press("Void round 1")
    cup.do("end-round")
    organiser.sees("Round 2 in")
    give_reason(organiser, "Too late", "Void it")
    organiser.sees("Round 1 has ended meanwhile")
    assert site.call("GET", cup.path)["voided"] == []


def test_after_the_end_a_void_and_a_correction_are_explained_and_can_be_undone(site, visit):
    olga, ada, ben = map(site.new_player, ["Olga", "Ada", "Ben"])
    cup = Cup.of(site, olga, ada, ben, rounds=2)
    for number, (leader, share) in enumerate([(ada, 1), (ben, 0.5)], 1):
        cup.do("start")
        cup.play(leader, number, share)
        cup.do("end-round")
    organiser, member = (visit(player=each).open(f"/t/{cup.id}") for each in (olga, ben))
    rounds = cells(member, "Standings", ".round")
    podium = member.page.get_by_role("list", name="Podium").locator("bdi")

    organiser.press("Void a finished round")
    organiser.page.get_by_label("Round", exact=True).select_option("1")
    give_reason(organiser, "A practice round", "Void it")
    member.sees("Round 1 is void, and scores nothing. Reason: A practice round")
    expect(rounds).to_have_text(["void", "1", "void", "0"])
    expect(podium).to_have_text(["Ben", "Ada"])
    expect(member.control("Undo")).to_have_count(0)
    organiser.press("Undo the void of round 1", "Undo it")
    expect(podium).to_have_text(["Ada", "Ben"])

    organiser.press("Manage Ben", "Correct points")
    organiser.page.get_by_label("Points for that round").fill("+2")
    give_reason(organiser, "His phone died", "Save")
    organiser.sees("as a number such as 12")
    organiser.page.get_by_label("Points for that round").fill(" 3 ")
    organiser.press("Save")
    member.sees("Ben: 3 points in round 2, instead of 1. Reason: His phone died")
    expect(rounds).to_have_text(["0", "3*", "2", "0"])
    expect(cells(member, "Standings", ".badge")).to_have_text(["corrected"])
    organiser.press("Undo the correction for Ben", "Undo it")
    expect(rounds).to_have_text(["2", "0", "0", "1"])
    expect(member.page.get_by_text("Changes by the organisers")).to_have_count(0)


def test_a_member_is_never_said_to_play_under_a_name_that_the_club_has_replaced(site, visit):
    club = Club(site, site.new_player("Olga"))
    member = club.join(site.new_player("Brisk Stoat"))
    site.call("PATCH", f"{club.api}/members/{member['id']}", {"name": "Ivy"}, club.founder)
    phone = visit(PHONE, player=member).open(f"/t/{Cup.of(site, club.founder, club=club.id).id}")
    phone.sees("Waiting for the organiser")
    assert "Brisk Stoat" not in phone.page.locator("main").inner_text()
    phone.press("Join")
    phone.sees("Playing as Ivy")


def test_cancelling_says_that_the_league_loses_the_evening(site, visit):
    club = Club(site, site.new_player("Olga"))
    ada, ben = (club.join(site.new_player(name)) for name in ("Ada", "Ben"))
    cup = Cup.of(site, club.founder, ada, ben, club=club.id)
    cup.do("start")
    cup.play(ada, 1, 0.2)
    cup.do("end-round")
    organiser = visit(PHONE, player=club.founder).open(f"/t/{cup.id}")
    organiser.sees("Round 2 in")
    organiser.press("Cancel the tournament")
    organiser.sees("will not count in any league. To finish early and keep the result")
