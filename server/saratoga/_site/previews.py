"""Each page's title and description in plain HTML, for search engines and link previews.

Whoever fetches a preview has no token, so it may say only what anyone with the link can read.
"""

import html
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from importlib.resources import files
from typing import Annotated

import msgspec
from aiohttp import web

import saratoga_web
from saratoga._platform.http.parameters import EstimatedNow, PathId
from saratoga._platform.http.requests import spend
from saratoga._platform.limits import REQUESTS
from saratoga._races.access import Access
from saratoga._races.service import Races
from saratoga._races.wire.views import PlayerView, RaceView, race_view
from saratoga._tournaments.service import Tournaments


@dataclass(frozen=True)
class Preview:
    title: str
    description: str
    game: str | None = None
    """Whose table the picture shows. None gives the site's own picture."""
    content: str = ""
    """HTML that stands until the page's script has run. Only a page that has some is indexed."""


class GameText(msgspec.Struct):
    title: str
    blurb: str
    guide: str


Describer = Callable[..., Awaitable[Preview | None]]

GAME_TEXTS = msgspec.json.decode(
    (files(saratoga_web) / "pages" / "games.json").read_bytes(), type=dict[str, GameText]
)
DEFAULT = Preview("Saratoga", "Solitaire as a race: same cards, same moment. No sign-up.")
_PITCH = "Everyone gets the same cards, and the first to clear them wins. No sign-up."


async def _home(request: web.Request) -> Preview:
    games = "".join(
        f'<li><a href="/how/{name}">{html.escape(text.title)}</a>. {html.escape(text.blurb)}</li>'
        for name, text in GAME_TEXTS.items()
    )
    description = f"Race friends or strangers at solitaire, or play the daily deal. {_PITCH}"
    content = f"<h1>Solitaire is better as a race.</h1><p>{description}</p><ul>{games}</ul>"
    return Preview("Saratoga: solitaire races", description, content=content)


def _of_game(title: str, description: str, *, guide: bool = False) -> Describer:
    async def describe(request: web.Request) -> Preview | None:
        game = request.match_info["game"]
        if (text := GAME_TEXTS.get(game)) is None:
            return None
        words = (each.format(game=text.title, blurb=text.blurb) for each in (title, description))
        return Preview(next(words), next(words), game, text.guide if guide else "")

    return describe


async def _open_race(
    request: web.Request, races: Races, access: Access, race_id: PathId, now: EstimatedNow
) -> RaceView:
    spend(request, REQUESTS)
    race = await races.get(race_id)
    await access.check(race, None)
    return race_view(race, now)


_OpenRace = Annotated[RaceView, _open_race]


async def _race(race: _OpenRace) -> Preview:
    game = GAME_TEXTS[race.game].title
    if race.open_until and not all(player.place for player in race.players):
        return Preview(f"A challenge at {game}", _PITCH, race.game)
    if race.state == "over":
        return Preview(_outcome(race, game), _places(race), race.game)
    host = next((player for player in race.players if player.id == race.host), None)
    if race.state == "waiting" and host and len(race.players) < race.seats:
        return Preview(f"{host.name} wants to race you at {game}", _PITCH, race.game)
    return Preview(f"A race at {game}", _PITCH, race.game)


async def _ghost(request: web.Request, race: _OpenRace) -> Preview | None:
    rival = next((each for each in race.players if each.id == request.match_info["player"]), None)
    if rival is None or race.state != "over" or race.deal is None:
        return None
    feat = "game" if rival.held else _score(race, rival)
    title = f"Can you beat {rival.name}’s {feat} at {GAME_TEXTS[race.game].title}?"
    return Preview(title, "You get the same cards, and race their recorded game.", race.game)


async def _tournament(request: web.Request, tournaments: Tournaments, access: Access) -> Preview:
    spend(request, REQUESTS)
    edit = await tournaments.read(request.match_info["id"])
    await access.check_club(edit.tournament.terms.club, edit.tournament.id, None)
    summary = await tournaments.tables.summary(edit)
    winners = " and ".join(champion.name for champion in summary.champions)
    invitation = "Join a solitaire tournament: the same cards for everyone. No sign-up."
    result = f"Won by {winners}." if winners else "A solitaire tournament that has ended."
    return Preview(summary.name, result if summary.ending else invitation, summary.games[0])


def _outcome(race: RaceView, game: str) -> str:
    first = next((player for player in race.players if player.place == 1), None)
    if race.interrupted:
        return f"An interrupted race at {game}"
    if race.draw and any(player.move_count for player in race.players):
        return f"A draw at {game}"
    if first and first.time_ms is not None and not first.held:
        return f"{first.name} won {game} in {_score(race, first)}"
    return f"The result of a race at {game}"


def _places(race: RaceView) -> str:
    if race.interrupted:
        return "The server could not be reached, so it counts for nothing."
    podium = sorted(race.players, key=lambda player: player.place or len(race.players))[:3]
    return " · ".join(f"{player.place}. {player.name}, {_score(race, player)}" for player in podium)


def _score(race: RaceView, player: PlayerView) -> str:
    if player.held:
        return "not counted" if player.ruled else "held for review"
    if player.time_ms is None:
        return f"{player.home}/{race.goal}"
    minutes, seconds = divmod(player.time_ms // 1000, 60)
    lead = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
    return f"{lead}:{seconds:02}.{player.time_ms % 1000 // 10:02}"


async def _club(request: web.Request) -> Preview:
    """The same for every club, since even its name is for members only."""
    return Preview("A club on Saratoga", "A daily deal, seasons and tournaments, for its members.")


_practice = _of_game("Play {game}", "{blurb} No sign-up.")
_leaderboard = _of_game("Daily {game} leaderboard", "The fastest wins on the day's deal.")

# By path, as in the site's `js/routes/`. A page gets `DEFAULT` if it is not here, or if its
# describer returns None or raises a `Refusal`.
DESCRIBERS: dict[str, Describer] = {
    "/": _home,
    "/how/{game}": _of_game(
        "How to play {game}", "The rules of {game} solitaire, with tips. {blurb}", guide=True
    ),
    **dict.fromkeys(("/r/{id}", "/watch/{id}", "/replay/{id}"), _race),
    "/t/{id}": _tournament,
    "/ghost/{id}/{player}": _ghost,
    **dict.fromkeys(("/c/{id}", "/c/{id}/daily", "/c/{id}/{section}"), _club),
    **dict.fromkeys(("/play/{game}", "/play/{game}/{deal}"), _practice),
    "/daily/{game}": _of_game("Today’s {game}", "One deal for everyone, and one attempt each."),
    "/match/{game}": _of_game("Race someone at {game}", _PITCH),
    "/ladder/{game}": _of_game("The {game} ladder", "Race an opponent of your own level."),
    **dict.fromkeys(("/leaderboard/{game}", "/leaderboard/{game}/{day}"), _leaderboard),
}
