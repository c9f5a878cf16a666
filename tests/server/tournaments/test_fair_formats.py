"""The relaxed format, and how handicaps are applied."""

import pytest

from saratoga._tournaments.rules.standings import points_for
from saratoga._tournaments.rules.tournament import Outcome
from tests.server.tournaments.helpers import Cup
from tests.support.clubs import Club
from tests.support.people import refused


async def test_relaxed_clears_score_alike_and_nobody_is_hurried(site, ada, ben, cy):
    cup = await Cup.of(site, ada, ben, cy, format="relaxed", rounds=1, grace_s=5)
    await cup.do("start")
    ends_at = (await cup.get())["latest_round"]["ends_at"]
    await cup.play(ada)
    assert (await ada.race(await cup.heat_of(ada)))["ends_at"] == ends_at
    await cup.play(ben, after_s=500)
    await cup.play(cy, 5)
    await cup.do("end-round")
    over = await cup.until(state="over", champion_count=2)
    assert [(r["rank"], r["name"], r["points"], r["tie_break"]) for r in over["standings"]] == [
        (1, "Ada", 2, None),
        (1, "Ben", 2, None),
        (3, "Cy", 0, None),
    ]


def test_a_handicap_scales_a_time_and_gives_nothing_to_a_board_left_uncleared():
    outcomes = [
        Outcome("quick", moved=True, home=52, time_ms=100_000, handicap=100),
        Outcome("slow", moved=True, home=52, time_ms=240_000, handicap=40),
        Outcome("stuck", moved=True, home=51, handicap=10),
    ]
    assert points_for(outcomes) == [2, 3, 0]


async def test_scores_only_is_the_default_of_a_clubs_tournaments_alone(site, ada):
    club = await Club.of(ada)
    cups = [
        await Cup.of(site),
        await Cup.of(site, organiser=ada, club=club.id),
        await Cup.of(site, organiser=ada, club=club.id, scores_only=False),
    ]
    for cup in cups:
        await cup.edit(rounds=3)
    assert [(await cup.get())["scores_only"] for cup in cups] == [False, True, False]


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"hints": True}, "only in the relaxed format"),
        ({"handicaps": True, "club": None}, "only a club"),
        ({"handicaps": True, "format": "relaxed"}, "no handicaps"),
    ],
)
async def test_settings_that_do_not_go_together_are_refused(site, ada, terms, cause):
    terms = {"club": (await Club.of(ada)).id} | terms
    assert cause in str(await refused(Cup.of(site, organiser=ada, **terms)))
