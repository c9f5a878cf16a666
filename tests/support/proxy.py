"""A TCP proxy on loopback that can delay, cut and lose traffic."""

import asyncio
import socket
import threading
from contextlib import suppress
from itertools import count


class Proxy:
    """Runs in a thread of its own. New connections go to each of `targets` in turn."""

    def __init__(self, target_port, delay_s=0):
        self.targets = [target_port]
        self.delay_s = delay_s
        self.refusing = False
        # When a request holds these bytes, it is passed on, and its reply is lost with the line.
        self.lose_reply_to = None
        self.replies_lost = 0
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._turns = count()
        self._writers = set()

    def __enter__(self):
        started = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._run(started)))
        self._thread.start()
        started.wait()
        return self

    def __exit__(self, *error):
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()

    def cut(self):
        """Drops every open connection."""
        asyncio.run_coroutine_threadsafe(self._cut(), self._loop).result()

    async def _cut(self):
        for writer in list(self._writers):
            writer.transport.abort()

    async def _run(self, started):
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._serve, sock=self._listener)
        started.set()
        await self._stop.wait()
        server.close()
        await self._cut()
        await asyncio.sleep(0.01)

    async def _serve(self, from_client, to_client):
        ends = [to_client]
        with suppress(OSError, asyncio.CancelledError):
            if not self.refusing:
                target = self.targets[next(self._turns) % len(self.targets)]
                from_target, to_target = await asyncio.open_connection("127.0.0.1", target)
                ends.append(to_target)
                self._writers.update(ends)
                for end in ends:
                    raw = end.get_extra_info("socket")
                    raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                await self._relay(from_client, to_client, from_target, to_target)
        self._writers.difference_update(ends)
        for end in ends:
            end.close()

    async def _relay(self, from_client, to_client, from_target, to_target):
        doomed = False

        def pass_request(data):
            nonlocal doomed
            if self.lose_reply_to is not None and self.lose_reply_to in data:
                self.lose_reply_to, doomed = None, True
            return True

        def pass_reply(data):
            self.replies_lost += doomed
            return not doomed

        await asyncio.gather(
            self._pipe(from_client, to_target, pass_request),
            self._pipe(from_target, to_client, pass_reply),
        )

    async def _pipe(self, reader, writer, passes):
        queue = asyncio.Queue()

        async def read():
            with suppress(OSError):
                while (data := await reader.read(65536)) and passes(data):
                    queue.put_nowait((self._loop.time() + self.delay_s, data))
            queue.put_nowait((self._loop.time() + self.delay_s, b""))

        async def write():
            while True:
                due, data = await queue.get()
                await asyncio.sleep(due - self._loop.time())
                if not data or writer.is_closing():
                    return writer.close()
                writer.write(data)

        await asyncio.gather(read(), write())
