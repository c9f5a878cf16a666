"""Klondike's hint looks past the next unseen card, and sees the stock before it disturbs it."""

import random

import pytest

from saratoga_engine import Game, hint
from saratoga_engine._core.cards import DECK
from saratoga_engine._core.deals import shuffled
from saratoga_engine._families.common.weights import shipped_weights
from saratoga_engine._families.klondike.card_sets import BLANKS, higher_in_suit, set_of
from saratoga_engine._families.klondike.prospects import Prospects, Weights
from saratoga_engine._families.klondike.search import KlondikeSpace
from saratoga_engine._families.klondike.stage import StageSpace, ways_to_end
from saratoga_engine._families.klondike.table import KlondikeTable


def ranked_ways(table, worth=None):
    start = KlondikeSpace(table).position_of(table)
    weights = Weights(**shipped_weights(f"klondike-{table.draw}"))
    worth = worth or Prospects(table, start.face_down, weights).worth
    return ways_to_end(StageSpace(table, start.face_down, first_pass=False), start, worth, 200, 200)


def blanks(position):
    return (position.anchors >> BLANKS).bit_count()


@pytest.mark.parametrize("draw", [1, 3])
@pytest.mark.parametrize("deal", [1, 2, 3])
def test_the_ways_and_their_worth_do_not_depend_on_where_the_unseen_cards_lie(draw, deal):
    table, twin = KlondikeTable(draw, shuffled(deal)), KlondikeTable(draw, shuffled(deal))
    unseen = [card for pile in twin.face_down for card in pile]
    random.Random(deal).shuffle(unseen)
    twin.face_down = [[unseen.pop() for _ in pile] for pile in twin.face_down]
    ways, twins = ([(way.end.line(), way.worth) for way in ranked_ways(t)] for t in (table, twin))
    assert len(ways) > 1
    assert ways == twins


def test_a_way_ends_at_the_first_unseen_card_and_is_judged_by_what_can_follow():
    ways = ranked_ways(KlondikeTable(3, shuffled(1)), worth=blanks)
    for way in ways:
        *before, last = [blanks(node.position) for node in way.end.lineage()]
        assert (set(before), last) == ({0}, 1)
    assert ways[0].worth == blanks(ways[0].outlook) == max(way.worth for way in ways) > 1


@pytest.mark.parametrize(("name", "taken"), [("klondike-1", set("A2")), ("klondike-3", set())])
def test_it_takes_only_safe_cards_from_the_waste_until_it_has_seen_the_whole_stock(name, taken):
    ranks = set()
    for deal in range(1, 4):
        game, stock = Game(name, deal), shuffled(deal)[28:]
        while game.seen().cards[-1] is None:
            game.play(hint(game.seen()).move)
        ranks |= {move[0] for move in game.moves if move[:2] in stock}
    assert ranks == taken


@pytest.mark.slow
def test_a_card_that_it_brings_back_is_built_on():
    uses = []
    for deal in 9_000_007, 9_000_008:
        game, waiting = Game("klondike-3", deal), set()
        while (advice := hint(game.seen())).move:
            assert advice.move not in {f"{card}-F" for card in waiting}
            game.play(advice.move)
            if advice.reason == "Brings a card back to build on":
                waiting.add(advice.move[:2])
            covered = {card for column in game.view()["columns"] for card in column[:-1]}
            uses += waiting & covered
            waiting -= covered
    assert uses


def test_higher_in_suit():
    for rank, suit in DECK:
        ranks = "A23456789TJQK".partition(rank)[2]
        assert higher_in_suit(set_of([rank + suit])) == set_of(each + suit for each in ranks)
