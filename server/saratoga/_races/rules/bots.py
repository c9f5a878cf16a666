"""Bots that are matched to people: they play at any pace, and sometimes get stuck."""

from itertools import accumulate, pairwise
from random import Random
from typing import NamedTuple

from saratoga._players.names.generated import BOTS
from saratoga._races.rules.games import tempo_of
from saratoga._races.rules.move_speed import bot_pauses_ms
from saratoga._races.rules.race import Race
from saratoga._races.rules.recordings import bot_seat
from saratoga._races.rules.seat import Entry, Pace, Seat
from saratoga_engine import Game

TIME_SPREAD = 0.2  # Of the logarithm of a bot's time, from one game to the next.
# Being stuck is measured in Klondike's cards, and scaled to each game's `stuck_between`.
_MOST_WHEN_STUCK = 30  # A game with more cards home is hardly ever lost.
_LATEST_STOP = 0.8  # As a share of the winning line, after which the win is plain to see.
_PACE_UNDER_MS: dict[Pace, int] = {"hard": 150_000, "medium": 300_000}


class Skill(NamedTuple):
    time_ms: float  # What clearing the board usually takes.
    clear_rate: float = 1
    stuck_at: float = 10  # The mean of the cards sent home in a game that is not cleared.


class Form(NamedTuple):
    """How one game will go."""

    time_ms: int  # For the whole winning line, whether or not it is played to its end.
    stuck_at: int | None  # The most cards that it sends home, or None if it clears the board.


def draw_form(skill: Skill, dice: Random) -> Form:
    time_ms = round(skill.time_ms * dice.lognormvariate(0, TIME_SPREAD))
    if dice.random() < skill.clear_rate:
        return Form(time_ms, None)
    return Form(time_ms, min(_MOST_WHEN_STUCK, round(dice.gammavariate(2, skill.stuck_at / 2))))


def matched_bot(race: Race, line: list[str], form: Form, dice: Random) -> tuple[Seat, list[Entry]]:
    """A seat under a name that is new to the race, and its recording. `line` wins the deal."""
    usual_ms = form.time_ms / tempo_of(race.game).length
    seat = bot_seat(next((p for p, ms in _PACE_UNDER_MS.items() if usual_ms < ms), "easy"))
    taken = {other.name for other in race.seats}
    seat.name = dice.choice([name for name in BOTS if name not in taken])
    return seat, _recording(Game(race.game, race.deal), line, form, dice)


def _recording(game: Game, line: list[str], form: Form, dice: Random) -> list[Entry]:
    pauses = list(bot_pauses_ms(game.name, line, "medium", dice))
    scale, dealt_home = form.time_ms / sum(pauses), game.home
    entries: list[Entry] = []
    for ms, move in zip(accumulate(pauses), line, strict=True):
        game.play(move)
        entries.append(Entry.after_move(game, round(ms * scale)))
    if form.stuck_at is None:
        return entries
    least, most = tempo_of(game.name).stuck_between
    most_home = dealt_home + least + (most - least) * form.stuck_at / _MOST_WHEN_STUCK
    for count, (last, following) in enumerate(pairwise(entries), 1):
        is_last = following.home > max(last.home, most_home)
        # It never stops before its first card, so that giving up at once cannot draw with it.
        if last.home > dealt_home and (is_last or count >= _LATEST_STOP * len(line)):
            stuck = Game(game.name, game.deal, line[:count])
            return entries[:count] + _search_in_vain(stuck, last.ms, scale, dice)
    return entries


def _search_in_vain(game: Game, ms: int, scale: float, dice: Random) -> list[Entry]:
    """Turns through the stock, if there is one, as people do before they give up."""
    entries = []
    for pause in bot_pauses_ms(game.name, ["S"] * dice.randint(6, 16), "medium", dice):
        if "S" not in game.legal_moves():
            break
        game.play("S")
        entries.append(Entry.after_move(game, ms := ms + round(pause * scale)))
    return entries
