"""Routes about the server itself."""

import secrets
from functools import cache
from importlib.metadata import version
from typing import Annotated, Any

import msgspec
from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST

from saratoga._daily.service import Dailies
from saratoga._inbox.wire import InboxServerMessage, ListenerMessage
from saratoga._matches.matchmaking import Matchmaker
from saratoga._platform.errors import Forbidden, Unavailable
from saratoga._platform.http.openapi import describe
from saratoga._platform.http.origin import comes_straight_from_here
from saratoga._platform.http.parameters import EstimatedNow, Token
from saratoga._platform.http.requests import answer, invite_origin
from saratoga._platform.http.routing import Route, Router, Routes
from saratoga._platform.metrics import render
from saratoga._platform.redis import health
from saratoga._platform.redis.database import Database
from saratoga._platform.settings import Settings
from saratoga._players.parameters import Visitor
from saratoga._races.rules.games import tempo_of
from saratoga._races.wire.incoming import Message
from saratoga._races.wire.outgoing import ServerMessage
from saratoga._site.wire import Activity, Health, Site, TimeLimits
from saratoga._tournaments.arena.service import Arena
from saratoga._tournaments.arena.wire import ArenaServerMessage
from saratoga._tournaments.roll_messages import FollowerMessage, TournamentServerMessage
from saratoga_engine import GAMES

routes = Routes()
_VERSION = version("saratoga-solitaire")
_MESSAGES = {
    "ClientMessage": Message,
    "ServerMessage": ServerMessage,
    "ListenerMessage": ListenerMessage,
    "InboxServerMessage": InboxServerMessage,
    "FollowerMessage": FollowerMessage,
    "TournamentServerMessage": TournamentServerMessage,
    "ArenaServerMessage": ArenaServerMessage,
}


@routes("GET /healthz")
async def check_health(database: Database) -> Health:
    if not await health.answers(database):
        raise Unavailable("Redis is not answering.")
    return Health("ok")


@routes("GET /metrics")
async def get_metrics(
    request: web.Request, settings: Settings, sent: Token
) -> Annotated[web.Response, "text/plain"]:
    token = settings.metrics_token
    scraper = token and secrets.compare_digest(
        token.encode(), (sent or "").encode(errors="replace")
    )
    # A trusted proxy adds a header. Any other may be on this machine and leave no trace.
    may_be_hidden = settings.public_url and not settings.trusted_proxies
    if not scraper and (may_be_hidden or not comes_straight_from_here(request)):
        raise Forbidden(
            "Metrics need the server's --metrics-token, as Authorization: Bearer TOKEN."
        )
    return web.Response(body=render(), headers={"Content-Type": CONTENT_TYPE_LATEST})


@routes("GET /api/site")
async def get_site(request: web.Request, settings: Settings, now: EstimatedNow) -> Site:
    origin, delay_ms = invite_origin(request), round(settings.spectator_delay * 1000)
    arena = settings.arena != ()
    limits = {game: TimeLimits(tempo_of(game).race_s, tempo_of(game).round_s) for game in GAMES}
    return Site(
        _VERSION, list(GAMES), now, origin, settings.retention_days, delay_ms, arena, limits
    )


@routes("GET /api/lobby")
async def get_activity(
    matchmaker: Matchmaker, dailies: Dailies, arena: Arena, reader: Visitor
) -> Activity:
    played = await dailies.played_today(reader.id) if reader else {}
    waiting = await matchmaker.waiting(reader.id if reader else None)
    return Activity(waiting, played, await arena.glance())


@routes("GET /api/openapi.json", cost=1)
async def get_openapi(router: Router) -> Annotated[web.Response, dict[str, Any]]:
    return answer(_openapi(tuple(router.routes)))


@cache
def _openapi(table: tuple[Route, ...]) -> msgspec.Raw:
    document = describe(table, {"title": "Saratoga", "version": _VERSION}, _MESSAGES)
    return msgspec.Raw(msgspec.json.encode(document))
