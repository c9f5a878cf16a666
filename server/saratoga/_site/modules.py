"""Which scripts a page will ask for.

A browser finds imports one level at a time, at a round trip each, unless the page lists them.
"""

import posixpath
import re
from collections.abc import Mapping

_STATIC_IMPORT = re.compile(rb'^import [^;]*?from "(\.[^"]+)";$', re.MULTILINE)
_LAUNCH = "js/pages/launch.js"
# The pages on which a stranger lands.
_FIRST_MODULES = {
    "/": "js/pages/home.js",
    "/r/{id}": "js/pages/race.js",
    "/play/{game}": _LAUNCH,
    "/play/{game}/{deal}": _LAUNCH,
    "/daily/{game}": _LAUNCH,
    "/match/{game}": _LAUNCH,
}


def modules_of(page: str, static: Mapping[str, bytes]) -> list[str]:
    found = ["js/main.js", *filter(None, [_FIRST_MODULES.get(page)])]
    for module in found:
        for imported in _STATIC_IMPORT.findall(static[module]):
            name = posixpath.normpath(posixpath.join(module, "..", imported.decode()))
            if name not in found:
                found.append(name)
    return found[1:]
