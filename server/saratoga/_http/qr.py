"""QR codes of this site's pages."""

import io

import segno
from aiohttp import web

from saratoga._base.errors import BadMessage
from saratoga._base.limits import RENDERINGS
from saratoga._http.origin import is_origin
from saratoga._http.requests import origin_of, spend


def qr_code(request: web.Request, path: str) -> web.Response:
    """Of `path` on the origin that the query names, or else on the site's."""
    origin = request.query.get("origin", origin_of(request))
    if not is_origin(origin):
        raise BadMessage("origin must look like https://HOST or http://HOST:PORT.")
    picture, headers = (
        qr_picture(request, origin + path),
        {"Cache-Control": "private, max-age=3600"},
    )
    return web.Response(body=picture, content_type="image/svg+xml", headers=headers)


def qr_picture(request: web.Request, url: str) -> bytes:
    spend(request, RENDERINGS)
    picture = io.BytesIO()
    # With a fixed mask, because trying all eight would hold up the event loop.
    code = segno.make_qr(url, mask=2)
    code.save(picture, kind="svg", border=3, light="#fff", omitsize=True)
    return picture.getvalue()
