"""A name that a moderator has locked."""

import pytest

from saratoga._platform.errors import Forbidden


async def test_a_rename_already_under_way_does_not_undo_a_moderators(site, ada):
    players = site.features.players
    await players.store.set_trait(ada.id, "name-locked", on=True)
    await players.accounts.rename(ada.id, "Calm Otter")
    with pytest.raises(Forbidden, match="locked"):
        await players.accounts.rename(ada.id, "Rude", unless_locked=True)
    assert (await ada.get("/api/me"))["name"] == "Calm Otter"
