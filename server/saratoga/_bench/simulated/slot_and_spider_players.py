"""Players of TriPeaks, Pyramid and Spider, in the styles of `stock_players.py`."""

from random import Random

from saratoga._bench.simulated.sight import rank
from saratoga._bench.simulated.stock_players import TASTES, Taste
from saratoga._races.rules.spider import columns_of, is_spider
from saratoga_engine import Board, Game

_MOST_MOVES = 1_500


def play(name: str, deal: int, style: str, dice: Random) -> Game:
    """Plays until the game is won or given up."""
    taste, game = TASTES[style], Game(name, deal)
    overlooked = dice.uniform(0, 0.06)
    taste = taste._replace(whim=taste.whim * dice.uniform(1, 3))
    retries = taste.retries
    while not game.won and len(game.moves) < _MOST_MOVES:
        worths = _spiders_moves(game, taste) if is_spider(name) else _slot_moves(game, taste)
        worths = {move: worth + dice.uniform(0, taste.whim) for move, worth in worths.items()}
        if "S" in game.legal_moves():
            worths = {m: worth for m, worth in worths.items() if dice.random() > overlooked}
            worths["S"] = 0
        if worths:
            game.play(max(worths, key=worths.__getitem__))
        elif not _deal_after_filling_spaces(game, dice):
            if not retries:
                break
            retries, depth = retries - 1, len(game.seen().path)
            for _ in range(dice.randint(depth // 4, depth)):
                game.play("U")
    return game


def _slot_moves(game: Game, taste: Taste) -> dict[str, float]:
    board = game.view()
    visible = {*board["slots"], *board["waste"], board.get("stock_top"), "W", "F"}
    path = game.seen().path
    worths = {}
    for move in game.legal_moves():
        if move != "S":
            after = Game(game.name, game.deal, [*path, move])
            turned_up = board["slots"].count("?") - after.view(copy=False)["slots"].count("?")
            # The careful keep a pair that would take nothing off the table.
            worth = (after.home - game.home) * 2 or taste.waste - 3.5
            worth += move.endswith("-F") * taste.safe + turned_up * taste.uncover / 4
            worths[move] = worth + 2 * _run_on(after, visible, 2 * taste.foresees)
    return worths


def _run_on(game: Game, visible: set[str | None], depth: int) -> int:
    """The most slots that could be cleared next, with cards that were in sight beforehand."""
    best, home = 0, game.home
    for move in game.legal_moves() if depth else ():
        if visible.issuperset(move.split("-")):
            if home >= game.goal - 2:  # It is not tried, since a win cannot be undone.
                return 1
            game.play(move)
            best = max(best, game.home - home + _run_on(game, visible, depth - 1))
            game.play("U")
    return best


def _spiders_moves(game: Game, taste: Taste) -> dict[str, float]:
    """Every move that cannot lead round in a circle, with its worth."""
    board, worths = game.view(copy=False), {}
    for move in game.legal_moves():
        if move == "S":
            continue
        card, (source, target) = move[:2], columns_of(move)
        under = _under(board, source, card)
        onto = next(reversed(board["columns"][target]), None)
        in_suit, buried = bool(onto and onto[1] == card[1]), board["face_down"][source]
        if under and rank(under) == rank(card) + 1 and (under[1] == card[1] or not in_suit):
            continue
        if onto or under or buried:
            worth = taste.uncover - 0.3 * buried if under is None else taste.tidy + 1
            worth += in_suit * taste.safe / 2 + 0.1 * taste.foresees * rank(card)
            worths[move] = worth + 4 if onto else worth / 2
    return worths


def _under(board: Board, source: int, card: str) -> str | None:
    column = board["columns"][source]
    start = len(column) - 1 - (rank(card) - rank(column[-1]))
    return column[start - 1] if start else None


def _deal_after_filling_spaces(game: Game, dice: Random) -> bool:
    while game.view(copy=False)["stock_count"] and is_spider(game.name):
        board, moves = game.view(copy=False), game.legal_moves()
        if "S" in moves:
            game.play("S")
            return True
        fills = [
            move
            for move in moves
            if not board["columns"][columns_of(move)[1]]
            and _under(board, columns_of(move)[0], move[:2])
        ]
        if not fills:
            break
        game.play(dice.choice(fills))
    return False
