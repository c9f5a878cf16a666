"""The bodies and answers of the routes about challenges."""

from msgspec import Struct

from saratoga._players.wire import Account


class NewChallenge(Struct):
    player: str
    game: str
    generated_names: bool = False  # For two who have met only under generated names.


class Recording(Struct):
    """The other player's game so far, without its cards."""

    player: str
    goal: int
    progress: list[tuple[int, int, int]]  # For each move: its time, cards home and percent.


class Acquaintance(Account):
    game: str  # The last that the two played, or else their club's.
    clubmate: bool
    generated_name: bool


class HereNow(Struct):
    players: list[Acquaintance]
