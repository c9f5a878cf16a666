"""What the commands make of ids, links and tags as people paste them."""

import pytest

from saratoga._cli.bot import _invite
from saratoga._moderation.pasted import pasted_id, pasted_player, pasted_tag

FIRST, SECOND = "bcdfghjkmnpqrs", "tvwxzbcdfghjkm"


@pytest.mark.parametrize(
    "text",
    [
        f" {FIRST.upper()}\n",
        f'"{FIRST}",',
        f"<HTTPS://CARDS.EXAMPLE/R/{FIRST.upper()}>.",
        f"cards.example/c/{FIRST}/daily?invite={SECOND}",
        f"https://cards.example/c/{FIRST}#{SECOND}",
    ],
)
def test_an_id_is_found(text):
    assert pasted_id(text) == pasted_player(text) == FIRST


def test_a_bot_takes_an_invite_in_capitals_from_a_sentence():
    assert _invite(f"(HTTP://CARDS.EXAMPLE/R/{FIRST.upper()}).") == ("http://cards.example", FIRST)


def test_a_ghosts_link_names_a_race_and_a_player():
    link = f"https://cards.example/ghost/{FIRST}/{SECOND}"
    assert (pasted_id(link), pasted_player(link)) == (FIRST, SECOND)


def test_part_of_a_longer_word_is_no_id():
    assert pasted_id(FIRST + "b") == FIRST + "b"


@pytest.mark.parametrize("text", ["7k2p", " #7K2P", "Ada #1 #7k2p "])
def test_a_tag_is_found(text):
    assert pasted_tag(text) == "7K2P"
