"""What an inbox keeps when it is flooded."""

from saratoga._inbox.rules import MAX_FROM_A_SENDER, MAX_OF_A_KIND, Inbox, Notice


def flood(inbox, kind, senders):
    for sender in senders:
        name = f"{kind} {max((notice.at for notice in inbox.notices), default=0)}"
        inbox.add(Notice(name, kind, 1, player=sender, race=name))


def senders_of(inbox, kind):
    return [notice.player for notice in inbox.notices if notice.kind == kind]


def test_one_sender_pushes_out_nobody_else():
    inbox, friends = Inbox(), [f"friend {n}" for n in range(MAX_OF_A_KIND - 1)]
    flood(inbox, "challenge", [*friends, *["pest"] * 200])
    assert senders_of(inbox, "challenge") == ["pest", *reversed(friends)]
    flood(inbox, "challenge_result", ["pest"] * 200)
    assert senders_of(inbox, "challenge_result") == ["pest"] * MAX_FROM_A_SENDER


def test_one_kind_pushes_out_no_other():
    inbox = Inbox()
    flood(inbox, "struck", [None] * 7)
    flood(inbox, "challenge", map(str, range(500)))
    assert len(senders_of(inbox, "struck")) == 7
    assert senders_of(inbox, "challenge") == [str(499 - n) for n in range(MAX_OF_A_KIND)]
    assert len(inbox.gone) == 50


def test_what_has_expired_takes_no_room():
    inbox = Inbox()
    inbox.add(Notice("old", "challenge", 1, player="ben", race="first", until=5))
    inbox.add(Notice("new", "challenge", 5, player="cy", race="second"))
    assert [notice.id for notice in inbox.notices] == ["new"]
