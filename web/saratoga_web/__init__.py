"""The site: one HTML shell in `pages/`, and the modules, styles and art in `static/`."""

# Keep in step with `static/js/routes.js`, which picks the view for each of these paths.
PAGES: tuple[str, ...] = (
    "/",
    "/r/{id}",
    "/watch/{id}",
    "/overlay/{id}",
    "/replay/{id}",
    "/solution/{id}",
    "/review/{id}/{player}",
    "/ghost/{id}/{player}",
    "/play/{game}",
    "/play/{game}/{deal}",
    "/daily/{game}",
    "/match/{game}",
    "/how/{game}",
    "/learn/{game}",
    "/leaderboard/{game}",
    "/leaderboard/{game}/{day}",
    "/ratings/{game}",
    "/calendar/{game}",
    "/player/{id}",
    "/me",
    "/link",
)
