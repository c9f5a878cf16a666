"""QR codes of this site's pages."""

import io
import re

import segno
from aiohttp import web

from saratoga._base.errors import BadMessage
from saratoga._base.limits import RENDERINGS
from saratoga._http.requests import spend

_ORIGIN = re.compile(r"https?://[A-Za-z0-9._:\[\]-]{1,200}")


def qr_code(request: web.Request, path: str) -> web.Response:
    """Of `path` on the origin that the query names."""
    origin = request.query.get("origin", "")
    if not _ORIGIN.fullmatch(origin):
        raise BadMessage("origin must look like https://HOST or http://HOST:PORT.")
    spend(request, RENDERINGS)
    picture = io.BytesIO()
    # With a fixed mask, because trying all eight would hold up the event loop.
    code = segno.make_qr(origin + path, mask=2)
    code.save(picture, kind="svg", border=3, light="#fff", omitsize=True)
    headers = {"Cache-Control": "private, max-age=3600"}
    return web.Response(body=picture.getvalue(), content_type="image/svg+xml", headers=headers)
