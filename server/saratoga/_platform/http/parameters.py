"""The kinds of parameter and answer that the routes of many features share."""

import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Annotated
from urllib.parse import quote

import segno
from aiohttp import hdrs, web

from saratoga._platform.errors import BadMessage
from saratoga._platform.http.origin import is_origin
from saratoga._platform.http.requests import address_of, origin_of, spend
from saratoga._platform.http.routing import Query
from saratoga._platform.limits import RENDERINGS
from saratoga._platform.redis.database import Database
from saratoga._platform.spreadsheet import readable, to_csv

_MAX_PAGE = 200
_MAX_FILE_NAME_BYTES = 200  # File systems allow 255, and a browser may add to it.
NEEDED = "needed"  # Tells OpenAPI that the route refuses a request without a token.

Whole = Annotated[int, Query("[0-9]{1,15}", "a whole number, 0 or more", int)]
Flag = Annotated[bool, Query("0|1|false|true", "0 or 1", lambda text: text in ("1", "true"))]
Text = Annotated[str, Query(r"[\s\S]*", "text", str)]
_Format = Annotated[str, Query("json|csv", "json or csv", str)]


def _token(request: web.Request) -> str | None:
    scheme, _, token = request.headers.get(hdrs.AUTHORIZATION, "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


async def _now(database: Database) -> int:
    return await database.now()


def _estimated_now(database: Database) -> int:
    return database.estimated_now()


def _page(offset: Whole = 0, limit: Whole = 50) -> tuple[int, int]:
    return offset, min(limit, _MAX_PAGE)


def _wants_csv(format: _Format = "json") -> bool:
    return format == "csv"


def _id(request: web.Request) -> str:
    return request.match_info["id"]


Token = Annotated[str | None, _token]
NeededToken = Annotated[str | None, _token, NEEDED]
Address = Annotated[str, address_of]
Now = Annotated[int, _now]
EstimatedNow = Annotated[int, _estimated_now]  # It saves a round trip to Redis.
Page = Annotated[tuple[int, int], _page]  # The offset and the limit.
WantsCsv = Annotated[bool, _wants_csv]
PathId = Annotated[str, _id]

Spreadsheet = Annotated[web.Response, "text/csv"]


def spreadsheet(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> Spreadsheet:
    """`name` may be any text, and ends with a date. Cells are written as `readable` has them."""
    disposition = {hdrs.CONTENT_DISPOSITION: _attachment(name, "csv")}
    body = to_csv(header, (list(map(readable, row)) for row in rows))
    return web.Response(body=body, content_type="text/csv", charset="utf-8", headers=disposition)


def _attachment(name: str, ending: str) -> str:
    """As in RFC 6266: the name in ASCII for simple programs, then in any script."""
    safe = "".join(
        c if unicodedata.category(c)[0] in "LMN" or c in ",-()'’&" else " " for c in name
    )
    encoded = " ".join(safe.split()).lstrip("-, ").encode()
    if len(encoded) > _MAX_FILE_NAME_BYTES:  # The end is kept, as it has the date.
        half = _MAX_FILE_NAME_BYTES // 2
        encoded = encoded[:half] + b" " + encoded[-half:]
    whole = f"{encoded.decode(errors='ignore')}.{ending}"
    plain = re.sub(r"[^\w ,.-]", "", unicodedata.normalize("NFKD", whole), flags=re.ASCII)
    return f"attachment; filename=\"{plain.lstrip('-, ')}\"; filename*=UTF-8''{quote(whole)}"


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
