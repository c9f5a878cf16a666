"""A held player is told, can ask for a review, and sees the ruling."""

import pytest

from tests.browser.held_tour import LEGS
from tests.browser.rig import clocked_site
from tests.browser.visitor import PHONE
from tests.browser.wording import Wording


@pytest.fixture
def timed_site():
    with clocked_site("2030-06-15T12:00:00") as running:
        yield running


@pytest.mark.parametrize("leg", LEGS)
def test_the_pages_follow_a_hold_and_its_ruling(timed_site, timed_visit, leg):
    player = timed_site.new_player("Witty Otter")
    visitor = timed_visit(PHONE, player=player)
    wording = Wording(timed_site, visitor, [player["name"]])
    for stop in leg(timed_site, visitor, player):
        assert wording.left_out() | wording.misfits() == set(), stop
