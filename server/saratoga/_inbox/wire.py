"""An inbox as it is answered, and the messages of the socket that each page keeps."""

from msgspec import Struct

from saratoga._platform.wire import Ping, PongMessage, RefusalView


class NoticeView(Struct, kw_only=True):
    id: str
    kind: str
    at: int
    read: bool = False
    player: str | None = None
    race: str | None = None
    tournament: str | None = None
    club: str | None = None
    name: str | None = None  # With `tag`, of `player`.
    tag: str | None = None
    game: str | None = None
    outcome: str | None = None
    until: int | None = None
    tournament_name: str | None = None
    club_name: str | None = None
    starts_at: int | None = None


class InboxView(Struct):
    notices: list[NoticeView]
    now: int


class Listen(Struct, tag="listen"):
    token: str
    club: str | None = None  # The page shows this club, and wants its news.
    tournament: str | None = None  # The page shows this one, and needs no call to its rounds.


class ListeningMessage(Struct, tag="listening"):
    now: int


class InboxMessage(Struct, tag="inbox"):
    unread: int
    challenge: NoticeView | None  # The newest that is unread.
    stamp: str  # Differs whenever the list of notices does.


class RoundCall(Struct):
    name: str
    number: int
    race: str
    starts_at: int


class RoundMessage(Struct, tag="round"):
    tournament: str
    round: RoundCall | None  # None once there is no round to go to.


class ClubMessage(Struct, tag="club"):
    club: str
    news: int | None  # Differs after every change. None for anyone but a member.


ListenerMessage = Listen | Ping
InboxServerMessage = (
    ListeningMessage | InboxMessage | RoundMessage | ClubMessage | PongMessage | RefusalView
)
