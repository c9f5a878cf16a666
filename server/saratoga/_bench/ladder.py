"""How often simulated players win on the ladder.

They meet the server's own bots, on real deals and by its own rules for places and levels.
"""

from collections.abc import AsyncIterator, Callable, Iterator
from functools import cache, partial
from random import Random
from statistics import mean, median

from saratoga._bench.measuring import Plan, Row
from saratoga._bench.simulated.players import honest_game
from saratoga._history.rules import Totals
from saratoga._ladder import rules
from saratoga._races.rules import bots, recordings, timeline
from saratoga._races.rules.games import tempo_of
from saratoga._races.rules.places import is_draw, places
from saratoga._races.rules.policies import Ladder
from saratoga._races.rules.race import Race
from saratoga._races.rules.seat import Entry, Seat, counts_at_deal
from saratoga._races.rules.spider import is_spider
from saratoga_engine import GAMES, goal_of, hides_cards, shipped_deals, solve

FIRST, NEXT = 10, 20
_PAST_GAMES, _DEALS = 10, 40
_REPORTED_SEEDS = 1_000_000  # The rules were tuned on seeds below this.

# Given a game, a deal and dice: how many cards the player gets home, and after how long.
Attempt = Callable[[str, int, Random], tuple[int, int]]


def _by_chance(
    seconds: float, clears: float, stuck_at: float, game: str, deal: int, dice: Random
) -> tuple[int, int]:
    """Unlike the bots on purpose: the times vary more, and so do the cards home.

    Its figures are Klondike's, and are scaled to the game.
    """
    ms = round(1000 * seconds * tempo_of(game).length * dice.lognormvariate(0, 0.3))
    if dice.random() < clears:
        return goal_of(game), ms
    least, most = tempo_of(game).stuck_between
    home = least + (most - least) * min(40, int(dice.expovariate(1 / stuck_at))) // 30
    if is_spider(game):
        home -= home % 13
    return min(goal_of(game) - 1, counts_at_deal(game).home + home), ms // 2


def _by_rule_of_thumb(
    style: str, seconds_a_move: float, game: str, deal: int, dice: Random
) -> tuple[int, int]:
    played = honest_game(game, deal, style, dice)
    return played.home, round(1000 * seconds_a_move * len(played.moves))


_STOCK_GAMES = tuple(filter(hides_cards, GAMES))
PLAYERS: dict[str, tuple[Attempt, tuple[str, ...]]] = {
    "12:00, clears 5%": (partial(_by_chance, 720, 0.05, 4), GAMES),
    "8:00, clears 20%": (partial(_by_chance, 480, 0.2, 8), GAMES),
    "10:00, clears 90%": (partial(_by_chance, 600, 0.9, 10), GAMES),
    "6:30, clears 35%": (partial(_by_chance, 390, 0.35, 9), GAMES),
    "5:00, clears 50%": (partial(_by_chance, 300, 0.5, 10), GAMES),
    "2:00, clears 30%": (partial(_by_chance, 120, 0.3, 10), GAMES),
    "3:00, clears 75%": (partial(_by_chance, 180, 0.75, 12), GAMES),
    "1:45, clears 90%": (partial(_by_chance, 105, 0.9, 14), GAMES),
    "1:00, clears 97%": (partial(_by_chance, 60, 0.97, 14), GAMES),
    "greedy, 3 s a move": (partial(_by_rule_of_thumb, "greedy", 3), _STOCK_GAMES),
    "greedy, 3 s, Canfield 3": (partial(_by_rule_of_thumb, "greedy", 3), ("canfield-3",)),
    "cautious, 1.5 s a move": (partial(_by_rule_of_thumb, "cautious", 1.5), _STOCK_GAMES),
    "undoing, 0.7 s a move": (partial(_by_rule_of_thumb, "random-with-undo", 0.7), _STOCK_GAMES),
}


@cache
def _line(game: str, deal: int) -> list[str]:
    return solve(game, deal, None).moves


def _race(attempt: Attempt, game: str, progress: rules.Progress, deal: int, dice: Random) -> Race:
    race = Race("race", game, deal, Ladder.kind, 2, 0, [own := Seat("player")], 0, state="running")
    limit_ms = 1000 * rules.time_limit_s(progress.level, game)
    race.rung, race.starts_at, race.ends_at = rules.rung_of(progress), 0, limit_ms
    form = bots.draw_form(rules.skill_at(progress.level, game), dice)
    bot, recording = bots.matched_bot(race, _line(game, deal), form, dice)
    race.seats.append(bot)
    home, ms = attempt(game, deal, dice)
    if ms >= limit_ms:
        home, ms = home * limit_ms // (2 * ms), limit_ms - 1
    own.count_move(1, Entry(ms, "", home, 0, 0))
    own.finish("won" if home == goal_of(game) else "resigned", ms)
    recordings.play_back(race, {bot.id: recording}, ms)
    timeline.advance(race, ms)
    return race


def climb(attempt: Attempt, game: str, seed: int, *, past_games: int = 0) -> Iterator[Race]:
    """One player's races, in order."""
    dice, deals, past = Random(seed), shipped_deals(game)[:_DEALS], Totals(played=past_games)
    for number in range(past_games):
        home, ms = attempt(game, dice.choice(deals), dice)
        if home == goal_of(game):
            past.timed, past.recent = past.timed + 1, [*past.recent, (number, ms)]
    progress = rules.first_progress(past, game)
    for _ in range(FIRST + NEXT):
        yield (race := _race(attempt, game, progress, dice.choice(deals), dice))
        progress = rules.after(progress, race)


def percent_won(climbs: list[list[Race]], start: int, stop: int) -> int:
    """A draw is not a win."""
    races = [race for races in climbs for race in races[start:stop]]
    return round(100 * mean(places(race)[0] == 1 and not is_draw(race) for race in races))


def row_of(name: str, seeds: range) -> Row:
    attempt, games = PLAYERS[name]
    new, known = (
        [list(climb(attempt, games[seed % len(games)], seed, past_games=past)) for seed in seeds]
        for past in (0, _PAST_GAMES)
    )
    return {
        "player": name,
        "won_of_races_1_to_10": percent_won(new, 0, FIRST),
        "of_6_to_10": percent_won(new, FIRST // 2, FIRST),
        "of_11_to_30": percent_won(new, FIRST, FIRST + NEXT),
        "of_1_to_10_with_a_past": percent_won(known, 0, FIRST),
        "drawn": round(100 * mean(is_draw(race) for races in new for race in races)),
        "level_after_10": round(median(rules.level_after(races[FIRST - 1]) for races in new)),
        "level_after_30": round(median(rules.level_after(races[-1]) for races in new)),
    }


async def ladder(plan: Plan) -> AsyncIterator[Row]:
    """The percentage of ladder races won by new players, and by those with ten past games."""
    for name in PLAYERS:
        yield row_of(name, range(_REPORTED_SEEDS, _REPORTED_SEEDS + plan.scaled(72)))
