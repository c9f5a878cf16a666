"""Games and deal numbers as people type them on a command line."""

import argparse
import re
import unicodedata
from typing import NoReturn

from saratoga_engine import GAMES, MAX_DEAL

BAD_USAGE = 2

# Separators count only between groups of three, so that "1,2,3" is never taken for deal 123.
_NUMBER = re.compile(r"#?\s*(\d+|\d{1,3}(?:[,_ ]\d{3})+)")


def keep_errors_to_one_line(parser: argparse.ArgumentParser) -> None:
    def error(message: str) -> NoReturn:
        parser.exit(BAD_USAGE, f"{parser.prog}: {message}\n")

    parser.error = error  # type: ignore[method-assign]


def add_game(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game", metavar="GAME", type=str.lower, choices=GAMES, help="one of: %(choices)s"
    )


def count(text: str) -> int:
    """A whole number from 1 to MAX_DEAL, such as 1234, #1234 or 1,234."""
    match = _NUMBER.fullmatch(unicodedata.normalize("NFKC", text).strip())
    if match is None:
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a whole number such as 1234")
    digits = re.sub(r"\D", "", match[1]).lstrip("0") or "0"
    # The length comes first because int() refuses thousands of digits.
    if len(digits) > len(str(MAX_DEAL)) or not 1 <= int(digits) <= MAX_DEAL:
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not between 1 and {MAX_DEAL:,}")
    return int(digits)


def _refuse_what_may_be_a_list(text: str) -> None:
    """Where several deals may be given, 100,200 could be one number or two."""
    text = unicodedata.normalize("NFKC", text).strip()
    parts = re.split(r"\s*[, ]\s*", text)
    # No number starts with a zero, so 1,000,020 is not a list.
    if len(parts) > 1 and all(re.fullmatch(r"#?[1-9]\d*([-–]#?[1-9]\d*)?", part) for part in parts):
        several, one = " ".join(parts)[:40], "".join(parts)[:40]
        if all(_NUMBER.fullmatch(end) for end in re.split("[-–]", text)):
            raise argparse.ArgumentTypeError(
                f"{text[:40]!r} is ambiguous: write {one} with no separator, or {several} as a list"
            )
        raise argparse.ArgumentTypeError(f"write a list as separate arguments: {several}")


def deal_range(text: str) -> range:
    """One deal number, or two with a dash between them, both included."""
    first, dash, last = text.replace("–", "-").partition("-")
    _refuse_what_may_be_a_list(text)
    if not (first and dash and last):
        first = last = text
    deals = range(count(first), count(last) + 1)
    if not deals:
        raise argparse.ArgumentTypeError(f"the range {text[:40]!r} runs backwards")
    return deals
