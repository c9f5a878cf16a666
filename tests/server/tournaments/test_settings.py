"""A tournament's settings are declared once, and everything else follows from that."""

import re
from pathlib import Path

import saratoga
from saratoga._tournaments.rules.terms import NewTournament
from tests.server.conftest import Clock
from tests.server.tournaments.helpers import Cup
from tests.support.clubs import Club

SETTINGS = set(NewTournament.__struct_fields__)
UNUSUAL = {
    "name": "Late night",
    "games": ["canfield-3", "canister"],
    "rounds": 7,
    "time_limit_s": 99,
    "grace_s": None,
    "pause_s": 17,
    "spectator_delay_s": 2.5,
    "starts_at": Clock.instant("2030-06-20T18:00:00"),
}


def test_a_setting_is_declared_once_and_named_by_no_other_feature():
    root = Path(saratoga.__file__).parent
    texts = {path.relative_to(root): path.read_text("utf-8") for path in root.rglob("*.py")}
    declared = [path for path, text in texts.items() for _ in re.findall(r"\n    pause_s: ", text)]
    assert declared == [Path("_tournaments/rules/terms.py")]
    users = {path.parts[0] for path, text in texts.items() if re.search(r"\.pause_s\b", text)}
    assert users == {"_tournaments"}


async def test_every_schema_has_every_setting(ada):
    schemas = (await ada.get("/api/openapi.json"))["components"]["schemas"]
    new, changes = schemas["NewTournament"], schemas["TournamentChanges"]
    assert (set(new["properties"]), new["required"]) == (SETTINGS, ["name", "games"])
    assert (set(changes["properties"]), changes["required"]) == (SETTINGS - {"club"}, [])
    for name, schema in changes["properties"].items():
        assert new["properties"][name] | {"default": 0} == schema | {"default": 0}
    for shown in ("Terms", "TournamentSummary", "TournamentAnswer"):
        assert set(schemas[shown]["required"]) >= SETTINGS


async def test_settings_are_kept_whether_they_come_at_first_or_as_a_change(site, ada):
    made, edited, club = await Cup.of(site, **UNUSUAL), await Cup.of(site), await Club.of(ada)
    await edited.edit(**UNUSUAL)
    await ada.post(f"{club.path}/weekly", UNUSUAL)
    listed = await club.get("/tournaments")
    weekly = listed["weekly"][0]["terms"]
    assert set(weekly) == SETTINGS
    for shown in (await made.get(), await edited.get(), weekly, *listed["upcoming"]):
        assert shown.items() >= UNUSUAL.items()


async def test_the_servers_own_delay_is_not_held_to_a_requests_bounds(serve):
    cup = await Cup.of(await serve(spectator_delay=7200), spectator_delay_s=5)
    await cup.edit(spectator_delay_s=None)
    await cup.edit(rounds=2)
    assert (await cup.get())["spectator_delay_s"] == 7200
