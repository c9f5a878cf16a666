"""A deleted club's name leaves the queue and the log."""

import pytest

from saratoga._moderation.rules.acts import OPERATOR, Act, Words
from tests.support.clubs import Club
from tests.support.people import eventually


@pytest.mark.parametrize("by_moderator", [False, True])
async def test_only_the_reason_for_deleting_it_is_kept(site, ada, ben, by_moderator):
    club, moderation = (
        await Club.of(ada, ben, name="Quiet Circle"),
        site.features.moderation.service,
    )
    await moderation.perform(Act(OPERATOR, "rename-club", club.id, Words(new_name="Quiet Ring")))
    [renaming] = (await moderation.log(0, 10)).entries
    assert (renaming.name, renaming.new_name) == ("Quiet Circle", "Quiet Ring")
    await ben.post("/api/reports", {"reason": "spam", "club": club.id})
    if by_moderator:
        await moderation.perform(Act(OPERATOR, "delete-club", club.id, Words("Adverts")))
    else:
        await ada.request("DELETE", club.path)

    async def is_erased():
        return "Quiet" not in await site.everything_stored()

    await eventually(is_erased, "the club's names to go")
    logged = [(entry.action, entry.reason) for entry in (await moderation.log(0, 10)).entries]
    assert logged == [("delete-club", "Adverts")] * by_moderator + [("rename-club", "")]
