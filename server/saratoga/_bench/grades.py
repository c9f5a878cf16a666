"""Whether easy, medium and hard deals differ, and how long one takes to be dealt."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from functools import partial
from itertools import count, islice
from math import sqrt
from random import Random
from statistics import mean, median
from time import perf_counter

from saratoga._bench.measuring import Plan, Row
from saratoga._bench.rig import open_rig
from saratoga._bench.simulated.players import STYLES, honest_game
from saratoga._races.store import keys
from saratoga._races.store.deals import Deals
from saratoga.client import Client
from saratoga_engine import (
    DIFFICULTIES,
    GAMES,
    Difficulty,
    Game,
    find_winnable,
    grade,
    hides_cards,
    hint,
    shipped_deals,
)

_DEALS, _HINTED_OF_A_GRADE = 150, 30
_FIRST_DEAL = 9_000_001  # The grades were fitted on the shipped deals, which lie elsewhere.
_TOO_RARE_TO_FIND = ("bucket", "british-canister")
_Z = 1.96


def simulated_wins(game: str, deal: int) -> float:
    """The share of the styles that win. They use neither the engine's estimates nor its seeds."""
    return mean(honest_game(game, deal, s, Random(f"grades {deal} {s}")).won for s in STYLES)


def _hint_wins(game: str, deal: int) -> float:
    played = Game(game, deal)
    while move := hint(played.seen()).move:
        played.play(move)
    return played.won


def _winnable(game: str) -> Iterator[int]:
    if game in _TOO_RARE_TO_FIND:
        yield from reversed(shipped_deals(game))
    else:
        numbers = count(_FIRST_DEAL)
        while deal := find_winnable(game, numbers):
            yield deal


def _rate(wins: Callable[[int], float], deals: Sequence[int]) -> str | None:
    """With Wilson's interval. A deal counts once however many play it, which only widens it."""
    if not (n := len(deals)):
        return None
    share = mean(map(wins, deals))
    middle, spread = n * share + _Z**2 / 2, _Z * sqrt(n * share * (1 - share) + _Z**2 / 4)
    low, high = (round(100 * (middle + side) / (n + _Z**2)) for side in (-spread, spread))
    return f"{share:.0%} ({low}-{high}) of {n}"


async def grades(plan: Plan) -> AsyncIterator[Row]:
    """Wins by players that have no part in grading, with 95% intervals and the number of deals.

    Where every card is face up, the hint searches for the win itself, so it is left out.
    """
    for game in GAMES:
        graded: dict[str, list[int]] = {difficulty: [] for difficulty in DIFFICULTIES}
        for deal in islice(_winnable(game), max(1, int(_DEALS * plan.scale))):
            graded[grade(game, deal)].append(deal)
        players = {"simulated": (simulated_wins, _DEALS * 2)}
        if hides_cards(game):
            players["hint"] = _hint_wins, int(_HINTED_OF_A_GRADE * plan.scale)
        for player, (wins, most) in players.items():
            rates = {name: _rate(partial(wins, game), each[:most]) for name, each in graded.items()}
            yield {"game": game, "player": player, **rates}


async def graded_deals(plan: Plan) -> AsyncIterator[Row]:
    """From asking for a grade to having the cards, once for each grade, on a server just started.

    Cold is with none of that grade in stock.
    """
    async with open_rig(plan.folder, "everysec") as rig:
        server, deals = await rig.server(), Deals(rig.database)
        players = [Client(server.url), Client(server.url)]
        for player in players:
            await player.sign_up("Bench")
        for game in GAMES[: plan.scaled(len(GAMES) + 1)]:
            row: Row = {"game": game}
            # The round comes first, since asking for practice also starts the search.
            for name, time in (("round", _round_ms), ("practice", _practice_ms)):
                for warmth, stock in (("cold", 0), ("warm", 8)):
                    waits = []
                    for difficulty in DIFFICULTIES:
                        await rig.database.call("DEL", keys.pool(game, difficulty))
                        for deal in shipped_deals(game, difficulty)[:stock]:
                            await deals.add_to_pool(game, deal, difficulty)
                        waits.append(await time(players, game, difficulty))
                    row[f"{warmth}_{name}_ms"] = round(median(waits))
                    if (warmth, name) == ("cold", "round"):
                        row["slowest_ms"] = round(max(waits))
            yield row


async def _practice_ms(players: list[Client], game: str, difficulty: Difficulty) -> float:
    asked_at = perf_counter()
    race_id = await players[0].create_race(game, seats=1, difficulty=difficulty)
    async with players[0].join(race_id) as seat:
        await seat.ready()
        waited = perf_counter() - asked_at
        await seat.resign()
    return 1000 * waited


async def _round_ms(players: list[Client], game: str, difficulty: Difficulty) -> float:
    organiser = players[0]
    id_ = await organiser.create_tournament("Bench", [game], difficulty=difficulty)
    for player in players:
        await player.join_tournament(id_)
    path, asked_at = f"/api/tournaments/{id_}", perf_counter()
    await organiser.request("POST", f"{path}/start")
    while not (await organiser.request("GET", path))["heats"]:
        await asyncio.sleep(0.01)
    waited = perf_counter() - asked_at
    await organiser.request("POST", f"{path}/cancel")
    return 1000 * waited
