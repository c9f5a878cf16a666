"""The baseline: aiohttp on uvloop, passing a move's frames with no rules and no store.

It has the server's codec and garbage collector settings, so neither flatters the comparison.
"""

from collections import defaultdict

import msgspec
import uvloop
from aiohttp import web

from saratoga._runtime.server import listen, raise_open_file_limit, tune_garbage_collector
from saratoga_engine import Game

_BOARD = Game("canfield-1", 1, "SSS").view()
_encode, _decode = msgspec.msgpack.Encoder().encode, msgspec.msgpack.Decoder().decode
_races: defaultdict[str, list[web.WebSocketResponse]] = defaultdict(list)


async def _relay(request: web.Request) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(compress=False)
    await socket.prepare(request)
    player = request.match_info["id"]
    sockets = _races[player]
    sockets.append(socket)
    async for frame in socket:
        message = _decode(frame.data)
        if message["type"] == "join":
            continue
        seq = message.get("seq", 0)
        board = {"type": "board", "player": player, "seq": seq, "board": _BOARD}
        await socket.send_bytes(_encode(board))
        progress = {
            "type": "progress",
            "player": player,
            "seq": seq,
            "home": 1,
            "reserve_count": 13,
        }
        for other in sockets:
            if other is not socket and seq:
                await other.send_bytes(_encode(progress))
    sockets.remove(socket)
    return socket


def main() -> None:
    raise_open_file_limit()
    app, listener = web.Application(), listen("127.0.0.1", 0)
    app.router.add_get("/ws/races/{id}", _relay)
    tune_garbage_collector()
    print(f"The relay is at http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    web.run_app(app, sock=listener, backlog=4096, print=None, loop=uvloop.new_event_loop())


if __name__ == "__main__":
    main()
