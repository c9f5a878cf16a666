"""Sets up the routes about the server itself."""

from saratoga._platform.process import Platform
from saratoga._site.routes import routes


def setup(platform: Platform) -> None:
    platform.router.add(routes)
