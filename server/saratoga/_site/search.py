"""What search engines are told."""

import html

from aiohttp import web

from saratoga._platform.http.requests import origin_of
from saratoga._site.files import File
from saratoga_engine import GAMES
from saratoga_web import LANGUAGES


def _in_each_language(request: web.Request, path: str) -> dict[str, str]:
    """Escaped addresses, by `hreflang`. The default one goes by the browser's language."""
    url = html.escape(origin_of(request) + path)
    return {"x-default": url} | {each.tag: f"{url}?lang={each.tag}" for each in LANGUAGES}


def alternates(request: web.Request) -> str:
    return "".join(
        f'<link rel="alternate" hreflang="{tag}" href="{url}">'
        for tag, url in _in_each_language(request, request.rel_url.raw_path).items()
    )


async def robots(request: web.Request) -> web.Response:
    # Other pages say `noindex` themselves, since chat apps would heed a ban here and show no card.
    sitemap = f"{origin_of(request)}/sitemap.xml"
    text = f"User-agent: *\nDisallow: /api/\nDisallow: /ws/\nSitemap: {sitemap}\n"
    return await File("robots.txt", text).respond(request)


async def sitemap(request: web.Request) -> web.Response:
    urls = "".join(
        f"<url><loc>{url}</loc></url>"
        for path in ("/", *(f"/how/{game}" for game in GAMES))
        for url in _in_each_language(request, path).values()
    )
    text = f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{urls}</urlset>'
    return await File("sitemap.xml", text).respond(request)
