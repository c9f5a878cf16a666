"""Withheld cards, against the engine's own account of what each racer has been shown."""

import asyncio
import json
import re
from collections import Counter
from itertools import chain
from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from saratoga._platform.tasks import Tasks
from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Entry, Seat
from saratoga._races.sockets.common_cards import CommonCards, CommonCardsByDeal
from saratoga._races.sockets.spectators import Spectators
from saratoga_engine import GAMES, Game, hides_cards, shipped_deals
from tests.support.people import winning_line
from tests.support.properties import seeded

HIDING = [game for game in GAMES if hides_cards(game) and not game.startswith("spider")]
RANKS = "A23456789TJQK"


def cards_in(value):
    return set(re.findall(r'"([A2-9TJQK][CDHS])"', json.dumps(value)))


def seen_by_all(games):
    """By the places in the deal that the engine has uncovered, not by looking at boards."""
    deck = {rank + suit for rank in RANKS for suit in "CDHS"}
    return deck.intersection(*(game.seen().cards for game in games))


def expected_board(game, common):
    board, home = game.view(), set()
    for top in filter(None, board["foundations"]):
        place = RANKS.index(top[0])
        home.add(top)
        while RANKS[place] != board["base"]:
            place = (place - 1) % 13
            home.add(RANKS[place] + top[1])
    text = json.dumps(board)
    for card in cards_in(board) - common:
        text = text.replace(f'"{card}"', '"*"')
    return json.loads(text) | ({} if home <= common else {"foundations": ["*"] * 4})


class Round:
    """Heats in memory, in place of Redis. The first is watched."""

    def __init__(self, game, sizes):
        deal, ids = shipped_deals(game)[0], tuple(f"heat{n}" for n in range(len(sizes)))
        self.line, self.reads = winning_line(game, deal), Counter()
        self.heats = {
            id_: Race(
                id_, game, deal, "heat", size, 0, [Seat(f"{id_}-{n}") for n in range(size)], 0
            )
            for id_, size in zip(ids, sizes, strict=True)
        }
        for heat in self.heats.values():
            heat.state, heat.starts_at, heat.sealed, heat.sealed_with = "running", 0, True, ids
        self.seats = [seat for heat in self.heats.values() for seat in heat.seats]
        self.games = {seat.id: Game(game, deal) for seat in self.seats}
        self.watched = self.heats[ids[0]]

    def play(self, seat, move):
        game = self.games[seat.id]
        game.play(move)
        seat.move_count += 1
        if game.won:
            seat.finish("won", 0)
        return Entry.after_move(game, 0)

    def common(self):
        return seen_by_all(self.games[seat.id] for seat in self.seats if seat.playing)

    def expected(self, seat):
        return expected_board(self.games[seat.id], self.common())

    def check_as_sent(self, seat_id, board):
        assert cards_in(board) <= self.common()

    async def find_all(self, race_ids):
        self.reads["heats"] += len(race_ids)
        return [self.heats[id_] for id_ in race_ids]

    async def log(self, race_id, player_id, start):
        self.reads["logs"] += 1
        return [Entry(0, move, 0, 0, 0) for move in self.games[player_id].moves[start:]]


class SpiderRound(Round):
    def expected(self, seat):
        game = self.games[seat.id]
        others = [self.games[each.id].seen().cards for each in self.seats if each.playing]
        secret = {place for cards in others for place, card in enumerate(cards) if card is None}
        (piles, home), board, dealt = spiders_cards(game), game.view(), game.seen().cards
        board["columns"] = [
            ["*" if place in secret else dealt[place] for place in pile[down:]]
            for pile, down in zip(piles, board["face_down"], strict=True)
        ]
        return board | ({"completed": ["*"] * (len(home) // 13)} if secret & {*home} else {})

    def check_as_sent(self, seat_id, board):
        allowed = self.expected(self.watched.seat_of(seat_id))
        sent, known = (chain(*each["columns"], each["completed"]) for each in (board, allowed))
        assert all(card in ("*", other) for card, other in zip(sent, known, strict=True))


def next_move(round_, seat, kind, choice):
    game = round_.games[seat.id]
    path = list(game.seen().path)
    if kind == "stray" and game.legal_moves():
        return game.legal_moves()[choice % len(game.legal_moves())]
    if path != round_.line[: len(path)] or (kind == "undo" and path):
        return "U"
    return round_.line[len(path)]


STEPS = st.lists(
    st.tuples(
        st.integers(0, 11),
        st.sampled_from(["on"] * 12 + ["stray"] * 4 + ["undo"] * 3 + ["resign"]),
        st.integers(1, 30),
    ),
    min_size=8,
    max_size=30,
)


@seeded(60)
@given(st.sampled_from(HIDING), st.lists(st.integers(1, 3), min_size=1, max_size=3), STEPS)
def test_spectators_get_exactly_the_cards_that_every_racer_has_seen(game, sizes, steps):
    asyncio.run(watch_round(Round(game, sizes), steps))


def spectators_of(round_, tasks, by_deal, overhear):
    """Of the watched heat, with no delay. What they would be sent goes to `overhear`."""
    room = SimpleNamespace(
        tasks=tasks,
        now=lambda: 1,
        known_race=lambda: round_.watched,
        read_log=lambda player_id, start: round_.log(round_.watched.id, player_id, start),
    )
    spectators = Spectators(room, 0, lambda: None, by_deal)
    spectators._fanout.post, spectators._fanout._start = overhear, lambda: None
    return spectators


async def watch_round(round_, steps):
    heat, tasks, boards = round_.watched, Tasks(), {}

    def overhear(message, replacing=None):
        if replacing and replacing[0] == "board":
            round_.check_as_sent(message.player, message.board)
            boards[message.player] = message.board

    by_deal = CommonCardsByDeal(round_, tasks)
    spectators = spectators_of(round_, tasks, by_deal, overhear)
    await spectators.read_logs(heat)
    spectators.admit("a spectator")
    for who, kind, count in steps:
        seat = round_.seats[who % len(round_.seats)]
        if kind == "resign" and seat.playing:
            seat.finish("resigned", 0)
        for _ in range(count):
            if seat.playing:
                entry = round_.play(seat, next_move(round_, seat, kind, count))
                if seat in heat.seats:
                    spectators.moved(seat.id, seat.move_count - 1, [entry])
        if seat in heat.seats and not seat.playing:
            spectators.race_changed()
        await by_deal.of(heat).read_other_heats()
        assert boards == {seat.id: round_.expected(seat) for seat in heat.seats}
    await tasks.cancel()


def spiders_cards(game):
    """Where each card of the table was dealt, by playing its moves with a deck of places."""
    dealt, stock = game.seen().cards, list(range(54, 104))
    piles, home, replay = (
        [list(range(n, 54, 10)) for n in range(10)],
        [],
        Game(game.name, game.deal),
    )
    for move in game.seen().path:
        if move == "S":
            for pile in piles:
                pile.append(stock.pop(0))
        else:
            source, target = (piles[int(n) - 1] for n in move[3:].split("-"))
            start = max(at for at, place in enumerate(source) if dealt[place] == move[:2])
            target += source[start:]
            del source[start:]
        replay.play(move)
        board = replay.view()
        for pile, down, up in zip(piles, board["face_down"], board["columns"], strict=True):
            while len(pile) > down + len(up):
                home.append(pile.pop())
    return piles, home


@seeded(10)
@given(st.lists(st.integers(1, 2), min_size=1, max_size=2), STEPS)
def test_in_spider_a_card_is_withheld_though_its_twin_has_been_seen(sizes, steps):
    asyncio.run(watch_round(SpiderRound("spider-1", sizes), [(0, "on", 90), *steps]))


async def test_a_round_of_a_thousand_is_read_only_as_its_slowest_racer_catches_up():
    round_ = Round("klondike-1", [32] * 32)
    slowest, tasks = round_.seats[-1], Tasks()
    for seat in round_.seats[:-1]:
        for _ in range(20):
            round_.play(seat, "S")
    common = CommonCards(round_.watched, round_, tasks)
    await common.read_other_heats()
    round_.reads.clear()
    for _ in range(10):
        round_.play(slowest, "S")
        await common.read_other_heats()
        assert common.cards == round_.common()
    assert round_.reads == {"heats": 10, "logs": 10 + 31}  # The others in that heat, once each.
