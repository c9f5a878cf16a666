"""The short form of the chaos run."""

from tests.system.chaos import Chaos


async def test_fifty_races_through_every_fault(stack):
    chaos = Chaos(stack, seed=1)
    tally = await chaos.run(races=50, rounds=1)
    assert tally["races"] >= 50 and tally["daily wins"] and tally["ratings"]
    assert len(chaos.faults) == 9
