"""The tour's look at a paused game and an offline one."""

import time
import uuid

_STORE = """games => games.forEach(
    game => localStorage.setItem(`saratoga.offline.${game.id}`, JSON.stringify(game)))"""


def device_game(moves=(), *, game="klondike-1", deal=144, ended=False, **fields):
    """As the page stores one."""
    now = int(time.time() * 1000)
    times = {"starts_at": now - 90_000, "saved_at": now, "paused_at": None}
    if ended:
        times |= {"ended_at": now, "ended_ms": 90_000}
    log = [[made, move] for made, move in enumerate(moves)]
    dealt = {"id": str(uuid.uuid4()), "game": game, "deal": deal, "difficulty": "medium"}
    return dealt | {"log": log, "home": 0} | times | fields


def store_games(visitor, games):
    visitor.page.evaluate(_STORE, games)


def solo(site, visitor, rival):
    visitor.practise("klondike-1", 144)
    visitor.press("Pause")
    visitor.sees("A game with a pause")
    yield "table-paused"
    game = device_game(["S"])
    store_games(visitor, [game])
    visitor.open(f"/offline/{game['id']}").table.wait_for_deal()
    visitor.press("Hint")
    visitor.sees("Hints come from the server")
    yield "table-offline"
    visitor.press("I’m stuck", "Resign")
    visitor.sees("now in your history")
    yield "result-offline"
    visitor.page.reload()
    visitor.sees("This game is not on this device")
    yield "offline-game-gone"
