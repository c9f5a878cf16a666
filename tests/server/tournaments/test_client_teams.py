"""Teams and the other settings of a club's evening, through the Python client."""

import pytest

from saratoga.client import ServerError
from tests.support.people import GAME


async def test_a_program_chooses_a_team_or_is_put_in_the_smallest(ada, ben, cy):
    id_ = await ada.create_tournament("Cup", [GAME], teams=["Reds", "Blues"], format="relaxed")
    await ada.join_tournament(id_, team="Blues")
    await ben.join_tournament(id_)
    with pytest.raises(ServerError, match="The teams are: Reds, Blues"):
        await cy.join_tournament(id_, team="Greens")
    found = await ada.get(f"/api/tournaments/{id_}")
    assert found["format"] == "relaxed"
    assert {row["name"]: row["team"] for row in found["standings"]} == {
        "Ada": "Blues",
        "Ben": "Reds",
    }
