"""The short form of the chaos run."""

import pytest

from tests.system.chaos import Chaos


@pytest.mark.parametrize("cluster", [False, True], ids=["one Redis", "cluster"])
async def test_fifty_races_through_every_fault(stack, cluster):
    chaos = Chaos(stack, seed=1, cluster=cluster)
    tally = await chaos.run(races=50, rounds=1)
    assert tally["races"] >= 50 and tally["daily wins"] and tally["ratings"]
    assert tally["tournaments"] > tally["club evenings"] > 0 and tally["deleted clubs"]
    assert len(chaos.inflicted) == (10 if cluster else 11)
