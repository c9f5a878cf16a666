"""A knockout player whose win is held plays on, and either ruling then comes out right."""

import pytest

from tests.server.tournaments.helpers import Cup


@pytest.fixture
async def four(strict_site):
    return await strict_site.people(*"ABCD")


@pytest.fixture
async def cup(strict_site, four):
    """After a first round in which A's win was held, and D made no move."""
    a, b, c, _ = four
    cup = await Cup.of(strict_site, *four, format="knockout")
    [heat] = (await cup.round({a: 52, b: 6, c: 3}))["heats"]
    cup.rule = lambda counts: strict_site.features.rulings.rule_on(heat, counts=counts)
    assert (await cup.get(a))["you"]["reviewed_race"] == heat
    return cup


async def still_in(cup):
    return "".join(name for name, out in (await cup.column("out")).items() if not out)


async def test_a_ruling_before_the_next_deal_corrects_the_cut(cup):
    assert await still_in(cup) == "BCA"
    for counts, expected in ((True, "AB"), (False, "BC"), (False, "BC"), (True, "AB")):
        await cup.rule(counts)
        assert await still_in(cup) == expected


async def test_a_ruling_during_the_next_round_takes_nobody_else_out(cup, four):
    a, b, c, _ = four
    await cup.do("start")
    for counts, expected in ((True, "ABC"), (False, "BC")):
        await cup.rule(counts)
        assert await still_in(cup) == expected
    for person, home in {a: 9, c: 6, b: 3}.items():
        await cup.play(person, home, after_s=1)
    await cup.do("end-round")
    assert (await cup.champions(), (await cup.column("rounds"))["A"]) == (["C"], [0, 0])


async def test_the_title_follows_a_ruling_after_the_end(cup, four):
    a, b, c, _ = four
    final = await cup.round({a: 9, c: 6, b: 3})
    assert (final["ending"], await cup.champions(), await still_in(cup)) == (
        "finished",
        ["C"],
        "CA",
    )
    for counts, champion in ((True, "A"), (False, "C"), (True, "A")):
        await cup.rule(counts)
        assert (await cup.champions(), await still_in(cup)) == ([champion], champion)


async def test_a_player_on_standby_can_be_knocked_out(cup, four):
    a, b, c, _ = four
    await cup.round({c: 9, a: 6, b: 3})
    await cup.rule(True)
    assert (await cup.champions(), await still_in(cup)) == (["C"], "C")
