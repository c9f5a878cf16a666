"""Ways to win with the engine's help. Each returns a log, which may fail to win."""

from random import Random

from saratoga._bench.simulated.padding import dither
from saratoga._bench.simulated.players import honest_game
from saratoga_engine import Game, hint, review, solve_from

_MOST_MOVES = 1_500


def by_hint(game: Game, dice: Random, dithering: float = 0) -> list[str]:
    """Asks before each move, so what was tried and undone can change the answers."""
    while len(game.moves) < _MOST_MOVES and (move := hint(game.seen()).move):
        game.play(move)
        if not game.won and dice.random() < dithering:
            dither(game, dice)
    return game.moves


def by_solver(game: Game) -> list[str]:
    return [*game.moves, *solve_from(game).moves]


def by_review(name: str, deal: int, dice: Random) -> list[str]:
    """Gives up a game early, and then plays the win that its review shows."""
    found = review(own_opening(name, deal, dice, 20))
    return [*found.line[: found.winnable_until], *found.win]


def own_opening(name: str, deal: int, dice: Random, most_card_moves: int = 6) -> Game:
    """A game in which an honest player has made a few card moves."""
    game, left = Game(name, deal), dice.randint(1, most_card_moves)
    for move in honest_game(name, deal, "random-with-undo", dice).seen().path:
        if not left:
            break
        game.play(move)
        left -= move != "S"
    return game
