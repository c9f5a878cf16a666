"""`saratoga serve`."""

import argparse
import sys
from contextlib import ExitStack
from pathlib import Path

from saratoga._cli import options
from saratoga._cli.options import Commands, add_setting, between
from saratoga._platform.errors import OperatorError
from saratoga._platform.settings import Settings

_DISK_DOES_NOT_LAST = (
    "This host's disk does not last, so a private Redis would lose everything at the next restart;"
    " add a Redis to the app, and set REDIS_URL"
)


def register(commands: Commands) -> None:
    summary = "serve the site, the API and the sockets"
    parser = commands.add_parser("serve", help=summary, description=summary)
    parser.set_defaults(run=_run)
    add_setting(parser, "--host", str, "ADDRESS", "0.0.0.0 lets other devices in")
    add_setting(parser, "--port", between(0, 65535), "N", "0 picks a free one")
    options.add_store_settings(parser)
    for flag, read, metavar, purpose in (
        ("--redis-may-lose-data", options.yes_or_no, None, "accept a Redis that can lose data"),
        ("--ephemeral-disk", options.yes_or_no, None, "refuse to run a private Redis"),
        ("--workers", between(1, 64), "N", "server processes"),
        ("--countdown", between(0, 60, float), "SECONDS", "from ready to the start"),
        ("--spectator-delay", between(0, 3600, float), "SECONDS", "of a quick match's boards"),
        ("--daily-cup", options.cup_times, "TIMES", "in UTC, such as 12:30,19:00, or off"),
        ("--arena", options.arena_games, "GAMES", "played in turn, with commas between, or off"),
        ("--arena-round", between(1, 3600, float), "SECONDS", "the length of its rounds"),
        ("--heartbeat", between(0.1, 50, float), "SECONDS", "of silence before a ping"),
        ("--pool-size", between(1, 10_000), "N", "proven deals kept ready for each game"),
        ("--trusted-proxies", options.networks, "NETWORKS", "whose X-Forwarded-For to believe"),
        ("--public-url", options.origin, "URL", "the address to put in invites"),
        ("--contact", options.contact_link, "URL", "a link or email address for every page"),
        ("--pages-dir", Path, "DIR", "your own about.md, privacy.md and terms.md"),
        ("--refuse-words", Path, "FILE", "more words that no name may have, one a line"),
        ("--allow-words", Path, "FILE", "words that a name may have after all, one a line"),
        ("--metrics-token", options.token, "TOKEN", "lets a scraper elsewhere read /metrics"),
        ("--log-format", options.one_of("auto", "json", "text"), "FORMAT", "auto, json or text"),
        ("--no-limits", options.yes_or_no, None, "for benchmarks: no limits, and no checks"),
    ):
        add_setting(parser, flag, read, metavar, purpose)


def _run(args: argparse.Namespace) -> int:
    if sys.platform == "win32":
        raise OperatorError("The server runs on Linux and macOS. On Windows, use WSL or Docker.")
    # Imported here so that the other commands start quickly.
    from saratoga._platform.logs import configure_logs
    from saratoga._runtime.embedded_redis import embedded_redis
    from saratoga._runtime.server import check_store, listen, refuse_or_warn, serve
    from saratoga._runtime.supervisor import supervise
    from saratoga._runtime.wiring import check_files

    configure_logs(args.log_format)
    check_files(options.settings_from(args))
    if args.ephemeral_disk and not args.redis_url:
        refuse_or_warn([_DISK_DOES_NOT_LAST], accepted=args.redis_may_lose_data)
    with ExitStack() as stack:
        listener = stack.enter_context(listen(args.host, args.port))
        redis_url = args.redis_url or stack.enter_context(embedded_redis(args.data_dir))
        settings = options.settings_from(args, redis_url=redis_url, port=listener.getsockname()[1])
        check_store(settings)
        run = serve if settings.workers == 1 else supervise
        run(settings, listener, lambda: print(_welcome(settings, args), flush=True))
    return 0


def _welcome(settings: Settings, args: argparse.Namespace) -> str:
    from saratoga._platform.http.addresses import is_this_machine, network_origin

    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    lines = [f"Saratoga is at http://{f'[{host}]' if ':' in host else host}:{settings.port}"]
    if elsewhere := settings.public_url or network_origin(settings.host, settings.port):
        lines.append(f"Other devices can use {elsewhere}, and invites carry that address.")
    elif is_this_machine(settings.host) and host == settings.host:
        lines.append(
            "Only this computer can reach it. For phones on the same Wi-Fi, use"
            " `make run HOST=0.0.0.0` or `saratoga serve --host 0.0.0.0`."
        )
    if not args.redis_url:
        lines.append(f"Games and results are kept in {args.data_dir}")
    return "\n".join(lines)
