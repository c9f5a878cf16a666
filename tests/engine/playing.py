"""Games in progress, for the properties to examine."""

import random
from functools import cache

from hypothesis import strategies as st

from saratoga_engine import GAMES, MAX_DEAL, Game, goal_of, hides_cards, shipped_deals, solve
from saratoga_engine._families.canfield import hint as canfield
from saratoga_engine._families.catalog import variant_named
from saratoga_engine._families.common import open_games
from saratoga_engine._families.klondike import hint as klondike
from saratoga_engine._families.spider import hint as spider

CANFIELDS = ["canfield-3", "canfield-1"]
KLONDIKES = ["klondike-1", "klondike-3"]
SPIDERS = ["spider-1", "spider-2"]
HIDING = [name for name in GAMES if hides_cards(name)]
WITH_FOUNDATIONS = [name for name in GAMES if goal_of(name) == 52]
CARDS = sorted(rank + suit for rank in "A23456789TJQK" for suit in "CDHS")


@cache
def a_win(name, index=0):
    """A shipped deal's number and the solver's line."""
    deal = shipped_deals(name)[index]
    return deal, tuple(solve(name, deal).moves)


def wander(game, rng, steps):
    """Play random legal moves, undo included, yielding after each."""
    for _ in range(steps):
        moves = game.legal_moves()
        if game.view()["can_undo"] and (not moves or rng.random() < 0.15):
            moves = ["U"]
        if not moves:
            return
        game.play(rng.choice(moves))
        yield game.moves[-1]


def played_carelessly(name, deal):
    """A game with no undo and no thought: a card goes home if it can, or else any card moves.

    The stock is turned when nothing new can be done, until that too leads nowhere new.
    """
    rng = random.Random(deal)
    game = Game(name, deal)
    visited = set()

    def leads_somewhere_new(move):
        game.play(move)
        (columns, foundations), board = piles(game), game.view()
        position = repr((sorted(columns), foundations, board["waste_count"], board.get("redeals")))
        if position in visited:
            game.play("U")
            return False
        visited.add(position)
        return True

    while not game.won and len(game.seen().path) < 300:
        tops = game.view()["foundations"]
        moves = [move for move in game.legal_moves() if move[:2] not in tops]
        moves = [move for move in moves if not only_slides(game, move)]
        rng.shuffle(moves)
        moves.sort(key=lambda move: (move == "S", not move.endswith("-F")))
        if not any(map(leads_somewhere_new, moves)):
            break
    return Game(name, deal, game.seen().path)


def only_slides(game, move):
    """In Spider, moving a card that lies on the next rank already. That can go on for ever."""
    if "@" not in move:
        return False
    column = game.view()["columns"][int(move[3:].partition("-")[0]) - 1]
    place = len(column) - 1 - column[::-1].index(move[:2])
    return place > 0 and column[place - 1][0] + move[0] in "KQJT98765432A"


def percent_errors(name, deal):
    """After each card move of the solver's win, `percent` less the share of them made, unsigned."""
    line = solve(name, deal).moves
    total = len(line) - line.count("S")
    game = Game(name, deal)
    errors = []
    for move in line:
        game.play(move)
        if move != "S":
            errors.append(abs(game.percent - 100 * (len(errors) + 1) / total))
    return errors


@st.composite
def games(draw, names=GAMES):
    """Random play seldom gets far, so half of these start part-way along a winning line."""
    name = draw(st.sampled_from(names))
    rng = draw(st.randoms(use_true_random=True))
    if draw(st.booleans()):
        deal, line = a_win(name, rng.randrange(6))
        game = Game(name, deal, line[: rng.randrange(len(line))])
    else:
        game = Game(name, draw(st.integers(1, MAX_DEAL)))
    list(wander(game, rng, rng.choice([0, 3, 10, 60])))
    return game


def piles(game):
    """The whole position, hidden cards included."""
    table = game._table
    rows = [pile for row in ("columns", "face_down", "cells") for pile in getattr(table, row, [])]
    if "slots" in (board := game.view()):
        rows += [[game._dealt[slot]] if card else [] for slot, card in enumerate(board["slots"])]
    loose = [table.reserve, table.waste, table.stock]
    return [list(pile) for pile in (*rows, *loose)], board["foundations"]


def face_down(game):
    """The places in the deal of the cards that are face down now."""
    table, board, dealt = game._table, game.view(), game._dealt
    if game.name in SPIDERS:
        under = {place for place in range(54) if place // 10 < board["face_down"][place % 10]}
        return under.union(range(104 - board["stock_count"], 104))
    in_columns = [card for pile in getattr(table, "face_down", []) for card in pile]
    cards = {*in_columns, *table.reserve[:-1], *table.stock} - {board.get("stock_top")}
    in_slots = [slot for slot, card in enumerate(board.get("slots", [])) if card == "?"]
    return {*map(dealt.index, cards), *in_slots}


def never_face_up(played):
    """The places of the cards that a game has not shown, worked out without asking `Game.seen`."""
    game = Game(played.name, played.deal)
    hidden = face_down(game)
    for move in played.moves:
        game.play(move)
        hidden &= face_down(game)
    return sorted(hidden)


def with_unseen_cards_shuffled(game, rng):
    """The same moves on a deal that its player could not tell from this one."""
    cards, places = list(game._dealt), never_face_up(game)
    unseen = rng.sample([cards[place] for place in places], len(places))
    for place, card in zip(places, unseen, strict=True):
        cards[place] = card
    twin = Game(game.name, game.deal)
    twin._dealt, twin._table = cards, variant_named(game.name).lay_out(cards)
    for move in game.moves:
        twin.play(move)
    return twin


def state(game):
    return piles(game), game.view(), game.seen(), list(game.moves)


def forget_plans():
    """Leave the hint as it is in a process that has just started."""
    canfield._plan_from.cache_clear()
    klondike._plan_from.cache_clear()
    spider._plan_from.cache_clear()
    open_games.wins_from_the_deal.cache_clear()
