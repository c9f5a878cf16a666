"""Every route that takes a name asks the filter."""

from functools import partial

from saratoga._players.routes.names import RENAMES
from saratoga._tournaments.routes import TOURNAMENTS_OF_A_PLAYER
from saratoga.client import Client
from tests.server.conftest import Clock
from tests.support.clubs import Club
from tests.support.people import GAME, Person, refused

RUDE = "Sh1t Show"
TERMS = {"games": [GAME], "starts_at": Clock.instant("2030-06-18T19:00:00")}


async def named(person, name):
    """A player, a club, a tournament and a weekly, as the paths that change them."""
    club = await Club.of(person, name=name)
    cup = await person.post("/api/tournaments", TERMS | {"name": name})
    await person.post(f"{club.path}/weekly", TERMS | {"name": name})
    [weekly] = (await club.get("/tournaments"))["weekly"]
    return club, [club.path, f"/api/tournaments/{cup}", f"{club.path}/weekly/{weekly['id']}"]


async def test_a_rude_name_is_refused_everywhere_and_spends_nothing(strict_site):
    [ada] = await strict_site.people("Ada")
    club, paths = await named(ada, "Owls")
    rename, host = (
        partial(ada.request, "PATCH", "/api/me"),
        partial(ada.request, "POST", "/api/tournaments"),
    )
    attempts = [
        Client(strict_site.url).sign_up(RUDE),
        ada.create_club(RUDE, GAME),
        ada.post(f"{club.path}/weekly", TERMS | {"name": RUDE}),
        *(ada.request("PATCH", path, {"name": RUDE}) for path in paths),
        *(rename({"name": RUDE}) for _ in range(RENAMES.burst)),
        *(host(TERMS | {"name": RUDE}) for _ in range(TOURNAMENTS_OF_A_PLAYER.burst)),
    ]
    for attempt in attempts:
        error = await refused(attempt)
        assert error.code == "bad_message"
        assert "not allowed here" in str(error) and "Sh1t" not in str(error)
    assert "Sh1t" not in await strict_site.everything_stored()
    assert (await rename({"name": "Hancock"}))["name"] == "Hancock"
    await host(TERMS | {"name": "Staff Room Cup"})


async def test_a_name_from_before_the_filter_blocks_no_other_change(site, strict_site):
    lax = await Person.at(site.url, RUDE)
    club, paths = await named(lax, RUDE)
    ada = lax.via(strict_site.url)
    assert (await ada.request("PATCH", "/api/me", {"name": RUDE}))["name"] == RUDE
    for path in paths:
        await ada.request("PATCH", path, {"name": f" {RUDE}", "generated_names": True})
    [weekly] = (await club.get("/tournaments"))["weekly"]
    changed = [await ada.get(paths[0]), await ada.get(paths[1]), weekly["terms"]]
    assert [(each["name"], each["generated_names"]) for each in changed] == [(RUDE, True)] * 3


async def test_a_moderators_rename_reaches_a_past_event_and_its_weekly(site, ada):
    club, _ = await named(ada, RUDE)
    [past] = (await club.get("/tournaments"))["upcoming"]
    await site.features.tournaments.cancel(past["id"])
    await club.founder.request(
        "PATCH",
        f"{club.path}/weekly/{(await club.get('/tournaments'))['weekly'][0]['id']}",
        {"starts_at": TERMS["starts_at"] + 86_400_000},
    )
    for _ in range(2):
        await site.features.tournaments.rename(past["id"], "Club night")
    events = await club.get("/tournaments")
    shown = [
        await ada.get(f"/api/tournaments/{past['id']}"),
        *events["upcoming"],
        *events["weekly"],
    ]
    assert [each["name"] for each in shown] == ["Club night"] * 3
