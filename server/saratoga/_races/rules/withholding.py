"""Which cards every racer has seen, and a board with all the others withheld.

Racers share a deal, so a card's name stands for the place where it was dealt.
"""

from collections.abc import Iterable

from saratoga._platform.ids import derived_id
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import Race
from saratoga_engine import Board, Game, hides_cards

WITHHELD = "*"
_RANKS = "A23456789TJQK"

Cards = frozenset[str]
DECK: Cards = frozenset(rank + suit for rank in _RANKS for suit in "CDHS")


def withholds_boards(race: Race) -> bool:
    """People in one room can see a screen while they play, so even a late board would help them."""
    return race.scores_only and race.sealed


def withholds_cards(race: Race) -> bool:
    """Whatever the delay: a racer who is further behind than that could still learn from it."""
    shows_boards = race.started and not withholds_boards(race)
    return shows_boards and policy_of(race).delays_boards(race) and hides_cards(race.game)


def secret_lines(race: Race) -> set[str]:
    """The seats whose moves nobody is shown. A bot's are the solver's, masked or not."""
    return {seat.id for seat in race.seats if seat.recorded} if race.sealed else set()


def heat_id(round_salt: str, index: int) -> str:
    """Lets a heat find the others on its cards, without being told of each that is added."""
    return derived_id(round_salt, str(index))


class Sight:
    """The cards that have been face up in one racer's game. Undo takes none of them back."""

    def __init__(self, race: Race) -> None:
        self._game = Game(race.game, race.deal)
        self.move_count = 0
        self.seen: Cards = frozenset(_at_home(self._game.view()))
        self._look()

    def follow(self, moves: Iterable[str]) -> None:
        for move in moves:
            if len(self.seen) < len(DECK):
                self._game.play(move)
                self._look()
            self.move_count += 1

    def _look(self) -> None:
        # No card reaches a foundation unseen, but for the one that Canfield deals there.
        board = self._game.view(copy=False)
        top = board["reserve_top"]
        face_up = set(board["waste"]).union(*board["columns"], [top] if top else [])
        if not face_up <= self.seen:
            self.seen |= face_up


def withhold(board: Board, common: Cards) -> Board:
    """The board as a spectator may see it, when only the `common` cards are no secret.

    Foundations are withheld all together, since a place among them names a card's suit, and the
    card before it its rank.
    """

    def shown(card: str) -> str:
        return card if card in common else WITHHELD

    masked = board.copy()
    masked["columns"] = [list(map(shown, column)) for column in board["columns"]]
    masked["waste"] = list(map(shown, board["waste"]))
    masked["reserve_top"] = board["reserve_top"] and shown(board["reserve_top"])
    if not common.issuperset(_at_home(board)):
        masked["foundations"] = [WITHHELD for _ in board["foundations"]]
    return masked


def _at_home(board: Board) -> list[str]:
    from_base = (_RANKS * 2)[_RANKS.index(board["base"]) :]
    return [
        rank + top[1]
        for top in filter(None, board["foundations"])
        for rank in from_base[: from_base.index(top[0]) + 1]
    ]
