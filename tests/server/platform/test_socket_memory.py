"""A socket that has closed leaves nothing behind."""

import gc

import pytest

from saratoga._platform.sockets.inbox import Socket
from tests.support.people import DEAL, GAME, eventually


@pytest.mark.parametrize("politely", [True, False])
async def test_a_closed_socket_is_freed_without_the_garbage_collector(ada, politely):
    def sockets():
        return [thing for thing in gc.get_objects() if type(thing) is Socket]

    others = sockets()  # Held, so that those of earlier tests cannot go and upset the count.
    gc.disable()
    try:
        async with ada.wire(await ada.create_race(GAME, deal=DEAL, seats=1)) as wire:
            await wire.start()
            assert len(sockets()) == len(others) + 1
            if not politely:
                wire.socket.transport.abort()
        await eventually(lambda: len(sockets()) == len(others))
    finally:
        gc.enable()
