"""Spectators of a ranked race, on real sockets, see no card before every racer has."""

import pytest

from saratoga._tournaments.rules import standings
from saratoga_engine import Game
from tests.server.races.test_withholding_rules import cards_in, expected_board, seen_by_all
from tests.server.tournaments.helpers import Cup
from tests.support.peek import secret_deal
from tests.support.people import GAME, refused


def games_of(site, race_id, game, *lines):
    return [Game(game, secret_deal(site.settings.redis_url, race_id), line) for line in lines]


def shows(wire, person, game, racers):
    """Waits for the person's board, with only the cards that the `racers` have all seen."""
    board = expected_board(game, seen_by_all(racers))
    return wire.next("board", player=person.id, seq=len(game.moves), board=board)


@pytest.mark.parametrize("game", ["klondike-3", "canfield-1"])
async def test_a_match_shows_cards_as_the_opponent_sees_them_or_stops(serve, game):
    site, other = await serve(spectator_delay=0), await serve(spectator_delay=0)
    ada, ben = await site.people("Ada", "Ben")
    race_id = await site.pair(ada, ben, game)
    line = site.line_for(race_id, game)
    leader, idle, slow = games_of(site, race_id, game, line[:40], [], line[:15])
    async with (
        site.racing(race_id, ada, ben) as (first, second),
        ben.via(other.url).wire(race_id, "watch") as early,
    ):
        await early.race()
        await first.play(*leader.moves)
        assert "*" in str((await shows(early, ada, leader, [idle]))["board"])
        async with ben.wire(race_id, "watch", binary=True) as late:
            await shows(late, ada, leader, [idle])
            assert cards_in([early.heard, late.heard]) <= seen_by_all([idle])
            # The leader makes no further move, and undo takes no card back.
            await second.play(*slow.moves, *["U"] * 15)
            await shows(late, ada, leader, [slow])
            # The two boards can come in either order.
            if (ben.id, 30) not in [(each.get("player"), each.get("seq")) for each in late.heard]:
                await late.next("board", player=ben.id, seq=30)
            assert cards_in(late.heard) <= seen_by_all([slow])
        async with ben.wire(race_id, "watch") as latest:
            await shows(latest, ada, leader, [slow])
        await second.send("resign")
        await early.next("board", player=ada.id, board=first.board)


async def test_the_default_delay_does_not_show_a_racer_who_is_further_behind(strict_site, clock):
    ada, ben = await strict_site.people("Ada", "Ben")
    race_id = await strict_site.pair(ada, ben)
    async with strict_site.racing(race_id, ada, ben) as (first, _):
        await first.play("S", "S")
        clock.skip(90)
        async with ben.wire(race_id, "watch") as wire:
            assert (await wire.next("board", seq=2))["board"]["waste"] == ["*", "*"]


async def test_a_spectator_who_comes_after_the_last_has_left_misses_nothing(serve):
    site = await serve(spectator_delay=0)
    ada, ben = await site.people("Ada", "Ben")
    race_id = await site.pair(ada, ben)
    async with site.racing(race_id, ada, ben) as (first, second):
        async with ben.wire(race_id, "watch") as wire:
            await wire.next("board")
        await first.play("S", "S")
        await second.play("S")
        async with ben.wire(race_id, "watch") as wire:
            board = (await wire.next("board", player=ada.id, seq=2))["board"]
            assert board["waste"] == [*second.board["waste"], "*"]


async def test_a_round_withholds_what_a_racer_in_another_heat_has_not_seen(serve, monkeypatch):
    monkeypatch.setattr(standings, "MAX_SEATS", 2)
    monkeypatch.setattr("saratoga._races.sockets.common_cards._READ_EVERY_S", 0.02)
    site, other = await serve(), await serve()
    people = await site.people("Ada", "Ben", "Cy", "Di")
    cup = await Cup.of(site, *people, spectator_delay_s=0, grace_s=None)
    await cup.do("start")
    heats = (await cup.until(round=1))["heats"]
    places = {person: heats.index(await cup.heat_of(person)) for person in people}
    ada, ben, cy, di = sorted(people, key=places.get)
    line = site.line_for(heats[0])
    winner, idle, slow = games_of(site, heats[0], GAME, line, [], ["S"] * 3)
    async with ada.wire(heats[0], "watch") as wire:
        async with cup.seat(ben) as seat:
            await seat.play("S", "S", "S", "S")
            await seat.send("resign")
        await cup.play(ada)
        await shows(wire, ada, winner, [idle])
        await wire.race(lambda race: race["state"] == "over")
        for path in ("replay", f"replay/{ada.id}", "solution", f"review/{ben.id}"):
            assert (await refused(ada.get(f"/api/races/{heats[0]}/{path}"))).code == "forbidden"
        async with cup.seat(cy.via(other.url)) as seat:
            await seat.play(*line)
        # Di has not even connected.
        assert cards_in(await wire.everything_so_far()) <= seen_by_all([idle])
        async with cup.seat(di.via(other.url)) as seat:
            await seat.play(*slow.moves)
            await shows(wire, ben, *games_of(site, heats[0], GAME, ["S"] * 4), [slow])
            assert cards_in(wire.heard) <= seen_by_all([slow])
            await seat.send("resign")
        await wire.next("board", player=ada.id, board=winner.view())


async def test_two_watched_heats_on_one_process_reveal_each_others_cards(site, monkeypatch):
    monkeypatch.setattr(standings, "MAX_SEATS", 1)
    monkeypatch.setattr("saratoga._races.sockets.common_cards._READ_EVERY_S", 3600)
    ada, ben = await site.people("Ada", "Ben")
    cup = await Cup.of(site, ada, ben, spectator_delay_s=0)
    await cup.do("start")
    await cup.until(round=1)
    async with (
        cup.seat(ada) as first,
        cup.seat(ben) as second,
        ada.wire(first.race["id"], "watch") as wire,
        ada.wire(second.race["id"], "watch") as other,
    ):
        await other.next("board")
        await first.play("S")
        assert (await wire.next("board", seq=1))["board"]["waste"] == ["*"]
        await second.play("S")
        await wire.next("board", board=first.board)
