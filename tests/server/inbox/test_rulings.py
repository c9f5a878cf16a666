"""A player hears what a moderator has ruled."""

from itertools import count

import pytest

from saratoga._moderation.rules.acts import Act
from saratoga._platform.errors import Unavailable
from tests.server.inbox.pages import inbox_of
from tests.server.moderation.helpers import Moderator, held_daily
from tests.support.people import GAME


async def test_each_ruling_is_told_and_a_later_one_replaces_it(site, ada):
    mo, perform = await Moderator.of(site), site.features.moderation.service.perform
    race = (await site.win(await ada.ranked("daily"), ada))["id"]
    for action, kind in (("strike", "struck"), ("reinstate", "reinstated"), ("strike", "struck")):
        await perform(Act(mo.id, action, race))
        assert await inbox_of(ada, "kind", "race", "game", "player") == [(kind, race, GAME, None)]
    await mo.do(f"players/{ada.id}/rename", name="Plain Name")
    await mo.do(f"players/{ada.id}/ban", reason="spam")
    await mo.do(f"players/{ada.id}/unban")
    assert await inbox_of(ada, "kind") == [("unbanned",), ("renamed",), ("struck",)]


@pytest.mark.parametrize("action", ["strike", "dismiss"])
async def test_a_ruling_is_told_once_wherever_its_process_dies(strict_site, action):
    site, mo = strict_site, await Moderator.of(strict_site)
    database, service = site.database, site.features.moderation.service
    commit, done = database.commit, False
    for allowed in count():
        commits, [ada] = count(), await site.people("Ada")

        async def dying(transaction, commits=commits, allowed=allowed):
            if next(commits) >= allowed:
                raise Unavailable
            return await commit(transaction)

        race = await held_daily(site, ada)
        [item] = [item for item in await mo.queue() if item["race"] == race]
        database.commit = dying
        try:
            done = await service.perform(
                Act(mo.id, action, item["id"] if action == "dismiss" else race)
            )
        except Unavailable:
            site.clock.skip(6)
        finally:
            database.commit = commit
        await service.finish_abandoned()
        struck = (await site.races.get(race)).seats[0].struck
        assert await inbox_of(ada, "kind", "race") == [("struck", race)] * struck
        if done:
            break
    assert struck and allowed > 2
