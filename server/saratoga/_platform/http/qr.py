"""QR codes of this site's pages."""

import io
from typing import Annotated

import segno
from aiohttp import web

from saratoga._platform.errors import BadMessage
from saratoga._platform.http.origin import is_origin
from saratoga._platform.http.parameters import Text
from saratoga._platform.http.requests import origin_of, spend
from saratoga._platform.limits import RENDERINGS

Picture = Annotated[web.Response, "image/svg+xml"]


def _origin(request: web.Request, origin: Text = "") -> str:
    if not is_origin(origin := origin or origin_of(request)):
        raise BadMessage("origin must look like https://HOST or http://HOST:PORT.")
    return origin


Origin = Annotated[str, _origin]  # The one that the query names, or else the site's.


def qr_code(request: web.Request, url: str) -> Picture:
    picture, headers = qr_picture(request, url), {"Cache-Control": "private, max-age=3600"}
    return web.Response(body=picture, content_type="image/svg+xml", headers=headers)


def qr_picture(request: web.Request, url: str) -> bytes:
    spend(request, RENDERINGS)
    picture = io.BytesIO()
    # With a fixed mask, because trying all eight would hold up the event loop.
    code = segno.make_qr(url, mask=2)
    code.save(picture, kind="svg", border=3, light="#fff", omitsize=True)
    return picture.getvalue()
