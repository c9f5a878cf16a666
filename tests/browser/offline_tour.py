"""The page that stands in for one that needs the server."""


def no_connection(site, visitor, rival):
    """The tour's visitors have no service worker, so this answers as it would."""
    page = visitor.open("/").page
    kept = site.call("GET", f"/offline-files/{page.locator('html').get_attribute('lang')}")
    page.route("**/me", lambda route: route.fulfill(body=kept["shell"], content_type="text/html"))
    page.route("**/api/site?probe", lambda route: route.fulfill(status=204))
    visitor.open("/me").sees("No connection")
    yield "no-connection"
    page.goto("/robots.txt")
    page.unroute("**/me")
    page.unroute("**/api/site?probe")
