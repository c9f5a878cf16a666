"""What the messages on a race's socket mean. It needs no socket, only a Peer to write to."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from saratoga._platform.errors import BadMessage, ErrorCode, Forbidden, Refusal
from saratoga._platform.limits import FIRST_FRAME_S, MESSAGES, Allowance
from saratoga._platform.sockets.inbox import FLOOD_PAUSE_S
from saratoga._platform.sockets.peer import Peer
from saratoga._platform.wire import Ping, PongMessage
from saratoga._races.sockets.hub import Hub
from saratoga._races.sockets.room import Room
from saratoga._races.sockets.session import Session, SessionNeeds
from saratoga._races.wire.incoming import Join, Message, Move, React, Watch, read_message
from saratoga_engine import phrase

_FINAL_CODES = (ErrorCode.REPLACED, ErrorCode.NO_SUCH_RACE)


@dataclass(slots=True, eq=False)
class RaceConnection:
    _hub: Hub
    _needs: SessionNeeds
    _race_id: str
    _device: str
    _peer: Peer
    allowance: Allowance | None = None
    _room: Room | None = None
    _session: Session | None = None
    _unfollow: Callable[[], None] | None = None
    _first_frame: asyncio.TimerHandle = field(init=False)

    def __post_init__(self) -> None:
        self.allowance = Allowance(MESSAGES) if self._needs.limits.enforced else None
        self._first_frame = asyncio.get_running_loop().call_later(FIRST_FRAME_S, self._too_late)

    def _too_late(self) -> None:
        late = phrase(
            "A socket must send join or watch within {seconds} seconds.", seconds=int(FIRST_FRAME_S)
        )
        self._peer.dismiss(BadMessage(late))

    def receive(self, data: bytes, binary: bool) -> Awaitable[None] | None:
        """An ordinary move is dealt with at once. Anything else returns work to await."""
        if self._room is None:
            self._peer.binary = binary
        seq = None
        try:
            try:
                message = read_message(data, binary)
                if type(message) is Move:
                    seq = message.seq
            finally:
                if self.allowance is not None:
                    self.allowance.spend()  # An unreadable message counts too.
        except Refusal as refusal:
            return self._refuse(refusal, seq)
        if type(message) is not Move or self._session is None:
            return self._finish(self._handle(message), seq)
        pending = self._session.moves.move(message.seq, message.move)
        return None if pending is None else self._finish(pending, seq)

    async def _finish(self, work: Awaitable[None], seq: int | None) -> None:
        try:
            await work
        except Refusal as refusal:
            await self._refuse(refusal, seq)

    async def _refuse(self, refusal: Refusal, seq: int | None) -> None:
        if self._room is None or refusal.code in _FINAL_CODES:
            self._peer.dismiss(refusal)
        elif seq is not None and self._session is not None:
            self._session.moves.turn_down(seq, refusal)
        else:
            self._peer.refuse(refusal, seq)
        if refusal.code == ErrorCode.RATE_LIMITED:
            await asyncio.sleep(FLOOD_PAUSE_S)

    async def _handle(self, message: Message) -> None:
        if self._room is None:
            self._first_frame.cancel()
            try:
                async with self._hub.admission.turn(self._peer):
                    await self._begin(message)
            except Refusal as refusal:
                self._peer.dismiss(refusal)
        elif isinstance(message, Ping):
            self._peer.send(PongMessage(self._room.now()))
        elif self._session is not None:
            await self._session.handle(message)
        elif isinstance(message, Join | Watch):
            raise BadMessage("This socket is already watching the race.")
        elif isinstance(message, React):
            raise Forbidden("Spectators cannot react.")
        else:
            raise Forbidden("Spectators cannot play.")

    async def _begin(self, message: Message) -> None:
        hub, peer = self._hub, self._peer
        if not isinstance(message, Join | Watch):
            raise BadMessage("The first message must be join or watch.")
        peer.token = message.token or ""
        if isinstance(message, Watch):
            self._room = hub.enter(self._race_id, peer)
            await hub.watch(self._room, peer, message.token)
        else:
            player = await self._needs.players.authenticate(message.token)
            peer.player_id = player.id
            self._room = hub.enter(self._race_id, peer)
            await hub.register(self._room)
            self._session = Session(self._needs, self._room, peer, player.id, hub.new_socket_id())
            await self._session.sit_down(player, message, self._device)
        race, access = self._room.known_race(), self._needs.access
        self._unfollow = access.follow(race.club, race.tournament, message.token, peer.dismiss)

    async def closed(self) -> None:
        self._first_frame.cancel()
        if self._unfollow is not None:
            self._unfollow()
        try:
            if self._session is not None and not self._hub.stopping:
                await self._session.leave()
        finally:
            if self._room is not None:
                self._hub.leave(self._room, self._peer)
