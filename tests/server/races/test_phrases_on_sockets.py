"""What the engine says reaches the page with the key and values that translate it."""

import pytest

from saratoga_engine import Game, MoveError, hint
from tests.support.people import DEAL, GAME, refused


async def test_a_hint_from_a_worker_and_a_refused_move_keep_their_keys(site, ada):
    async with site.racing(await ada.create_race(GAME, seats=1, deal=DEAL), ada) as [seat]:
        sent = await seat.hint()
        await refused(seat.play("U"))
        error = await seat.receive("error")
    made = hint(Game(GAME, DEAL).seen())
    assert (sent["reason"], sent["key"], sent["values"]) == (made.reason, made.key, made.values)
    with pytest.raises(MoveError) as caught:
        Game(GAME, DEAL).play("U")
    assert (error["key"], error["values"]) == (caught.value.words.key, caught.value.words.values)
