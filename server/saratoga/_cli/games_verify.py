"""`saratoga verify`: replays a game that was typed, pasted or downloaded."""

import argparse
import json
import re
import sys
import unicodedata
from pathlib import Path
from typing import Literal

import msgspec

from saratoga._cli.games_arguments import count
from saratoga._cli.games_output import counted_moves, picture
from saratoga_engine import GAMES, Game, MoveError

_NOT_WON, _BAD_MOVE = 1, 3

# Suit signs, with the marks that draw them as text or as emoji, and dashes from word processors.
_PLAIN = str.maketrans("♣♦♥♠♧♢♡♤‐‑‒–—−", "CDHSCDHS------", "\ufe0e\ufe0f")
# Brackets and quotes count as separators, so that a list copied from JSON reads too.
_MOVE = re.compile(r"""[^\s,;\[\]"']+""")
_SPACED_MOVE = re.compile(r"[\dATJQK][CDHS](?: ?@ ?\d+)? ?- ?")


class _SavedGame(msgspec.Struct):
    race: str
    game: str
    deal: int
    # None once the replay has expired, and for an offline game.
    log: list[tuple[int, str]] | None


class _Download(msgspec.Struct):
    saratoga_games: Literal[1]
    games: list[_SavedGame]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [--json] GAME N [MOVE ...]\n       %(prog)s [--json] FILE [RACE]"
    parser.add_argument(
        "source",
        metavar="GAME | FILE",
        help=f"one of {', '.join(GAMES)}; or a file of games, as downloaded from a profile",
    )
    which = parser.add_argument(
        "which", metavar="N | RACE", help="a deal number; or a race's id, if the file has several"
    )
    moves = parser.add_argument("moves", metavar="MOVE", nargs="+", help="default: standard input")
    # With nargs="?" and "*", argparse would refuse those that come after --json.
    which.required = moves.required = False
    parser.set_defaults(refuse=parser.error)


def verify(args: argparse.Namespace) -> int:
    try:
        if args.source.lower() in GAMES:
            game, moves = _typed(args.source.lower(), args.which, args.moves)
        else:
            game, moves = _saved(Path(args.source), args.which)
            if args.moves:
                raise ValueError("a file holds its own moves, so give only a race after it")
    except (argparse.ArgumentTypeError, ValueError) as problem:
        args.refuse(str(problem))
    return _replay(game, moves, as_json=args.json)


def _typed(name: str, number: str | None, words: list[str] | None) -> tuple[Game, list[str]]:
    if number is None:
        raise ValueError("the following arguments are required: N")
    game = Game(name, count(number))
    text = " ".join(words) if words else _standard_input()
    plain = unicodedata.normalize("NFKC", text).translate(_PLAIN).upper()
    moves = _MOVE.findall(_SPACED_MOVE.sub(lambda start: start[0].replace(" ", ""), plain))
    return game, [re.sub("10(?=[CDHS])", "T", move) for move in moves]


def _standard_input() -> str:
    if sys.stdin is None:
        return ""
    if sys.stdin.isatty():
        print("Type the moves, then Ctrl-D.", file=sys.stderr)
    # Bytes that are not text should end as a bad move with a position, like any other.
    return sys.stdin.buffer.read().decode("utf-8-sig", errors="replace")


def _saved(path: Path, race: str | None) -> tuple[Game, list[str]]:
    try:
        games = msgspec.convert(json.loads(path.read_bytes()), _Download).games
    except FileNotFoundError:
        raise ValueError(
            f"{str(path)!r:.80} is neither a file nor a game. The games are {', '.join(GAMES)}"
        ) from None
    except OSError as error:
        raise ValueError(f"cannot read {str(path)!r:.80}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path} is not a file of games from a profile: {error}") from None
    chosen = [saved for saved in games if race in (saved.race, None)]
    if not chosen:
        raise ValueError(f"{path} holds no race {race!r:.40}" if race else f"{path} holds no games")
    if len(chosen) > 1:
        raise ValueError(f"{path} holds {len(chosen)} games: name a race, such as {chosen[0].race}")
    (saved,) = chosen
    if saved.log is None:
        raise ValueError(
            f"the moves of race {saved.race} are not in {path}: it had expired, or was offline"
        )
    return Game(saved.game, saved.deal), [move for _, move in saved.log]


def _replay(game: Game, moves: list[str], *, as_json: bool) -> int:
    error = None
    for position, move in enumerate(moves, start=1):
        try:
            game.play(move)
        except MoveError as refusal:
            error = {"position": position, "move": move[:12], "message": str(refusal)}
            print(f"Move {position}, {move[:12]!r}: {refusal}", file=sys.stderr)
            break
    if as_json:
        report = {
            "won": game.won,
            "home": game.home,
            "goal": game.goal,
            "board": game.view(),
            "legal": game.legal_moves(),
        }
        print(json.dumps(report | {"error": error} if error else report))
    elif game.won:
        print(f"Won in {counted_moves(game.moves)}.")
    else:
        legal = game.legal_moves() + (["FINISH"] if game.view()["can_finish"] else [])
        print(f"{picture(game)}\n\nNot won: {game.home} home after {counted_moves(game.moves)}.")
        print(f"Legal: {' '.join(legal) or 'nothing'}")
    if error:
        return _BAD_MOVE
    return 0 if game.won else _NOT_WON
