"""Reactions: who hears them, and who does not."""

from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from typing import get_args

import pytest

from saratoga._races.rules.reactions import Reaction
from saratoga._races.sockets.reactions import REACTIONS
from tests.support.people import DEAL, GAME, eventually, insist, winning_line


@asynccontextmanager
async def seated(race_id, *people):
    """Everyone's socket, once each knows of all the others."""
    async with AsyncExitStack() as stack:
        wires = [
            await stack.enter_async_context(person.wire(race_id, binary=index % 2 == 1))
            for index, person in enumerate(people)
        ]
        for wire in wires:
            await wire.race(lambda race: len(race["players"]) >= len(people))
        yield wires


async def next_reaction(wire):
    message = await wire.next("reaction")
    return message["player"], message["reaction"]


async def reactions_so_far(wire):
    return [each for each in await wire.everything_so_far() if each["type"] == "reaction"]


async def test_it_reaches_the_others_on_any_process_before_during_and_after(serve, ada, ben, cy):
    race_id = await ada.create_race(GAME, deal=DEAL, seats=3)
    async with seated(race_id, ada, ben, cy.via((await serve()).url)) as wires:
        sender, *others = wires

        async def check(reaction):
            await sender.send("react", reaction=reaction)
            for wire in others:
                expected = {"type": "reaction", "player": ada.id, "reaction": reaction}
                assert await wire.next("reaction") == expected

        for reaction in get_args(Reaction):
            await check(reaction)
        for wire in wires:
            await wire.send("ready")
        await sender.next("board")
        await check("good_luck")
        await sender.send("end")
        await sender.race(lambda race: race["state"] == "over")
        await check("good_game")
        assert await reactions_so_far(sender) == []


async def test_it_works_in_a_heat_a_quick_match_and_a_challenge(site, ada, ben):
    terms = {"name": "Cup", "games": [GAME]}
    cup = f"/api/tournaments/{await ada.post('/api/tournaments', terms)}"
    for person in (ada, ben):
        await person.request("POST", f"{cup}/join")
    await ada.request("POST", f"{cup}/start")
    heat = await eventually(partial(heat_of, ada, cup))
    for race_id in (heat, await site.pair(ada, ben), await ada.challenge(ben.id, GAME)):
        async with seated(race_id, ada, ben) as (sender, hearer):
            await sender.send("react", reaction="good_luck")
            assert await next_reaction(hearer) == (ada.id, "good_luck")


async def test_one_who_joins_an_arenas_heat_is_heard_at_once(serve, clock):
    clock.freeze("2030-06-15T12:00:00")  # So that the heat does not start without them.
    here, elsewhere = [await serve(arena=(GAME,)) for _ in range(2)]
    [ada], [ben] = await here.people("Ada"), await elsewhere.people("Ben")
    async with ada.wire(await insist(lambda: ada.post("/api/arena"))) as hearer:
        await hearer.race()
        async with ben.wire(await ben.post("/api/arena")) as sender:
            await sender.race()
            await sender.send("react", reaction="hello")
            assert await next_reaction(hearer) == (ben.id, "hello")


async def heat_of(person, tournament):
    return (await person.get(tournament))["you"]["race"]


@pytest.mark.parametrize("fields", [{"reaction": "loser"}, {"reaction": 1}, {}])
async def test_anything_else_is_a_bad_message(ada, ben, fields):
    async with seated(await ada.create_race(GAME, seats=2), ada, ben) as (sender, hearer):
        await sender.send("react", **fields)
        refusal = await sender.next("error")
        assert refusal["code"] == "bad_message" and "reaction" in refusal["message"]
        await sender.send("react", reaction="hello")
        assert await next_reaction(hearer) == (ada.id, "hello")


async def test_a_block_applies_at_once_both_ways_and_without_a_word(serve, ada, ben, cy):
    race_id, elsewhere = await ada.create_race(GAME, deal=DEAL, seats=3), (await serve()).url
    async with seated(race_id, ada, ben.via(elsewhere), cy) as (blocker, blocked, witness):
        await ada.block(ben.id)
        for wire, person in ((blocker, ada), (blocked, ben)):
            await wire.send("react", reaction="hello")
            assert await next_reaction(witness) == (person.id, "hello")
        await ada.unblock(ben.id)
        await blocker.send("react", reaction="thanks")
        await blocked.send("react", reaction="thanks")
        assert await next_reaction(blocker) == (ben.id, "thanks")
        assert await next_reaction(blocked) == (ada.id, "thanks")
        assert "error" not in [message["type"] for message in blocked.heard]


async def test_spectators_neither_hear_nor_send(ada, ben, cy):
    race_id = await ada.create_race(GAME, seats=2)
    async with seated(race_id, ada, ben) as (sender, hearer), cy.wire(race_id, "watch") as watcher:
        await watcher.race()
        await watcher.send("react", reaction="hello")
        assert (await watcher.next("error"))["code"] == "forbidden"
        await sender.send("react", reaction="thanks")
        assert await next_reaction(hearer) == (ada.id, "thanks")
        assert await reactions_so_far(watcher) == []


async def test_a_player_banned_after_the_race_is_not_heard(site, ada, ben):
    race_id = await ada.create_race(GAME, deal=DEAL, seats=2)
    await site.win(race_id, ada, ben)
    async with seated(race_id, ada, ben) as (hearer, sender):
        await site.features.players.accounts.ban(ben.id)
        await sender.send("react", reaction="hello")
        assert (await sender.next("error"))["code"] == "forbidden"
        assert await reactions_so_far(hearer) == []


async def test_the_limit_is_the_players_and_costs_them_no_move(strict_site):
    ada, ben = await strict_site.people("Ada", "Ben")
    race_id = await ada.create_race(GAME, deal=DEAL, seats=2)
    async with seated(race_id, ada, ben) as (sender, hearer):
        await hearer.send("ready")
        await sender.start()
        for _ in range(REACTIONS.burst):
            await sender.send("react", reaction="hello")
            await next_reaction(hearer)
        async with ada.wire(race_id) as again:
            await again.send("react", reaction="hello")
            await again.move(1, winning_line()[0])
            assert (await again.next("error"))["code"] == "rate_limited"
            await again.next("board", seq=1)
        assert len(await reactions_so_far(hearer)) == REACTIONS.burst


async def test_nothing_is_stored(site, redis, ada, ben):
    def stored():
        return {key: redis.dump(key) for id_ in (race_id, ada.id) for key in redis.keys(f"*{id_}*")}

    race_id = await ada.create_race(GAME, deal=DEAL, seats=2)
    async with seated(race_id, ada, ben) as (sender, hearer):
        before = stored()
        await sender.send("react", reaction="hello")
        await next_reaction(hearer)
        assert stored() == before != {}
