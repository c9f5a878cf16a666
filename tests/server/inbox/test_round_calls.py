"""An entrant's other pages are called to each round."""

from tests.server.inbox.pages import page_of, settled
from tests.server.tournaments.helpers import Cup


async def test_a_call_reaches_every_other_page_and_goes_with_the_round(site, serve, ada, ben, cy):
    other = await serve()
    async with page_of(ada.via(other.url)) as early, page_of(cy) as stranger:
        await early.next("inbox")
        cup = await Cup.of(site, ada, ben, rounds=2)
        async with page_of(ada, tournament=cup.id) as own:
            for number in (1, 2):
                await cup.do("start")
                call = (await early.next("round", tournament=cup.id))["round"]
                heat = await cup.heat_of(ada)
                assert (call["name"], call["number"], call["race"]) == ("Office cup", number, heat)
                async with page_of(ada) as late:
                    assert (await late.next("round"))["round"] == call
                for person in (ada, ben):
                    await cup.play(person, 2)
                await cup.do("end-round")
                assert (await early.next("round"))["round"] is None
            for page in (own, stranger):
                assert "round" not in await settled(page)


async def test_nobody_is_called_who_has_left_or_finished_or_came_too_late(site, ada, ben, cy):
    dee, eve, fay = await site.people("Dee", "Eve", "Fay")
    cup = await Cup.of(site, ada, ben, cy, dee, fay)
    async with page_of(ada) as leaver, page_of(ben) as removed:
        await cup.do("start")
        for page, leave in ((leaver, cup.do("leave", ada)), (removed, cup.remove(ben))):
            assert (await page.next("round"))["round"]
            await leave
            assert (await page.next("round"))["round"] is None
    await cup.play(cy)
    await cup.do("join", eve)
    async with page_of(cy) as winner, page_of(eve) as late, page_of(dee) as playing:
        assert (await playing.next("round"))["round"]
        await cup.do("cancel")
        assert (await playing.next("round"))["round"] is None
        for page in (winner, late):
            assert "round" not in await settled(page)
