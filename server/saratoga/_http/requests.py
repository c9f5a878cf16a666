"""What every route needs from a request, and how it answers."""

import asyncio
import re
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from functools import cache
from typing import TypeVar

import msgspec
from aiohttp import hdrs, web

from saratoga._app.application import Application
from saratoga._base.errors import BadMessage, BadToken, NotFound, Refusal
from saratoga._base.limits import FIRST_FRAME_S, Rate, SearchBill
from saratoga._base.logs import log
from saratoga._domain.race import Player, Race
from saratoga._http.addresses import client_address
from saratoga._http.origin import site_origin
from saratoga._protocol.answers import Working
from saratoga._protocol.decoding import decode
from saratoga._protocol.spreadsheet import to_csv
from saratoga._realtime.sockets import Sockets
from saratoga_engine import GAMES

APP = web.AppKey("application", Application)
SOCKETS = web.AppKey("sockets", Sockets)
Body = TypeVar("Body")
_COMPRESS_FROM_BYTES = 2048
_DEFAULT_PAGE, _MAX_PAGE = 50, 200


def app_of(request: web.Request) -> Application:
    return request.app[APP]


def address_of(request: web.Request) -> str:
    forwarded_for = request.headers.getall(hdrs.X_FORWARDED_FOR, ())
    trusted = app_of(request).settings.trusted_proxies
    if forwarded_for and not trusted:
        _warn_of_untrusted_proxy()
    return client_address(request.remote or "", forwarded_for, trusted)


@cache
def _warn_of_untrusted_proxy() -> None:
    log.warning("behind a proxy, set --trusted-proxies, or all players share one address's limits")


def origin_of(request: web.Request) -> str:
    """The site as its visitors reach it, such as `https://cards.example`."""
    return app_of(request).settings.public_url or site_origin(request)


def is_secure(request: web.Request) -> bool:
    return origin_of(request).startswith("https:")


def spend(request: web.Request, rate: Rate, cost: float = 1) -> None:
    app_of(request).limits.spend(rate, address_of(request), cost)


def search_bill(request: web.Request, player: Player | None) -> SearchBill:
    return SearchBill(app_of(request).limits, address_of(request), player.id if player else None)


async def spend_shared(request: web.Request, rate: Rate) -> None:
    """Counted by all processes together."""
    await app_of(request).quotas.spend(rate, address_of(request))


def token_of(request: web.Request) -> str | None:
    scheme, _, token = request.headers.get(hdrs.AUTHORIZATION, "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


async def caller(request: web.Request) -> Player:
    if (token := token_of(request)) is None:
        raise BadToken("This needs the header Authorization: Bearer TOKEN.")
    return await app_of(request).store.players.authenticate(token)


async def race_of(request: web.Request) -> Race:
    """The race in the path, if the caller may know of it."""
    return await app_of(request).access.race(request.match_info["id"], token_of(request))


async def caller_if_known(request: web.Request) -> Player | None:
    return await app_of(request).store.players.recognise(token_of(request))


async def body_of(request: web.Request, schema: type[Body]) -> Body:
    try:
        # Nearly every body comes with its headers, and a timer costs more than reading it.
        async with nullcontext() if request.content.is_eof() else asyncio.timeout(FIRST_FRAME_S):
            data = await request.read()
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        raise BadMessage("The request's body did not arrive whole.") from None
    body: Body = decode(data, schema)
    return body


def known_game(name: str, refusal: type[Refusal] = NotFound) -> str:
    if name not in GAMES:
        raise refusal(f"There is no such game. The games are {', '.join(GAMES)}.")
    return name


def whole_number(request: web.Request, name: str, default: int) -> int:
    text = request.query.get(name) or str(default)
    if not re.fullmatch(r"[0-9]{1,15}", text):
        raise BadMessage(f"{name} must be a whole number, 0 or more.")
    return int(text)


def flag(request: web.Request, name: str) -> bool:
    text = request.query.get(name, "0")
    if text not in ("0", "1", "false", "true"):
        raise BadMessage(f"{name} must be 0 or 1.")
    return text in ("1", "true")


def page_of(request: web.Request) -> tuple[int, int]:
    """The offset and the limit."""
    limit = min(whole_number(request, "limit", _DEFAULT_PAGE), _MAX_PAGE)
    return whole_number(request, "offset", 0), limit


def wants_csv(request: web.Request) -> bool:
    wanted = request.query.get("format", "json")
    if wanted not in ("json", "csv"):
        raise BadMessage("format must be json or csv.")
    return wanted == "csv"


def spreadsheet(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> web.Response:
    """`name` goes into a header, so it must not be a user's text."""
    disposition = {hdrs.CONTENT_DISPOSITION: f'attachment; filename="{name}.csv"'}
    body = to_csv(header, rows)
    return web.Response(body=body, content_type="text/csv", charset="utf-8", headers=disposition)


def answer(body: msgspec.Struct, status: int = 200) -> web.Response:
    data = msgspec.json.encode(body)
    response = web.Response(body=data, status=status, content_type="application/json")
    if len(data) >= _COMPRESS_FROM_BYTES:
        response.enable_compression()
    return response


def still_working(ahead: int) -> web.Response:
    response = answer(Working(ahead), 202)
    response.headers[hdrs.RETRY_AFTER] = "1"
    return response
