"""How the table of costs uses each route and command, and which of them are allowed to grow.

A name in braces is one of `World.names`.
"""

from typing import Any, NamedTuple

from saratoga._bench.passkeys import PROOF, REGISTRATION
from saratoga._bench.world import GAME, LEAGUE, SCHEDULED, TERMS


class Example(NamedTuple):
    id: str = ""  # For `{id}` in the path. By default it follows from the path.
    body: dict[str, Any] | None = None
    who: str = "ada"
    player: str = "ada"


# By the part of the path before `{id}`. Any other is a race's.
_IDS = {
    **dict.fromkeys(("tournaments", "t"), "running"),
    **dict.fromkeys(("clubs", "c"), "club"),
    **dict.fromkeys(("players", "player"), "ada"),
    "series": "series",
    "challenges": "challenge",
    "queue": "item",
    "evidence": "ada",
}
_PLACEHOLDERS = {"game": GAME, "day": "2030-06-30", "month": "2030-07", "period": "2030-07"}
_PLACEHOLDERS |= {"deal": "1", "section": "season", "version": "1", "name": "icon.svg"}
_PLACEHOLDERS |= {"round": "1", "language": "en"}
_CODE = {"code": "{code}"}
_OFFLINE = {"id": "example-game", "game": GAME, "deal": 1, "log": [[900, "S"]]}
_OFFLINE |= {"ended_ms": 900, "ended_at": 0}
_MEMBER = "/api/clubs/{id}/members/{player}"
_ROUND = "/api/tournaments/{id}/rounds/{round}"
_AMENDMENTS = {
    f"PUT {_ROUND}/void": Example("played", {"reason": "Rain"}),
    f"PUT {_ROUND}/points/{{player}}": Example("played", {"points": 1, "reason": "Rain"}),
    f"DELETE {_ROUND}/void": Example("played"),
    f"DELETE {_ROUND}/points/{{player}}": Example("played"),
}

# A route that is not here is asked for by Ada, with no body. Cy asks for the console's.
_ROUTES = {
    "POST /api/players": Example(body={"name": "Dee"}),
    "PATCH /api/me": Example(body={"name": "Grace"}),
    "DELETE /api/me/credentials/{id}": Example("credential"),
    "POST /api/me/passkeys": Example(body=REGISTRATION),
    "POST /api/sign-in/passkey": Example(body=PROOF),
    "POST /api/sign-in/code": Example(body={"code": "{recovery_code}"}),
    **{f"{verb} /api/me/blocked/{{player}}": Example(player="ben") for verb in ("PUT", "DELETE")},
    "PATCH /api/me/preferences": Example(body={"unseen": True}),
    "POST /api/me/offline-games": Example(body={"sent_at": 0, "games": [_OFFLINE]}),
    "POST /api/link": Example(body=_CODE),
    "POST /api/link/preview": Example(body=_CODE),
    "POST /api/races": Example(body={"game": GAME}),
    "POST /api/daily/{game}": Example(who="cy"),
    "POST /api/pacer/{game}": Example(who="cy"),
    "POST /api/challenges": Example(body={"player": "{cy}", "game": GAME}),
    "POST /api/races/{id}/ghost": Example(body={"player": "{ada}"}),
    "POST /api/races/{id}/try-again": Example(body={"player": "{ada}", "move_count": 0}),
    "POST /api/races/{id}/queue": Example("live", who="cy"),
    "POST /api/races/{id}/resign": Example("live"),
    "GET /api/races/{id}/current": Example("series"),
    "GET /ws/races/{id}": Example("live"),
    "POST /api/reports": Example(body={"reason": "name", "player": "{ben}"}),
    "POST /api/races/{id}/appeal": Example("held", who="suspect"),
    "GET /api/admin/races/{id}/replay": Example("daily"),
    **{f"POST /api/admin/races/{{id}}/{act}": Example("daily") for act in ("strike", "waive")},
    "POST /api/admin/races/{id}/reinstate": Example("held"),
    **{
        f"POST /api/admin/{kind}/{{id}}/rename": Example(body={"name": "Grace"})
        for kind in ("players", "tournaments", "clubs")
    },
    "POST /api/tournaments": Example(body=TERMS | {"club": "{club}"}),
    "PATCH /api/tournaments/{id}": Example("waiting", {"name": "Plate"}),
    "GET /api/tournaments/{id}/calendar.ics": Example("waiting"),
    "POST /api/tournaments/{id}/join": Example("waiting", who="cy"),
    "POST /api/tournaments/{id}/start": Example("waiting"),
    "POST /api/tournaments/{id}/resume": Example("paused"),
    "POST /api/tournaments/{id}/organisers": Example(body={"player": "{cy}"}),
    "DELETE /api/tournaments/{id}/players/{player}": Example(player="ben"),
    "PATCH /api/tournaments/{id}/players/{player}": Example("teams", {"team": "Blues"}),
    f"PUT {_ROUND}/time": Example(body={"added_s": 60}),
    **_AMENDMENTS,
    "POST /api/clubs": Example(body={"name": "Club", "game": GAME}),
    "PATCH /api/clubs/{id}": Example(body={"name": "Circle"}),
    "POST /api/clubs/{id}/join": Example(body={"invite": "{invite}"}, who="cy"),
    "PATCH /api/clubs/{id}/members/{player}": Example(body={"organiser": True}, player="ben"),
    "DELETE /api/clubs/{id}/members/{player}": Example(player="ben"),
    "POST /api/clubs/{id}/name-check": Example(body={"invite": "{invite}", "name": "Ben"}),
    "POST /api/tournaments/{id}/request": Example("tournament", who="cy"),
    "POST /api/clubs/{id}/requests/{player}": Example(player="ben"),
    "DELETE /api/clubs/{id}/requests/{player}": Example(player="cy"),
    "POST /api/clubs/{id}/members/{player}/merge": Example(body={"into": "{ben}"}),
    "POST /api/clubs/{id}/move": Example(body={"code": "{move_code}"}, who="cy"),
    "POST /api/clubs/{id}/move/preview": Example(body={"code": "{move_code}"}, who="cy"),
    "POST /api/clubs/{id}/leagues": Example(body=LEAGUE),
    "PATCH /api/clubs/{id}/leagues/{league}": Example(body={"best": 6}),
    **{f"{verb} {_MEMBER}/code": Example(player="ben") for verb in ("POST", "DELETE")},
    "POST /api/clubs/{id}/weekly": Example(body=SCHEDULED),
    "PATCH /api/clubs/{id}/weekly/{weekly}": Example(body={"name": "Plate"}),
}
SPREADSHEETS = [
    f"GET /api/{path}?format=csv"
    for path in (
        *("series/{id}", "tournaments/{id}", "clubs/{id}"),
        *("clubs/{id}/leaderboard/{day}", "clubs/{id}/season/{month}"),
        *("clubs/{id}/leagues/{league}", "clubs/{id}/seasons", "arena", "ratings/{game}"),
        *("leaderboard/{game}/{day}", "standings/{game}/{period}"),
    )
]

# A command that is not here has no arguments. `file` is new, and `backup` holds the world.
COMMANDS = {
    "strike": "{daily}",
    "reinstate": "{held}",
    "players": "Ada",
    "rename": "{ada} Grace",
    **dict.fromkeys(("allow-rename", "ban", "unban", "grant"), "{ada}"),
    "revoke": "{cy}",
    "dismiss": "{item}",
    "rename-tournament": "{running} Plate",
    "cancel-tournament": "{running}",
    "export": "2000-01-01 today",
    "rename-club": "{club} Circle",
    "export-club": "{club} {file}",
    "delete-club": "{club}",
    "backup": "{file}",
    "restore": "{backup} --replace",
}
# A row that would have nothing to do, and the command that runs before it.
UNDOES = {
    name: command
    for act, command in (("unban", "ban"), ("allow-rename", "rename"))
    for name in (f"admin {act}", f"POST /api/admin/players/{{id}}/{act}")
}

# The rows whose cost may grow faster than their answer, and why.
_WHOLE_ACCOUNT = "it changes every table that the player is in"
_WHOLE_FIELD = "it changes every entrant's heat"
_RANKS = "a rank depends on every row, so a process reads them all once after each change"
_OWN_HEAT = "it reads the round's seating, and then one heat of up to 32 seats"
_EVERY_ROUND = "it reads one record a round, and its answer has only a few bytes of each"
MAY_GROW = {
    **dict.fromkeys(("DELETE /api/me", "admin ban", "admin unban"), _WHOLE_ACCOUNT),
    **{f"POST /api/admin/players/{{id}}/{act}": _WHOLE_ACCOUNT for act in ("ban", "unban")},
    **dict.fromkeys(("admin players", "admin moderators"), "it looks in every account"),
    **dict.fromkeys(
        ("admin strike", "POST /api/admin/races/{id}/strike"),
        "it looks through the player's games for their next best time",
    ),
    "GET /api/standings/{game}/{period}": "it adds up each day's first 100 places, and no more",
    "GET /api/me/here": "it asks after 100 opponents and about 300 clubmates, and no more",
    "GET /api/series/{id}": _EVERY_ROUND,
    "GET /api/series/{id}?format=csv": _EVERY_ROUND,
    "POST /api/tournaments/{id}/start": _WHOLE_FIELD,
    "POST /api/tournaments/{id}/end-round": _WHOLE_FIELD,
    f"PUT {_ROUND}/time": _WHOLE_FIELD,
    **dict.fromkeys(_AMENDMENTS, "the champion depends on every row"),
    "POST /api/tournaments/{id}/cancel": _WHOLE_FIELD,
    "POST /api/admin/tournaments/{id}/cancel": _WHOLE_FIELD,
    "admin cancel-tournament": _WHOLE_FIELD,
    "GET /api/tournaments/{id}": _RANKS,
    "GET /ws/tournaments/{id}": _RANKS,
    "GET /api/clubs/{id}/season/{month}": _RANKS,
    "GET /api/clubs/{id}/leagues/{league}": _RANKS,
    "POST /api/tournaments/{id}/leave": _OWN_HEAT,
    "DELETE /api/tournaments/{id}/players/{player}": _OWN_HEAT,
    **dict.fromkeys(
        ("DELETE /api/clubs/{id}", "POST /api/admin/clubs/{id}/delete"), "it removes every member"
    ),
    "POST /api/clubs/{id}/name-check": "it compares the name with every member's",
    **dict.fromkeys(
        ("POST /api/clubs/{id}/members/{player}/merge", "POST /api/clubs/{id}/move"),
        "it rewrites every day and tournament that the member has played",
    ),
    **dict.fromkeys(
        ("GET /api/clubs/{id}/members/{player}/merge", "POST /api/clubs/{id}/move/preview"),
        "it counts the member's days and tournaments",
    ),
    **dict.fromkeys(
        ("PATCH /api/me", "admin rename", "POST /api/admin/players/{id}/rename"),
        "it looks for a podium among each club's latest 10 tournaments, and no more",
    ),
    "GET /api/clubs/{id}/seasons?format=csv": "it reads a title for each of its short rows",
    "admin delete-club": "it erases every day and tournament of the club",
}
# They answer 503 until the solver has found a bot's line.
WAIT_FOR_A_BOT = ("POST /api/pacer/{game}", "POST /api/ladder/{game}")
MAY_GROW_BY_CHANCE = dict.fromkeys(
    ("POST /api/pacer/{game}", "POST /api/ladder/{game}"),
    "it draws among the latest 200 public wins, and no more",
) | {"POST /api/me/offline-games": "it rewrites a page of the history, however full that is"}
# These show only on a site of full size, so on its small one the test allows them no growth.
MAY_GROW_A_LITTLE = dict.fromkeys(
    [f"POST /api/tournaments/{{id}}/{action}" for action in ("pause", "resume", "organisers")]
    + ["GET /t/{id}", "admin rename-tournament", "POST /api/admin/tournaments/{id}/rename"],
    "a running tournament's record lists its heats, of which there are at most 32",
)


def request_for(route: str, names: dict[str, str]) -> tuple[str, str, dict[str, Any] | None, str]:
    """The method, the path, the body and the token."""
    example, (method, path) = _ROUTES.get(route, Example()), route.split()
    kind = path.partition("/{id}")[0].rpartition("/")[2]
    own = {"id": names[example.id or _IDS.get(kind, "race")], "player": names[example.player]}
    body = example.body and {
        field: value.format_map(names) if isinstance(value, str) else value
        for field, value in example.body.items()
    }
    who = "cy" if path.startswith("/api/admin/") else example.who
    return method, path.format_map(_PLACEHOLDERS | names | own), body, names[f"{who}_token"]
