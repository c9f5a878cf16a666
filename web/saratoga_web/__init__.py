"""The site: one HTML shell in `pages/`, and the modules, styles and art in `static/`."""

_SHELL = "shell.html"

# Keep in step with `static/js/routes.js`, which picks the view for each of these paths.
PAGES: dict[str, str] = {
    "/": _SHELL,
    "/r/{id}": _SHELL,
    "/watch/{id}": _SHELL,
    "/overlay/{id}": _SHELL,
    "/replay/{id}": _SHELL,
    "/solution/{id}": _SHELL,
    "/ghost/{id}/{player}": _SHELL,
    "/play/{game}": _SHELL,
    "/play/{game}/{deal}": _SHELL,
    "/daily/{game}": _SHELL,
    "/match/{game}": _SHELL,
    "/how/{game}": _SHELL,
    "/leaderboard/{game}": _SHELL,
    "/leaderboard/{game}/{day}": _SHELL,
    "/ratings/{game}": _SHELL,
    "/me": _SHELL,
    "/link": _SHELL,
}

NOT_FOUND_PAGE: str = _SHELL
