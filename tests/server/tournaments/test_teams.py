"""Team tournaments: who plays for whom, and the teams' table."""

import asyncio
from collections import Counter

import pytest

from tests.server.tournaments.helpers import Cup
from tests.support.people import refused

TEAMS = ["Hearts", "Spades"]


async def team_table(cup):
    return [(r["rank"], r["team"], r["points"]) for r in (await cup.get())["team_standings"]]


def move(cup, person, team, by=None):
    path = f"{cup.path}/players/{person.id}"
    return (by or cup.organiser).request("PATCH", path, {"team": team})


async def test_a_team_scores_the_mean_of_those_dealt_in_and_keeps_it_when_they_go(site):
    ada, ben, cy, dee = await site.people("Ada", "Ben", "Cy", "Dee")
    cup = await Cup.of(site, teams=[*TEAMS, "Clubs"], rounds=2)
    for person, team in ((ada, "Hearts"), (ben, " hearts "), (cy, "Spades")):
        await cup.do("join", person, {"team": team})
    await cup.do("start")
    await cup.do("join", dee, {"team": "Spades"})
    await cup.round({ada: 52, cy: 5})
    assert await cup.column("points") == {"Ada": 3, "Cy": 1, "Ben": 0, "Dee": 0}
    assert await team_table(cup) == [(1, "Hearts", 1.5), (2, "Spades", 1), (3, "Clubs", 0)]

    await move(cup, ada, "Spades")
    over = await cup.round({ada: 9, ben: 5})
    assert [(row["team"], row["size"], row["rounds"]) for row in over["team_standings"]] == [
        ("Hearts", 1, [1.5, 2]),
        ("Spades", 3, [1, 1]),
        ("Clubs", 0, [None, None]),
    ]
    await ada.request("DELETE", "/api/me")
    assert await team_table(cup) == [(1, "Hearts", 3.5), (2, "Spades", 2), (3, "Clubs", 0)]
    assert (await refused(move(cup, ben, "Spades"))).code == "not_running"


async def test_those_who_do_not_choose_are_shared_out_evenly_though_they_come_at_once(site):
    first, *others = await site.people(*(f"P{number}" for number in range(9)))
    cup = await Cup.of(site, teams=[*TEAMS, "Clubs"])
    await cup.do("join", first, {"team": "Hearts"})
    await asyncio.gather(*(cup.do("join", person) for person in others * 2))
    teams = await cup.column("team")
    assert set(Counter(teams.values()).values()) == {3}

    await cup.do("leave", others[0])
    await cup.do("join", others[0])
    assert await cup.column("team") == teams


async def test_a_player_changes_team_only_before_the_start_and_if_they_may_choose(site, ada, ben):
    cup = await Cup.of(site, ada, ben, teams=TEAMS)
    await cup.do("join", ada, {"team": "Spades"})
    assert "Hearts, Spades" in str(await refused(cup.do("join", ada, {"team": "Cups"})))
    assert (await refused(move(cup, ada, "Hearts", by=ada))).code == "forbidden"
    await cup.edit(team_choice=False)
    assert (await refused(cup.do("join", ben, {"team": "Hearts"}))).code == "forbidden"
    await cup.edit(team_choice=True)
    await cup.do("start")
    assert (await refused(cup.do("join", ben, {"team": "Hearts"}))).code == "forbidden"
    await cup.do("join", ben, {"team": "Spades"})
    assert await cup.column("team") == {"Ada": "Spades", "Ben": "Spades"}


async def test_members_follow_a_change_to_the_list_of_teams(site, ada, ben, cy):
    cup = await Cup.of(site, ada, ben, cy)
    assert (await refused(cup.do("join", ada, {"team": "Hearts"}))).code == "bad_message"
    for teams, expected in (
        (["A", "B", "C"], ["A", "B", "C"]),
        (["C", "Bees", "A"], ["A", "Bees", "C"]),
        (["A", "C"], ["A", "A", "C"]),
        (None, [None] * 3),
        (["X", "Y"], ["X", "Y", "X"]),
    ):
        await cup.edit(teams=teams)
        assert list((await cup.column("team")).values()) == expected
    await cup.do("start")
    for teams in (None, ["Y", "X"], ["X", "Y", "Z"]):
        assert (await refused(cup.edit(teams=teams))).code == "forbidden"
    await cup.edit(teams=["Exes", "Y"])
    assert list((await cup.column("team")).values()) == ["Exes", "Y", "Exes"]


@pytest.mark.parametrize(
    ("teams", "cause"),
    [
        (["Solo"], "length >= 2"),
        (list("abcdefghijklmnopq"), "length <= 16"),
        (["Reds", " reds"], "same name"),
        (["Reds", " "], "visible character"),
        (["Reds", "W" * 25], "Team 2: A name can have at most 24"),
    ],
)
async def test_a_bad_list_of_teams_is_refused_with_its_cause(site, teams, cause):
    assert cause in str(await refused(Cup.of(site, teams=teams)))
