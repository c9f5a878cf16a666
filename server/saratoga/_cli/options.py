"""Flags that can also be set in the environment, and the readers that check their values."""

import argparse
import os
import re
from collections.abc import Callable
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from platformdirs import user_data_path

from saratoga._platform.settings import Settings
from saratoga._tournaments.rules.daily_cup import parse_times
from saratoga_engine import GAMES

if TYPE_CHECKING:
    Commands: TypeAlias = argparse._SubParsersAction[argparse.ArgumentParser]
else:
    Commands = Any

# Hosting services set these two under their usual names.
_USUAL_VARIABLES = {"port": "PORT", "redis_url": "REDIS_URL"}


def add_setting(
    parser: argparse.ArgumentParser,
    flag: str,
    read: Callable[[str], object],
    metavar: str | None,
    purpose: str,
    default: object = None,
) -> None:
    """With no `metavar` the flag is a switch."""
    name = flag.removeprefix("--").replace("-", "_")
    variable = _USUAL_VARIABLES.get(name, f"SARATOGA_{name.upper()}")
    default = getattr(Settings, name, default)
    shown = "" if default in (None, ()) or metavar is None else f"; default {default}"
    # argparse puts a default that is text through `read`, so a bad variable is refused too.
    options: dict[str, Any] = {"default": os.environ.get(variable) or default, "type": read}
    if metavar is None:
        options |= {"nargs": "?", "const": True, "metavar": "yes|no"}
    else:
        options["metavar"] = metavar
    parser.add_argument(flag, help=f"{purpose} (${variable}{shown})".replace("%", "%%"), **options)


def add_store_settings(parser: argparse.ArgumentParser) -> None:
    add_setting(parser, "--redis-url", str, "URL", "the Redis to use, instead of a private one")
    add_setting(parser, "--redis-insecure-tls", yes_or_no, None, "accept any Redis certificate")
    folder = user_data_path("saratoga")
    add_setting(parser, "--data-dir", Path, "DIR", "the private Redis's files", folder)
    add_setting(parser, "--retention-days", between(1, 3650), "N", "how long races are kept")


def settings_from(args: argparse.Namespace, **overrides: Any) -> Settings:
    given = {name: value for name, value in vars(args).items() if name in Settings.__annotations__}
    return Settings(**given | overrides)


def between(low: float, high: float, kind: type[float] = int) -> Callable[[str], Any]:
    def read(text: str) -> float:
        try:
            if low <= kind(text) <= high:
                return kind(text)
        except ValueError:
            pass
        what = "a whole number" if kind is int else "a number"
        raise argparse.ArgumentTypeError(f"{text!r} is not {what} from {low} to {high}")

    return read


def yes_or_no(text: str) -> bool:
    if text.lower() not in ("1", "yes", "true", "0", "no", "false"):
        raise argparse.ArgumentTypeError(f"{text!r} is neither yes nor no")
    return text.lower() in ("1", "yes", "true")


def one_of(*choices: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text not in choices:
            raise argparse.ArgumentTypeError(f"{text!r} is not one of {', '.join(choices)}")
        return text

    return read


def networks(text: str) -> tuple[IPv4Network | IPv6Network, ...]:
    try:
        return tuple(ip_network(part, strict=False) for part in text.replace(",", " ").split())
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def cup_times(text: str) -> str:
    try:
        parse_times(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return text


def arena_games(text: str) -> tuple[str, ...]:
    games = tuple(text.lower().replace(",", " ").split())
    if games == ("off",):
        return ()
    if not games or not set(games) <= set(GAMES):
        raise argparse.ArgumentTypeError(f"give off, or some of {', '.join(GAMES)}")
    return games


def origin(text: str) -> str:
    if not re.fullmatch(r"https?://[A-Za-z0-9._:\[\]-]+/?", text):
        raise argparse.ArgumentTypeError(f"{text!r} should look like https://HOST, with no path")
    return text.removesuffix("/")


def token(text: str) -> str:
    if not re.fullmatch(r"[!-~]+", text.strip()):
        raise argparse.ArgumentTypeError("it must be printable ASCII, with no spaces")
    return text.strip()


def contact_link(text: str) -> str:
    if re.fullmatch(r"(https?://|mailto:)\S+", text):
        return text
    if re.fullmatch(r"[^\s@:]+@[^\s@]+", text):
        return f"mailto:{text}"
    raise argparse.ArgumentTypeError(f"{text!r} is neither a web address nor an email address")
