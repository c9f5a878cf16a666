"""A socket whose other side only receives: it says who it is, and after that it can only ping."""

import asyncio
from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from msgspec import Struct

from saratoga._platform.decoding import decoder
from saratoga._platform.errors import BadMessage, Refusal
from saratoga._platform.limits import FIRST_FRAME_S, MESSAGES, Allowance
from saratoga._platform.process import Platform
from saratoga._platform.sockets.peer import Peer
from saratoga._platform.wire import Ping, PongMessage

Hello = TypeVar("Hello", bound=Struct)


class Receiver(ABC, Generic[Hello]):
    def __init__(
        self, platform: Platform, peer: Peer, first: type[Hello], ping: type[Ping] = Ping
    ) -> None:
        self.allowance = Allowance(MESSAGES) if platform.limits.enforced else None
        self.peer = peer
        self.hello: Hello | None = None
        self._now = platform.database.estimated_now
        self._decode, self._first = decoder(first | ping), first.__struct_config__.tag
        self._timer = asyncio.get_running_loop().call_later(FIRST_FRAME_S, self._too_late)

    @abstractmethod
    async def begin(self, hello: Hello) -> None:
        """A refusal that it raises closes the socket."""

    def pinged(self, ping: Ping) -> None:
        self.peer.send(PongMessage(self._now()))

    def _too_late(self) -> None:
        late = f"A socket must send {self._first} within {FIRST_FRAME_S:g} seconds."
        self.peer.dismiss(BadMessage(late))

    async def receive(self, data: bytes, binary: bool) -> None:
        try:
            if self.hello is None:
                self.peer.binary = binary
            if self.allowance is not None:
                self.allowance.spend()
            message = self._decode(data, binary)
            if isinstance(message, Ping) == (self.hello is None):
                order = f"The first message must be {self._first}, and any other must be ping."
                raise BadMessage(order)
            if self.hello is None:
                self._timer.cancel()
                self.hello = message
                await self.begin(message)
            else:
                self.pinged(message)
        except Refusal as refusal:
            self.peer.dismiss(refusal)

    async def closed(self) -> None:
        self._timer.cancel()
