"""The longest column that each family allows, on the smallest and largest screens."""

import json
import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

RANKS = "A23456789TJQK"
SCREENS = [(360, 640, False), (780, 360, False), (3840, 2160, False), (360, 640, True)]
SCREENS += [(360, 720, True)]  # Here Canfield is dealt with large cards, which then shrink.


def board(columns, base):
    piles = {"reserve_count": 0, "reserve_top": None, "stock_count": 0, "waste_count": 0}
    flags = {"waste": [], "can_undo": False, "can_finish": False}
    return {"columns": columns, "foundations": [None] * 4, "base": base, **piles, **flags}


def canister_tower():
    """Seven dealt cards, the last a King, and a run on it down to a Two."""
    tower = [f"{rank}H" for rank in "357924"] + [f"{rank}S" for rank in reversed(RANKS[1:])]
    rest = [r + s for s in "CDHS" for r in RANKS if r + s not in [*tower, "AS"]]
    return board([tower, ["AS"], *(rest[n::6] for n in range(6))], "A"), "AS-1"


def canfield_tower():
    """Building goes round, so one column can take every card but the one that was dealt home."""
    suits = ["SH", "HS", "CD", "DC"]
    laps = [rank + suits[lap][n % 2] for lap in range(4) for n, rank in enumerate(RANKS[::-1])]
    return board([laps[:50], [laps[50]], [], []], "A") | {
        "foundations": [None, "AD", None, None]
    }, f"{laps[50]}-1"


def klondike_tower():
    """Six cards face down under a run from a King to a Two."""
    run = [rank + "SH"[n % 2] for n, rank in enumerate(reversed(RANKS))]
    piles = {"face_down": [6, 0, 0, 0, 0, 0, 0], "stock_count": 33}
    return board([run[:-1], run[-1:], [], [], [], [], []], "A") | piles, f"{run[-1]}-1"


def freecell_tower():
    """Seven dealt cards, the last a King, and a run on it down to a Two."""
    run = [rank + "SH"[n % 2] for n, rank in enumerate(reversed(RANKS))]
    tower = [f"{rank}D" for rank in "357924"] + run[:-1]
    rest = [r + s for s in "CDHS" for r in RANKS if r + s not in [*tower, run[-1]]]
    columns = [tower, run[-1:], *(rest[n::6] for n in range(6))]
    return board(columns, "A") | {"cells": [None] * 4}, f"{run[-1]}-1"


TOWERS = {
    "canister": canister_tower,
    "canfield-1": canfield_tower,
    "klondike-1": klondike_tower,
    "freecell": freecell_tower,
}


@pytest.mark.parametrize(("width", "height", "large"), SCREENS)
@pytest.mark.parametrize("game", TOWERS)
def test_the_longest_column_stays_readable_and_droppable(visit, game, width, height, large):
    """No known deal is played this way, so the board is put into the page's socket."""
    position, move = TOWERS[game]()
    player = visit(PHONE | {"viewport": {"width": width, "height": height}})
    player.table.prefer(largePrint=large)
    sent = []

    def deal_the_tower(socket):
        server = socket.connect_to_server()

        def from_server(text):
            message = json.loads(text)
            if "board" in message:
                message["board"] = position
            elif "race" in message:
                message["race"]["deal"] = None  # Its cards are not these.
            socket.send(json.dumps(message))

        def from_page(text):
            message = json.loads(text)
            sent.append(message["move"]) if "move" in message else server.send(text)

        server.on_message(from_server)
        socket.on_message(from_page)

    player.page.route_web_socket(re.compile("/ws/"), deal_the_tower)
    table = player.practise(game, 1)
    table.by_touch([move])
    assert player.until(lambda: sent)[0] == move

    cards = [
        player.page.locator(f'[data-card="{code}"]') for code in [*position["columns"][0], move[:2]]
    ]
    player.until(lambda: not player.page.evaluate("document.getAnimations().length"))
    for card, next_card in pairwise(cards):
        rank = card.locator(".rank").bounding_box()
        assert rank["height"] >= (16 if large else 9)
        assert rank["y"] + rank["height"] <= next_card.bounding_box()["y"] + 1
    player.page.locator(".board-frame").evaluate("frame => frame.scrollTo(0, frame.scrollHeight)")
    expect(cards[-1]).to_be_in_viewport(ratio=0.99)
