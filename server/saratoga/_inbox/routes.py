"""Routes for a player's own inbox."""

from functools import partial

from aiohttp import web

from saratoga._inbox.service import Inboxes
from saratoga._inbox.sockets import Listener, Pages
from saratoga._inbox.wire import InboxView
from saratoga._platform.http.requests import address_of
from saratoga._platform.http.routing import Routes
from saratoga._platform.sockets.inbox import Socket
from saratoga._platform.sockets.transport import Transport
from saratoga._players.parameters import Caller

routes = Routes()


@routes("GET /api/me/inbox")
async def get_inbox(inboxes: Inboxes, player: Caller) -> InboxView:
    return await inboxes.view(player.id)


@routes("POST /api/me/inbox/read")
async def mark_inbox_read(inboxes: Inboxes, player: Caller) -> None:
    await inboxes.mark_read(player.id)


@routes("GET /ws/inbox")
async def open_inbox_socket(request: web.Request, transport: Transport, pages: Pages) -> Socket:
    return await transport.serve(request, address_of(request), partial(Listener, pages), idle=True)
