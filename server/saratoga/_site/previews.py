"""Each page's title and description in plain HTML, for search engines and link previews.

Whoever fetches a preview has no token, so it may say only what anyone with the link can read.
"""

import html
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated

from aiohttp import web

from saratoga._platform.errors import NotFound
from saratoga._platform.http.parameters import EstimatedNow, PathId
from saratoga._platform.http.requests import spend
from saratoga._platform.limits import REQUESTS
from saratoga._races.access import Access
from saratoga._races.service import Races
from saratoga._races.wire.views import PlayerView, RaceView, race_view
from saratoga._tournaments.service import Tournaments
from saratoga_web import Catalogue, Edition, GameText


@dataclass(frozen=True)
class Preview:
    title: str
    description: str
    game: str | None = None
    """Whose table the picture shows. None gives the site's own picture."""
    content: str = ""
    """HTML that stands until the page's script has run. Only a page that has some is indexed."""


Describer = Callable[..., Awaitable[Preview | None]]
PREVIEW_EDITION = web.RequestKey("preview_edition", Edition)


def _edition(request: web.Request) -> Edition:
    return request[PREVIEW_EDITION]


_Site = Annotated[Edition, _edition]


def default_preview(words: Catalogue) -> Preview:
    pitch = words.say("Solitaire as a race: same cards, same moment. No sign-up.")
    return Preview("Saratoga", pitch)


def _pitch(words: Catalogue) -> str:
    return words.say("Everyone gets the same cards, and the first to clear them wins. No sign-up.")


def _element(tag: str, text: str) -> str:
    return f"<{tag}>{html.escape(text, quote=False)}</{tag}>"


def _link(path: str, text: str) -> str:
    return f'<a href="{path}">{html.escape(text, quote=False)}</a>'


async def _home(site: _Site) -> Preview:
    say = site.words.say
    games = "".join(
        f"<dt>{_link(f'/how/{name}', text.title)}</dt>{_element('dd', text.blurb)}"
        for name, text in site.games.items()
    )
    offer = say("Race friends or strangers at solitaire, or play the daily deal.")
    description = f"{offer} {_pitch(site.words)}"
    heading = _element("h1", say("Solitaire is better as a race."))
    content = f"{heading}{_element('p', description)}<dl>{games}</dl>"
    return Preview(say("Saratoga: solitaire races"), description, content=content)


def _named_game(request: web.Request, site: _Site) -> GameText:
    if (game := site.games.get(request.match_info["game"])) is None:
        raise NotFound
    return game


_Game = Annotated[GameText, _named_game]


async def _rules(site: _Site, game: _Game) -> Preview:
    say = site.words.say
    about = say("The rules of {game} solitaire, with tips.", game=game.title)
    play = _link(f"/play/{game.id}", say("Play {game}", game=game.title))
    guide = "".join(_element(tag, text) for tag, text in game.guide) + f"<p>{play}</p>"
    title = say("How to play {game}", game=game.title)
    return Preview(title, f"{about} {game.blurb}", game.id, guide)


async def _practice(site: _Site, game: _Game) -> Preview:
    say = site.words.say
    description = f"{game.blurb} {say('No sign-up.')}"
    return Preview(say("Play {game}", game=game.title), description, game.id)


async def _daily(site: _Site, game: _Game) -> Preview:
    title = site.words.say("Today’s {game}", game=game.title)
    return Preview(title, site.words.say("One deal for everyone, and one attempt each."), game.id)


async def _match(site: _Site, game: _Game) -> Preview:
    title = site.words.say("Race someone at {game}", game=game.title)
    return Preview(title, _pitch(site.words), game.id)


async def _ladder(site: _Site, game: _Game) -> Preview:
    title = site.words.say("The {game} ladder", game=game.title)
    return Preview(title, site.words.say("Race an opponent of your own level."), game.id)


async def _leaderboard(site: _Site, game: _Game) -> Preview:
    title = site.words.say("Daily {game} leaderboard", game=game.title)
    return Preview(title, site.words.say("The fastest wins on the day's deal."), game.id)


async def _open_race(
    request: web.Request, races: Races, access: Access, race_id: PathId, now: EstimatedNow
) -> RaceView:
    spend(request, REQUESTS)
    race = await races.get(race_id)
    await access.check(race, None)
    return race_view(race, now)


_OpenRace = Annotated[RaceView, _open_race]


async def _race(site: _Site, race: _OpenRace) -> Preview:
    words, game = site.words, site.games[race.game].title
    host = next((player for player in race.players if player.id == race.host), None)
    if race.open_until and not all(player.place for player in race.players):
        title = words.say("A challenge at {game}", game=game)
    elif race.state == "over":
        return Preview(_outcome(words, race, game), _places(words, race), race.game)
    elif race.state == "waiting" and host and len(race.players) < race.seats:
        title = words.say("{name} wants to race you at {game}", name=host.name, game=game)
    else:
        title = words.say("A race at {game}", game=game)
    return Preview(title, _pitch(words), race.game)


async def _ghost(request: web.Request, site: _Site, race: _OpenRace) -> Preview | None:
    rival = next((each for each in race.players if each.id == request.match_info["player"]), None)
    if rival is None or rival.paused or race.state != "over" or race.deal is None:
        return None
    say, name, game = site.words.say, rival.name, site.games[race.game].title
    if rival.held:
        title = say("Can you beat {name}’s game at {game}?", name=name, game=game)
    else:
        score = _score(site.words, race, rival)
        title = say("Can you beat {name}’s {score} at {game}?", name=name, score=score, game=game)
    return Preview(title, say("You get the same cards, and race their recorded game."), race.game)


async def _tournament(
    request: web.Request, site: _Site, tournaments: Tournaments, access: Access
) -> Preview:
    spend(request, REQUESTS)
    edit = await tournaments.read(request.match_info["id"])
    await access.check_club(edit.tournament.terms.club, edit.tournament.id, None)
    summary, say = await tournaments.tables.summary(edit), site.words.say
    if not summary.ending:
        news = say("Join a solitaire tournament: the same cards for everyone. No sign-up.")
    elif summary.champions:
        news = say("Won by {names}.", names=" & ".join(each.name for each in summary.champions))
    else:
        news = say("A solitaire tournament that has ended.")
    return Preview(summary.name, news, summary.games[0])


def _outcome(words: Catalogue, race: RaceView, game: str) -> str:
    first = next((player for player in race.players if player.place == 1), None)
    if race.interrupted:
        return words.say("An interrupted race at {game}", game=game)
    if race.draw and any(player.move_count for player in race.players):
        return words.say("A draw at {game}", game=game)
    if first and first.time_ms is not None and not first.held:
        time = _score(words, race, first)
        return words.say("{name} won {game} in {time}", name=first.name, game=game, time=time)
    return words.say("The result of a race at {game}", game=game)


def _places(words: Catalogue, race: RaceView) -> str:
    if race.interrupted:
        return words.say("The server could not be reached, so it counts for nothing.")
    podium = sorted(race.players, key=lambda player: player.place or len(race.players))[:3]
    return " · ".join(f"{p.place}. {p.name}, {_score(words, race, p)}" for p in podium)


def _score(words: Catalogue, race: RaceView, player: PlayerView) -> str:
    if player.held:
        return words.say("not counted") if player.ruled else words.say("held for review")
    if player.time_ms is None:
        return f"{player.home}/{race.goal}"
    minutes, seconds = divmod(player.time_ms // 1000, 60)
    lead = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
    return f"{lead}:{seconds:02}.{player.time_ms % 1000 // 10:02}"


async def _club(site: _Site) -> Preview:
    """The same for every club, since even its name is for members only."""
    about = site.words.say("A daily deal, seasons and tournaments, for its members.")
    return Preview(site.words.say("A club on Saratoga"), about)


# By path, as in the site's `js/routes/`. A page gets the default preview if it is not here, or if
# its describer returns None or raises a `Refusal`.
DESCRIBERS: dict[str, Describer] = {
    "/": _home,
    "/how/{game}": _rules,
    **dict.fromkeys(("/r/{id}", "/watch/{id}", "/replay/{id}"), _race),
    "/t/{id}": _tournament,
    "/ghost/{id}/{player}": _ghost,
    **dict.fromkeys(("/c/{id}", "/c/{id}/daily", "/c/{id}/{section}"), _club),
    **dict.fromkeys(("/play/{game}", "/play/{game}/{deal}"), _practice),
    "/daily/{game}": _daily,
    "/match/{game}": _match,
    "/ladder/{game}": _ladder,
    **dict.fromkeys(("/leaderboard/{game}", "/leaderboard/{game}/{day}"), _leaderboard),
}
