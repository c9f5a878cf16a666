"""Who is asking, as the parameter of a route."""

from typing import Annotated

from saratoga._platform.errors import BadToken
from saratoga._platform.http.parameters import NeededToken, Token
from saratoga._players.rules import Player
from saratoga._players.store.players import Players


def _own_token(token: NeededToken) -> str:
    if token is None:
        raise BadToken("This needs the header Authorization: Bearer TOKEN.")
    return token


OwnToken = Annotated[str, _own_token]  # Present, but not checked.


async def _caller(players: Players, token: OwnToken) -> Player:
    return await players.authenticate(token)


async def _reader(players: Players, token: Token) -> Player | None:
    return await players.recognise(token)


Caller = Annotated[Player, _caller]
Visitor = Annotated[Player | None, _reader]  # None for a stranger.
