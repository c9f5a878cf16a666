"""For tests of the service worker: a line that can fail, and a look at what a browser stores."""

import re
from contextlib import suppress

from tests.support.proxy import Proxy

CACHES = """async () => Object.fromEntries(await Promise.all((await caches.keys()).map(
    async (name) => [name, (await (await caches.open(name)).keys()).map(
        ({url}) => new URL(url).pathname)])))"""
_EVERYTHING = """async () => {
    const found = [JSON.stringify([localStorage, sessionStorage, await indexedDB.databases()])];
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const request of await cache.keys()) {
            const answer = await cache.match(request);
            found.push(request.url, ...request.headers, ...answer.headers, await answer.text());
        }
    }
    return found.join();
}"""


class Line(Proxy):
    """Notes what is asked for, and fails in the ways that a phone's line does."""

    def __init__(self, target_port):
        super().__init__(target_port)
        self.asked = []
        self._fault = None

    def fail(self, how):
        """`cut`, `hang`, or the status with which a proxy says that it has no server."""
        self._fault, self.refusing = how, how == "cut"
        self.cut()

    def mend(self):
        self.fail(None)

    async def _serve(self, from_client, to_client):
        if (fault := self._fault) in (None, "cut"):
            return await super()._serve(from_client, to_client)
        self._writers.add(to_client)
        with suppress(OSError):
            while await from_client.read(65536) and fault == "hang":
                pass
            head = f"HTTP/1.1 {fault} No Server\r\nContent-Type: text/html\r\nConnection: close"
            to_client.write(f"{head}\r\n\r\n<h1>Gateway</h1>".encode())
        self._writers.discard(to_client)
        return to_client.close()

    async def _pipe(self, reader, writer, passes):
        def noted(data):
            if found := re.match(rb"GET (\S+) HTTP", data):
                self.asked.append(found[1].decode())
            return passes(data)

        await super()._pipe(reader, writer, noted)


def release_of(visitor):
    return visitor.page.locator("link[rel=stylesheet]").get_attribute("href").split("/")[2]


def wait_until_kept(visitor):
    """Until the page's release and language, and no other, are kept. Returns the paths."""
    name = f"saratoga-{release_of(visitor)}-{visitor.page.locator('html').get_attribute('lang')}"

    def whole():
        kept = visitor.page.evaluate(CACHES)
        # The back of the cards is the last thing to be kept.
        return list(kept) == [name] and any("/backs/" in each for each in kept[name]) and kept[name]

    return visitor.until(whole, f"the cache {name}")


def all_that_is_stored(page):
    return page.evaluate(_EVERYTHING)
