"""Answers with a file that is in memory."""

import gzip
from functools import cached_property
from hashlib import sha256
from mimetypes import MimeTypes

from aiohttp import hdrs, web

_TYPES = MimeTypes()  # Python's own table, since the system's varies by machine.
_TYPES.add_type("text/javascript", ".js")


class File:
    def __init__(self, name: str, content: bytes | str) -> None:
        self._type = _TYPES.guess_type(name)[0] or "application/octet-stream"
        self._plain = content.encode(errors="replace") if isinstance(content, str) else content
        self._etag = f'W/"{sha256(self._plain).hexdigest()[:16]}"'

    @cached_property
    def _gzipped(self) -> bytes:
        return gzip.compress(self._plain, mtime=0)

    async def respond(self, request: web.Request, caching: str = "no-cache") -> web.Response:
        headers = {"Cache-Control": caching, "ETag": self._etag, "Vary": "Accept-Encoding"}
        if request.headers.get(hdrs.IF_NONE_MATCH) == self._etag:
            return web.Response(status=304, headers=headers)
        body = self._plain
        if "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
            body, headers["Content-Encoding"] = self._gzipped, "gzip"
        charset = "utf-8" if self._type.startswith("text/") else None
        return web.Response(body=body, headers=headers, content_type=self._type, charset=charset)
