"""Who is in a club, and who runs it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saratoga._clubs.rules.club import (
    Club,
    Member,
    admit,
    appoint,
    ensure_organiser,
    remove,
    size_of,
)
from saratoga._platform.errors import Forbidden, NotFound, RaceFull
from tests.support.properties import seeded

names = st.sampled_from("abcde")


@st.composite
def rosters(draw):
    ids = draw(st.lists(names, unique=True, min_size=1))
    numbers = draw(st.permutations(range(1, len(ids) + 1)))
    return {
        id_: Member(number, 0, organiser=draw(st.booleans()), banned=draw(st.booleans()))
        for id_, number in zip(ids, numbers, strict=True)
    }


def club_of(roster):
    return Club("club", "Club", "canister", "UTC", "invite", 0, joins=len(roster))


def organisers(roster):
    return {id_ for id_, member in roster.items() if member.organiser and not member.banned}


@seeded(80)
@given(rosters())
def test_without_an_organiser_the_longest_standing_member_takes_over(roster):
    before = organisers(roster)
    by_arrival = sorted(roster, key=lambda id_: roster[id_].number)
    eligible = [id_ for id_ in by_arrival if not roster[id_].banned]
    ensure_organiser(roster)
    assert organisers(roster) == (before or set(eligible[:1]))


@seeded(80)
@given(rosters(), names, st.booleans())
def test_only_members_are_appointed_and_the_last_organiser_cannot_step_down(roster, id_, organiser):
    wanted = organisers(roster) | {id_} if organiser else organisers(roster) - {id_}
    if id_ not in roster or roster[id_].banned:
        with pytest.raises(NotFound):
            appoint(roster, id_, organiser=organiser)
    elif not wanted:
        with pytest.raises(Forbidden):
            appoint(roster, id_, organiser=organiser)
    else:
        appoint(roster, id_, organiser=organiser)
        assert organisers(roster) == wanted


@seeded(100)
@given(rosters(), names, names)
def test_anyone_may_leave_but_only_an_organiser_removes_and_that_replaces_the_invite(
    roster, asker, id_
):
    club, before = club_of(roster), set(roster)
    if asker != id_ and not (asker in roster and roster[asker].organiser):
        with pytest.raises(Forbidden):
            remove(club, roster, asker, id_)
        assert set(roster) == before
        return
    remove(club, roster, asker, id_)
    assert set(roster) == before - {id_}
    if asker != id_ and id_ in before:
        with pytest.raises(Forbidden):
            admit(club, roster, "the same person as a new player", "invite", 0)
    else:
        assert club.invite == "invite"


@seeded(50)
@given(st.lists(st.tuples(names, st.booleans())))
def test_standing_counts_from_the_latest_join_and_joining_twice_changes_nothing(story):
    club, roster, by_arrival = club_of({}), {}, []
    for id_, joins in story:
        if joins:
            admit(club, roster, id_, club.invite, 0)
            by_arrival += [] if id_ in by_arrival else [id_]
        else:
            remove(club, roster, id_, id_)
            by_arrival = [other for other in by_arrival if other != id_]
    assert sorted(sorted(roster), key=lambda id_: roster[id_].number) == by_arrival
    assert not organisers(roster)


@seeded(40)
@given(st.text("einvt \ud800", max_size=5) | st.just("invite2"))
def test_nobody_joins_without_the_invite(typed):
    roster = {}
    with pytest.raises(Forbidden):
        admit(club_of(roster), roster, "ada", typed, 0)
    assert not roster


def test_a_club_takes_a_thousand_members_and_the_banned_do_not_count():
    roster = {str(number): Member(number, 0, banned=number < 3) for number in range(1002)}
    club = club_of(roster)
    club.size = size_of(roster)
    admit(club, roster, "ada", "invite", 0)
    club.size = size_of(roster)
    with pytest.raises(RaceFull):
        admit(club, roster, "ben", "invite", 0)
    assert "ada" in roster and "ben" not in roster
