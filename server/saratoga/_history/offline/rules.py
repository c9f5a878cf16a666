"""Checking and dating a game that only its device has seen."""

from itertools import pairwise

from msgspec.structs import replace

from saratoga._history.offline.job import Replayed
from saratoga._history.offline.wire import MAX_BYTES, OfflineGame
from saratoga._history.rules import PastGame
from saratoga._platform.days import DAY_MS
from saratoga._platform.decoding import decoder
from saratoga._platform.errors import BadMessage, IllegalMove
from saratoga._platform.ids import derived_id
from saratoga._races.rules.policies import Casual
from saratoga._races.rules.race import Race, known_game
from saratoga._races.rules.seat import Seat
from saratoga_engine import phrase

_OLDEST_MS = 2 * 365 * DAY_MS  # An earlier date comes from a clock that was reset.


def read_game(data: bytes) -> OfflineGame:
    game: OfflineGame = decoder(OfflineGame, MAX_BYTES)(data, False)
    known_game(game.game, BadMessage)
    times = [*(ms for ms, _ in game.log), game.ended_ms]
    if any(later < earlier for earlier, later in pairwise(times)):
        raise BadMessage("The times of that game run backwards.")
    return game


def start_of(game: OfflineGame, sent_at: int, now: int) -> int:
    """By the server's clock. The device's may have been wrong during the game, since, or both."""
    oldest = now - _OLDEST_MS
    guesses = (game.ended_at + now - sent_at, game.ended_at)
    ended_at = next((at for at in guesses if oldest <= at <= now), now)
    return max(oldest, ended_at - game.ended_ms)


def past_game(player_id: str, game: OfflineGame, replayed: Replayed, started_at: int) -> PastGame:
    """The row that the game would have had as practice on the server, marked as offline."""
    if replayed.legal_moves < len(game.log):
        seq = replayed.legal_moves + 1
        raise IllegalMove(phrase("Move {seq} of that game is against the rules.", seq=seq))
    seat = Seat(player_id, paused=game.paused, move_count=len(game.log), home=replayed.home)
    if replayed.won:
        seat.finish("won", game.log[-1][0])
    else:
        seat.finish("resigned", game.ended_ms)
    race = Race(derived_id(player_id, game.id), game.game, game.deal, Casual.kind, 1, 0, [seat], 0)
    race.state, race.starts_at = "over", started_at
    return replace(PastGame.of(race, seat, repeated=False), offline=True)
