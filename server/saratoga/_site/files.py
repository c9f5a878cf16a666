"""Answers with a file that is in memory."""

import asyncio
import gzip
import re
from functools import cached_property
from hashlib import sha256
from mimetypes import MimeTypes

import brotli
from aiohttp import hdrs, web

_TYPES = MimeTypes()  # Python's own table, since the system's varies by machine.
_TYPES.add_type("text/javascript", ".js")
# Brotli makes these a seventh smaller than gzip does. It is too slow for what is made for each
# request, and browsers take it only over HTTPS or from localhost.
_FOR_BROTLI = ("text/javascript", "text/css")
_BROTLI_QUALITY = 10  # 11 saves 2% more, for over twice the time.


class File:
    def __init__(self, name: str, content: bytes | str) -> None:
        self._type = _TYPES.guess_type(name)[0] or "application/octet-stream"
        self._plain = content.encode(errors="replace") if isinstance(content, str) else content
        self._etag = f'W/"{sha256(self._plain).hexdigest()[:16]}"'
        self._brotli: bytes | None = None
        self._compressing = asyncio.Lock()

    @cached_property
    def _gzipped(self) -> bytes:
        return gzip.compress(self._plain, mtime=0)

    async def _in_brotli(self) -> bytes:
        async with self._compressing:
            self._brotli = self._brotli or await asyncio.to_thread(
                brotli.compress, self._plain, quality=_BROTLI_QUALITY
            )
        return self._brotli

    async def respond(self, request: web.Request, caching: str = "no-cache") -> web.Response:
        headers = {"Cache-Control": caching, "ETag": self._etag, "Vary": "Accept-Encoding"}
        if request.headers.get(hdrs.IF_NONE_MATCH) == self._etag:
            return web.Response(status=304, headers=headers)
        body, accepted = self._plain, re.split(r"\W+", request.headers.get("Accept-Encoding", ""))
        if "br" in accepted and self._type in _FOR_BROTLI:
            body, headers["Content-Encoding"] = await self._in_brotli(), "br"
        elif "gzip" in accepted:
            body, headers["Content-Encoding"] = self._gzipped, "gzip"
        charset = "utf-8" if self._type.startswith("text/") else None
        return web.Response(body=body, headers=headers, content_type=self._type, charset=charset)
