"""Only the two players are told that a match counted for less because they are related."""

from tests.server.matches.playing import beat, establish
from tests.support.people import seat_of


async def test_an_onlooker_is_not_told_that_two_players_share_a_network(strict_site):
    ada, twin, onlooker = await strict_site.people("Ada", "Twin", "Onlooker")
    await establish(strict_site, ada, twin)
    race = await beat(strict_site, ada, twin, strangers=False)
    assert seat_of(race, ada)["rating"]["limited"] == "related"
    for path in f"/api/races/{race['id']}", f"/api/players/{ada.id}":
        seen = str(await onlooker.get(path))
        assert "'limited': None" in seen and "related" not in seen
