"""A club's answers stay true without reading its whole roster, or its whole past."""

import json
from argparse import Namespace

from saratoga._cli.admin_clubs import export_club
from saratoga._storage.migration.format_2_events import STEPS
from tests.server.clubs.test_club_events import begin, hold
from tests.server.tournaments.helpers import commands_on
from tests.support.clubs import Club


async def played(site, club, *players):
    site.clock.skip(1)
    await begin(club, tournament := await hold(club), *players)
    await club.founder.request("POST", f"/api/tournaments/{tournament}/cancel")
    return tournament


async def test_pages_of_the_past_skip_those_to_come(site, ada, ben):
    club, past = await Club.of(ada, ben), []
    for is_played in (True, False, True, True, False, False, True, False):
        site.clock.skip(1)
        if is_played:
            past.append(await played(site, club, ada, ben))
        else:
            await hold(club)
    for offset in range(6):
        for limit in (0, 1, 3):
            page = await club.get(f"/tournaments?offset={offset}&limit={limit}")
            assert [each["id"] for each in page["past"]] == past[::-1][offset : offset + limit]
            assert (page["past_total"], len(page["upcoming"])) == (4, 4)


async def test_a_page_of_the_past_reads_no_entrants_account(site, redis, ada):
    others = await site.people(*"BCDEF")
    club = await Club.of(ada, *others)
    for _ in range(3):
        await played(site, club, *others)
    await club.get("/tournaments?limit=0")
    reads = await commands_on(redis, "player|entrants", club.get("/tournaments?limit=2"))
    assert reads == ["HLEN entrants", "HLEN entrants", "HMGET player"]


async def test_only_an_organisers_going_reads_the_whole_roster(site, redis, ada, ben, cy):
    club = await Club.of(ada, ben)

    async def everyday():
        await club.join(cy)
        await club.edit(name="New")
        await club.get(f"/invite?invite={club.invite}")
        await club.remove(cy)
        await club.appoint(ben)

    assert "HGETALL club" not in await commands_on(redis, "club", everyday())
    assert "HGETALL club" in await commands_on(redis, "club", club.remove(ada))


async def test_the_size_follows_the_roster(site, redis, ada, ben, cy):
    club, accounts = await Club.of(ada, ben, cy), site.features.players.accounts
    for act, person, size in [
        (accounts.ban, ben, 2),
        (accounts.ban, ben, 2),
        (accounts.ban, ada, 1),
        (accounts.delete_account, ben, 1),
        (accounts.ban, cy, 0),
        (accounts.unban, ada, 1),
    ]:
        await act(person.id)
        assert (await site.features.clubs.service.get(club.id)).size == size
    [key] = redis.keys(f"*:club:{club.id}")
    stored = json.loads(redis.hget(key, "club"))
    del stored["size"]
    redis.hset(key, "club", json.dumps(stored | {"lists_unplayed": True}))
    await STEPS["club"](site.database, club.id)
    assert json.loads(redis.hget(key, "club")) == stored | {"size": 1}


async def test_an_export_is_indented_json_with_or_without_days(site, ada, tmp_path):
    club, file = await Club.of(ada, name='Café "№1"'), tmp_path / "club.json"
    for days in (0, 1, 2):
        await export_club(site.features, Namespace(club=club.id, file=file))
        exported = json.loads(text := file.read_text("utf-8"))
        assert text == json.dumps(exported, ensure_ascii=False, indent=1) + "\n"
        assert len(exported["days"]) == days
        await site.win(await club.daily(ada), ada)
        site.clock.skip(86_400)
