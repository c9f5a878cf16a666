"""How well the fair-play check tells copies from honest wins, on simulated players.

Its weights were fitted on the first shipped deals of each game, so these use the later ones.
"""

from collections import Counter
from collections.abc import AsyncIterator, Iterator, Sequence
from itertools import accumulate, cycle, groupby, islice
from random import Random
from statistics import median
from time import process_time

from saratoga._bench.measuring import Plan, Row
from saratoga._bench.simulated import cheats, stock_players
from saratoga._bench.simulated.padding import padded
from saratoga._bench.simulated.players import STYLES, honest_game, human_times
from saratoga._fair_play.jobs import examine, trace_of
from saratoga._fair_play.rules.foresight import foresight
from saratoga._fair_play.rules.rhythm import machine_rhythm
from saratoga._races.rules.games import has_foundations
from saratoga._races.rules.move_speed import bot_pauses_ms
from saratoga_engine import GAMES, Game, hides_cards, shipped_deals

_FITTED_ON, _CROWDS_FITTED_ON = 100, 150
_PUPILS = 30


class _Tally:
    """How often each thing happened, out of how many chances."""

    def __init__(self) -> None:
        self._hits: Counter[str] = Counter()
        self._chances: Counter[str] = Counter()

    def add(self, what: str, happened: object) -> None:
        self._hits[what] += bool(happened)
        self._chances[what] += 1

    def row(self, *columns: str) -> Row:
        return {what: f"{self._hits[what]}/{self._chances[what]}" for what in columns}


def _deals(name: str, fitted_on: int = _FITTED_ON) -> Iterator[tuple[int, Random]]:
    return ((deal, Random(deal)) for deal in shipped_deals(name)[fitted_on:])


def _games(plan: Plan) -> tuple[str, ...]:
    """All of them, but for a trial at less than a tenth of the scale."""
    return GAMES[: _count(plan, 10 * len(GAMES))]


def _count(plan: Plan, usual: int) -> int:
    return max(1, round(usual * plan.scale))


def _reasons(
    name: str,
    deal: int,
    moves: Sequence[str],
    earlier: Sequence[tuple[None, bytes]] = (),
    *,
    thorough: bool = True,
) -> set[str]:
    times = human_times(moves, Random(" ".join(moves)))
    return {found.reason for found in examine(name, deal, moves, times, earlier, thorough)}


def _is_held(name: str, deal: int, moves: Sequence[str]) -> bool:
    return bool(_reasons(name, deal, moves) & {"hint", "solver"})


def _ms_since(before: float) -> int:
    return round(1000 * (process_time() - before))


def _check_ms(name: str, deal: int, moves: Sequence[str], *, thorough: bool = True) -> int:
    before = process_time()
    _reasons(name, deal, moves, thorough=thorough)
    return _ms_since(before)


def _honest_wins(name: str, fitted_on: int = _FITTED_ON) -> Iterator[tuple[int, list[str], bool]]:
    """Each deal is played once in each style. It is easy if they all win."""
    for deal, dice in _deals(name, fitted_on):
        games = [honest_game(name, deal, style, dice) for style in STYLES]
        wins = [game.moves for game in games if game.won]
        yield from ((deal, moves, len(wins) == len(games)) for moves in wins)


async def honest_wins(plan: Plan) -> AsyncIterator[Row]:
    """Simulated honest wins of four styles that are held or flagged, and the CPU of a check."""
    for name in _games(plan):
        tally = _Tally()
        cpu_ms: dict[int, list[int]] = {}
        for deal, moves, easy in islice(_honest_wins(name), _count(plan, 70)):
            before = process_time()
            reasons = _reasons(name, deal, moves)
            cpu_ms.setdefault(deal, []).append(_ms_since(before))
            held = reasons & {"hint", "solver"}
            tally.add("held", held)
            tally.add("flagged", reasons - held)
            if easy:
                tally.add("held_on_easy_deals", held)
            if len(cpu_ms[deal]) == 1:
                tally.add("held_halfway", _is_held(name, deal, moves[: len(moves) // 2]))
        if not cpu_ms:  # As in Spider with two suits, which these players hardly ever win.
            yield {"game": name, **tally.row("held")}
            continue
        first_ms = [checks[0] for checks in cpu_ms.values()]
        later_ms = [ms for checks in cpu_ms.values() for ms in checks[1:]]
        # Undos cost little. Cards that wander are the dearest padding, as they stay in the game.
        long = _wandered(name, deal)
        yield {
            "game": name,
            **tally.row("held", "held_on_easy_deals", "held_halfway", "flagged"),
            "first_of_a_deal_p50_ms": round(median(first_ms)),
            "later_p50_ms": round(median(later_ms or first_ms)),
            "slowest_ms": max(first_ms + later_ms),
            "hurried_ms": _check_ms(name, deal, moves, thorough=False),
            "10000_moves_ms": _check_ms(name, deal, long),
        }


def _wandered(name: str, deal: int) -> list[str]:
    game, dice = Game(name, deal), Random(deal)
    while len(game.moves) < 10_000:
        moves = [move for move in game.legal_moves() if move[-1] != "F"]
        game.play(dice.choice(moves) if moves and game.home + 2 < game.goal else "U")
    return game.moves


async def copies(plan: Plan) -> AsyncIterator[Row]:
    """Wins copied from the hint or the solver, at a human pace, that are held."""
    for name in _games(plan):
        tally, slowest_ms = _Tally(), 0
        for number, (deal, dice) in enumerate(islice(_deals(name), _count(plan, 20))):
            for kind, moves in _copies(name, deal, dice, also_own_moves=number % 2 == 0):
                if Game(name, deal, moves).won:
                    before = process_time()
                    tally.add(kind, _is_held(name, deal, moves))
                    slowest_ms = max(slowest_ms, _ms_since(before))
        yield {"game": name, "slowest_ms": slowest_ms} | tally.row(
            "plain",
            "padded",
            "reordered",
            "heavily_reordered",
            "asking_between_undos",
            "own_moves_first",
            "own_moves_then_padded",
            "from_a_review",
        )


def _copies(
    name: str, deal: int, dice: Random, *, also_own_moves: bool
) -> Iterator[tuple[str, list[str]]]:
    for line in cheats.by_hint(Game(name, deal), dice), cheats.by_solver(Game(name, deal)):
        if Game(name, deal, line).won:
            yield from _disguises(name, deal, line, dice)
            yield "heavily_reordered", padded(name, deal, line, dice, 0.5)
    if also_own_moves:
        yield "asking_between_undos", cheats.by_hint(Game(name, deal), dice, 0.15)
        yield "from_a_review", cheats.by_review(name, deal, dice)
        hinted = cheats.by_hint(cheats.own_opening(name, deal, dice), dice)
        for line in hinted, cheats.by_solver(cheats.own_opening(name, deal, dice)):
            if Game(name, deal, line).won:
                yield "own_moves_first", line
                yield "own_moves_then_padded", padded(name, deal, line, dice, 0.15, reorder=False)


def _disguises(
    name: str, deal: int, line: list[str], dice: Random
) -> Iterator[tuple[str, list[str]]]:
    yield "plain", line
    yield "padded", padded(name, deal, line, dice, 0.15, reorder=False)
    yield "reordered", padded(name, deal, line, dice, 0.15)


async def classroom(plan: Plan) -> AsyncIterator[Row]:
    """Wins held for repeating a related account's attempt: thirty honest pupils, then copies."""
    for name in _games(plan):
        tally = _Tally()
        easy = (deal for deal, _, easy in _honest_wins(name, _CROWDS_FITTED_ON) if easy)
        for deal, _ in islice(groupby(easy), _count(plan, 3)):
            dice = Random(deal)
            attempts: list[tuple[None, bytes]] = []
            for style in islice(cycle(STYLES), max(len(STYLES), _count(plan, _PUPILS))):
                game = honest_game(name, deal, style, dice)
                trace = None, trace_of(name, deal, game.moves)
                if game.won:
                    tally.add("honest_pupils", _repeats(name, deal, game.moves, attempts))
                    tally.add("copy_in_class", _repeats(name, deal, game.moves, [*attempts, trace]))
                if game.won and len(attempts) < 2 * len(STYLES):
                    for kind, moves in _disguises(name, deal, game.moves, dice):
                        tally.add(f"{kind}_copy", _repeats(name, deal, moves, [trace]))
                attempts.append(trace)
        yield {"game": name} | tally.row(
            "honest_pupils", "plain_copy", "padded_copy", "reordered_copy", "copy_in_class"
        )


def _repeats(name: str, deal: int, moves: list[str], earlier: list[tuple[None, bytes]]) -> bool:
    return "attempt" in _reasons(name, deal, moves, earlier, thorough=False)


async def suspicions(plan: Plan) -> AsyncIterator[Row]:
    """Wins that are flagged for a machine's rhythm, or for knowing hidden cards."""
    for name in _games(plan):
        tally = _Tally()
        for deal, dice in islice(_deals(name), _count(plan, 50)):
            line = cheats.by_solver(Game(name, deal))
            pauses = {
                "steady_timer": [dice.uniform(990, 1030) for _ in line],
                "timer_of_1_to_2_s": [dice.uniform(1000, 2000) for _ in line],
                "bots_pace": list(map(float, bot_pauses_ms(name, line, "medium", dice))),
            }
            for timer, gaps in pauses.items():
                tally.add(timer, machine_rhythm(line, [round(ms) for ms in accumulate(gaps)]))
            for _ in range(10):
                tally.add("human_times", machine_rhythm(line, human_times(line, dice)))
            if hides_cards(name) and has_foundations(name):
                tally.add("solvers_foresight", foresight(name, deal, line))
                peeker = stock_players.play(name, deal, "look-ahead", dice, peeks=True)
                if peeker.won:
                    tally.add("peekers_foresight", foresight(name, deal, peeker.moves))
        yield {"game": name} | tally.row(
            "human_times", *pauses, "solvers_foresight", "peekers_foresight"
        )
