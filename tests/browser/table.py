"""Plays at the table on a page, with the input events that a person's hands would cause."""

import json
import math
import time
from functools import cached_property

from playwright.sync_api import expect

from saratoga_engine import Game

# Where an element is going rather than where it is, as a player who knows the table would aim.
_TOP_STRIP = """selector => {
    const found = [...document.querySelectorAll(selector)];
    const node = found.sort((a, b) => b.style.zIndex - a.style.zIndex)[0];
    if (!node) return null;
    const { a: scale, e: x, f: y } = new DOMMatrix(node.style.transform);
    const width = node.offsetWidth * scale;
    const board = node.parentElement.getBoundingClientRect();
    return [board.x + x + width / 2, board.y + y + width * 0.13];
}"""
_PILES = """board => {
    const piles = {};
    const cards = [...board.querySelectorAll(".card")];
    for (const card of cards.sort((a, b) => a.style.zIndex - b.style.zIndex)) {
        (piles[card.dataset.pile] ??= []).push(card.dataset.card ?? null);
    }
    return piles;
}"""


def board_drawn(locator):
    """What a board on the page shows, in the terms of `board_of`."""
    piles = locator.evaluate(_PILES)
    piles.pop("removed", None)
    columns = {pile: cards for pile, cards in piles.items() if pile.isdigit()}
    others = {pile: (len(cards), cards[-1]) for pile, cards in piles.items() if not pile.isdigit()}
    return columns | others


def board_of(name, deal, moves=()):
    """The engine's board: each column's cards, and each other pile's size and top card."""
    view = Game(name, deal, moves).view()
    ranks = "A23456789TJQK"
    piles = {
        "stock": (view["stock_count"], view.get("stock_top")),
        "waste": (view["waste_count"], view["waste"][-1] if view["waste"] else None),
        "reserve": (view["reserve_count"], view["reserve_top"]),
    }
    for top in filter(None, view["foundations"]):
        piles[top[1]] = ((ranks.index(top[0]) - ranks.index(view["base"])) % 13 + 1, top)
    for cell, card in zip("ABCD", view.get("cells", []), strict=False):
        piles[f"cell{cell}"] = (int(card is not None), card)
    for n, card in enumerate(view.get("slots", []), 1):
        piles[f"slot{n}"] = (int(card is not None), None if card == "?" else card)
    if runs := view.get("completed"):
        piles["completed"] = (13 * len(runs), f"K{runs[-1]}")
    backs = view.get("face_down", [0] * len(view["columns"]))
    columns = {
        str(n): [None] * backs[n - 1] + list(cards)
        for n, cards in enumerate(view["columns"], 1)
        if cards
    }
    return columns | {pile: top for pile, top in piles.items() if top[0]}


def stored(site, visitor):
    """A visitor's moves as Redis has them, once the page has none left to send."""
    visitor.table.wait_until_saved()
    return visitor.stored_moves(site)


def find_opening(name, pick):
    """The first deal on whose opening position `pick` finds something, and what it found."""
    return next((deal, found) for deal in range(1, 5000) if (found := pick(Game(name, deal))))


def resume(site, visitor, name, deal, moves):
    """Opens a practice game in which `moves` were made elsewhere. The visitor needs a player."""
    account = visitor.open("/").player
    race = site.new_race(account, name, deal=deal, seats=1)
    with site.seated(race, account) as seat:
        seat.play(moves)
    visitor.open(f"/r/{race}").table.wait_for_deal()
    return visitor.table


_PILE_KEYS = {"A": "q", "B": "w", "C": "e", "D": "r", "10": "0"}


def _parts(move):
    """A move's card, the column that it names, if any, and its target."""
    source, target = move.split("-")
    code, _, column = source.partition("@")
    return code, column, target


class Table:
    def __init__(self, visitor):
        self._visitor = visitor
        self._last_tap = (-100, -100)

    @property
    def page(self):
        return self._visitor.page

    def prefer(self, **settings):
        """Gives these settings to every page that is opened from now on."""
        stored = json.dumps(json.dumps(settings))
        self.page.add_init_script(f"localStorage.setItem('saratoga.settings', {stored})")

    def wait_for_deal(self):
        expect(self.page.locator(".play-area.active")).to_be_visible()

    def wait_until_saved(self):
        expect(self.page.locator(".play-area:not(.saving)")).to_be_visible()

    def board(self):
        return board_drawn(self.page.locator(".play-area .board"))

    def shows(self, name, deal, moves=()):
        wanted = board_of(name, deal, moves)
        try:
            self._visitor.until(lambda: self.board() == wanted)
        finally:
            assert self.board() == wanted

    def card(self, code, column=""):
        """A point on a card, once it has been turned up. Of several, the uppermost."""
        pile = f'[data-pile="{column}"]' if column else ""
        return self._point(f'.card[data-card="{code}"]{pile}')

    def _has(self, pile):
        return self.page.locator(f'.pile[data-pile="{pile}"]').count() > 0

    def _pressed_for(self, move):
        """The cards to press in turn, in a game whose cards are not carried."""
        if not self._has("slot1"):
            return []
        # Nobody plays on a card unseen.
        self.wait_until_saved()
        return [part for part in move.split("-") if len(part) == 2]

    def slot(self, pile):
        return self._point(f'.slot[data-slot="{pile}"]')

    def _point(self, selector):
        return self._visitor.until(lambda: self.page.evaluate(_TOP_STRIP, selector), selector)

    def destination(self, move):
        """A point on the pile, once its top card is known: nobody builds on one unseen."""
        code, _, target = _parts(move)
        pile = code[1] if target == "F" else target if target.isdigit() else f"cell{target}"
        unseen = f'.down[data-pile="{pile}"][data-showing="all"]'
        return self._point(f'.board:not(:has({unseen})) > [data-slot="{pile}"]')

    def drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end)
        mouse.up()

    @cached_property
    def _devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def touch(self, kind, *points):
        """Sends `touchStart`, `touchMove`, `touchEnd` or `touchCancel`, a finger to a point."""
        fingers = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def swipe(self, start, end):
        self.touch("touchStart", start)
        self.touch("touchMove", end)
        self.touch("touchEnd")

    def tap_at_times(self, point, *seconds):
        """Clicks with the time stamps given, however slowly this machine delivers them."""
        for offset in seconds:
            for kind in "mousePressed", "mouseReleased":
                event = {"type": kind, "x": point[0], "y": point[1], "button": "left"}
                stamp = {"timestamp": self._epoch + offset, "clickCount": 1}
                self._devtools.send("Input.dispatchMouseEvent", event | stamp)

    @cached_property
    def _epoch(self):
        return time.time()

    def pen(self, start, end):
        for kind, (x, y) in ("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end):
            event = {"type": kind, "x": x, "y": y, "pointerType": "pen", "button": "left"}
            held = {"buttons": int(kind != "mouseReleased"), "clickCount": 1}
            self._devtools.send("Input.dispatchMouseEvent", event | held)

    def by_mouse(self, moves):
        """Clicks cards home, and drags the rest."""
        self._by_pointer(moves, self.page.mouse.click, self.drag)

    def by_touch(self, moves):
        self._by_pointer(moves, self.page.touchscreen.tap, self.swipe)

    def _by_pointer(self, moves, tap, drag):
        for move in moves:
            if move == "S":
                tap(*self.slot("turn" if self._has("turn") else "stock"))
            elif move in ("U", "FINISH"):
                control = self._visitor.control("Undo" if move == "U" else "Finish the game")
                box = control.bounding_box()
                tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            elif codes := self._pressed_for(move):
                for code in codes:
                    tap(*self.card(code))
            else:
                start = self.card(*_parts(move)[:2])
                # A second tap on one spot would rightly be taken for half of a double tap.
                if move[-1] == "F" and math.dist(start, self._last_tap) > 30:
                    tap(*start)
                    self._last_tap = start
                else:
                    drag(start, self.destination(move))

    def by_two_taps(self, moves, tap):
        """Taps each card and then its place, as the setting `tapToPlace` has it."""
        for move in moves:
            if move == "S":
                tap(*self.slot("turn" if self._has("turn") else "stock"))
            elif move == "FINISH":
                self._visitor.press("Finish the game")
            elif codes := self._pressed_for(move):
                for code in codes:
                    tap(*self.card(code))
                if move.endswith("-W"):
                    expect(self.page.locator(".held")).to_have_attribute("data-card", codes[0])
                    tap(*self.slot("waste"))
            else:
                tap(*self.card(*_parts(move)[:2]))
                tap(*self.destination(move))

    def by_keyboard(self, moves):
        for move in moves:
            for key in self._keys_for(move):
                self.page.keyboard.press(key)

    def _keys_for(self, move):
        if move in ("S", "U", "FINISH"):
            yield {"S": "s", "U": "u", "FINISH": "a"}[move]
            return
        if codes := self._pressed_for(move):
            for code in codes:
                self.card(code)
                pile = self.page.locator(f'[data-card="{code}"]').get_attribute("data-pile")
                self.page.locator(f'.pile[data-pile="{pile}"]').focus()
                yield "Enter"
            return
        code, column, target = _parts(move)
        self.card(code, column)
        self.destination(move)
        board = self.board()
        pile = column or next(pile for pile, cards in board.items() if code in cards)
        target_key = _PILE_KEYS.get(target, target.lower())
        if pile in "CDHS":
            self.page.locator(f'.pile[data-pile="{pile}"]').focus()
            yield from ["Space", target_key]
            return
        yield _PILE_KEYS[pile[-1]] if pile.startswith("cell") else _PILE_KEYS.get(pile, pile[0])
        if target.isdigit() and target not in board and pile.isdigit():
            # A space takes all that is in hand, so the arrow puts back what is not meant.
            meant = board[pile][::-1].index(code) + 1
            while self.page.locator(".held").count() > meant:
                yield "ArrowDown"
        yield target_key
