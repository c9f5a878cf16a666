"""Which cards every racer has seen, and a board with all the others withheld.

Racers share a deal, so a card's name stands for the place where it was dealt. In Spider, whose
cards repeat, the place itself stands for the card.
"""

from collections.abc import Iterable
from itertools import chain

from saratoga._platform.ids import derived_id
from saratoga._races.rules.policies import policy_of
from saratoga._races.rules.race import Race
from saratoga._races.rules.spider import PLACES, SpiderGame, followed_game, is_spider
from saratoga_engine import Board, Game, hides_cards

WITHHELD, FACE_DOWN = "*", "?"
_RANKS = "A23456789TJQK"

Cards = frozenset[str]
_DECK: Cards = frozenset(rank + suit for rank in _RANKS for suit in "CDHS")
_SPIDERS_DECK: Cards = frozenset(PLACES)


def deck_of(game: str) -> Cards:
    return _SPIDERS_DECK if is_spider(game) else _DECK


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
        self._game, self._deck = followed_game(race.game, race.deal), deck_of(race.game)
        self.move_count = 0
        self.seen: Cards = frozenset(_at_home(self._game.view()))
        self._look()

    def follow(self, moves: Iterable[str]) -> None:
        for move in moves:
            if len(self.seen) < len(self._deck):
                self._game.play(move)
                self._look()
            self.move_count += 1

    def _look(self) -> None:
        if not (shown := _shown(self._game)) <= self.seen:
            self.seen |= shown


def _shown(game: Game) -> Cards:
    board = game.view(copy=False)
    if isinstance(game, SpiderGame):  # A card can go home within the move that deals it.
        down = (pile[:count] for pile, count in zip(game.piles, board["face_down"], strict=True))
        return _SPIDERS_DECK.difference(game.stock, *down)
    # No card reaches a foundation unseen, but for the one that Canfield deals there.
    single = (board["reserve_top"], board.get("stock_top"), *board.get("slots", ()))
    return _DECK.intersection(chain(single, board["waste"], *board["columns"]))


def withhold(game: Game, common: Cards) -> Board:
    """The board as a spectator may see it, when only the `common` cards are no secret.

    Foundations are withheld all together, since a place among them names a card's suit, and the
    card before it its rank. So are Spider's finished runs.
    """
    if isinstance(game, SpiderGame):
        return _withhold_by_place(game, common)

    def shown(card: str) -> str:
        return card if card in common or card == FACE_DOWN else WITHHELD

    board, masked = game.view(copy=False), game.view()
    if "slots" in board:
        masked["slots"] = [card and shown(card) for card in board["slots"]]
    if top := board.get("stock_top"):
        masked["stock_top"] = shown(top)
    masked["columns"] = [list(map(shown, column)) for column in board["columns"]]
    masked["waste"] = list(map(shown, board["waste"]))
    masked["reserve_top"] = board["reserve_top"] and shown(board["reserve_top"])
    if not common.issuperset(_at_home(board)):
        masked["foundations"] = [WITHHELD for _ in board["foundations"]]
    return masked


def _withhold_by_place(game: SpiderGame, common: Cards) -> Board:
    board = game.view()
    for column, pile, down in zip(board["columns"], game.piles, board["face_down"], strict=True):
        places = zip(column, pile[down:], strict=True)
        column[:] = [card if place in common else WITHHELD for card, place in places]
    if not common.issuperset(_SPIDERS_DECK.difference(game.stock, *game.piles)):
        board["completed"] = [WITHHELD for _ in board["completed"]]
    return board


def _at_home(board: Board) -> list[str]:
    from_base = (_RANKS * 2)[_RANKS.index(board["base"]) :]
    return [
        rank + top[1]
        for top in filter(None, board["foundations"])
        for rank in from_base[: from_base.index(top[0]) + 1]
    ]
