"""However a client's bytes are cut up, its messages are handled once and in order."""

import asyncio
import json
import random
from contextlib import closing

import pytest
from websockets.frames import Frame, Opcode

from saratoga._races.sockets.session import Session
from tests.support.people import DEAL, GAME, eventually, winning_line
from tests.support.processes import PATIENCE_S

MOVE = b'{"type":"move","seq":1,"move":"S"}'


def whole_frame(message):
    return Frame(Opcode.TEXT, json.dumps(message).encode()).serialize(mask=True)


def frames_of(seq, move, dice):
    """One message, sometimes long, behind a ping, or in two fragments."""
    text = json.dumps({"type": "move", "seq": seq, "move": move}).encode()
    text += b" " * dice.choice([0, 0, 0, 200])
    frames = [Frame(Opcode.TEXT, text)]
    if seq > 60 and dice.random() < 0.2:
        frames = [Frame(Opcode.TEXT, text[:9], fin=False), Frame(Opcode.CONT, text[9:])]
    if dice.random() < 0.1:
        frames.insert(0, Frame(Opcode.PING, b""))
    return b"".join(frame.serialize(mask=True) for frame in frames)


@pytest.mark.parametrize("seed", range(4))
async def test_moves_sent_alone_together_and_in_pieces_all_arrive_in_order(ada, seed):
    dice, line = random.Random(seed), winning_line()
    async with ada.wire(await ada.create_race(GAME, deal=DEAL, seats=1)) as wire:
        await wire.start()
        for seq, move in enumerate(line, 1):
            data = frames_of(seq, move, dice)
            cut = dice.randrange(len(data)) if seq > 30 * seed and dice.random() < 0.2 else 0
            for piece in filter(None, (data[:cut], data[cut:])):
                wire.socket.transport.write(piece)
                for _ in range(dice.randrange(4)):
                    await asyncio.sleep(0)
        acknowledged = [(await wire.next("board", "error"))["seq"] for _ in line]
    assert acknowledged == list(range(1, len(line) + 1))
    assert "error" not in [message["type"] for message in wire.heard]


async def test_a_message_waits_for_the_work_of_the_one_before(ada):
    async with ada.wire(await ada.create_race(GAME, deal=DEAL, seats=1)) as wire:
        await wire.start()
        await wire.everything_so_far()
        messages = [{"type": "resign"}, {"type": "move", "seq": 1, "move": "S"}]
        wire.socket.transport.write(b"".join(map(whole_frame, messages)))
        assert (await wire.next("board", "error"))["code"] == "not_running"


@pytest.mark.parametrize("started", [False, True])
@pytest.mark.parametrize(
    ("frames", "code"),
    [
        (Frame(Opcode.TEXT, MOVE).serialize(mask=False), 1002),
        (Frame(Opcode.PING, b"").serialize(mask=False), 1002),
        (whole_frame({"type": "ping", "x": "." * 300}) + b"\x82\x00", 1002),
        (Frame(Opcode.TEXT, MOVE.replace(b"S", b"\xff")).serialize(mask=True), 1007),
        (Frame(Opcode.TEXT, MOVE + b" " * 200 + b"\xc3").serialize(mask=True), 1007),
    ],
    ids=["unmasked", "unmasked ping", "unmasked behind a long one", "not UTF-8", "cut UTF-8"],
)
async def test_a_frame_that_breaks_the_standard_closes_the_socket(ada, started, frames, code):
    race_id = await ada.create_race(GAME, deal=DEAL, seats=1)
    async with ada.wire(race_id, "join" if started else None) as wire:
        if started:
            await wire.start()
        wire.socket.transport.write(frames)
        assert await wire.close_code() == code
    assert (await ada.race(race_id))["players"][0]["move_count"] == 0


async def test_a_character_may_be_split_between_fragments(ada):
    async with ada.wire(await ada.create_race(GAME, deal=DEAL, seats=1)) as wire:
        await wire.start()
        parts = [Frame(Opcode.TEXT, MOVE[:-1] + b',"\xc3', fin=False)]
        parts.append(Frame(Opcode.CONT, b'\xa9":1}'))
        wire.socket.transport.write(b"".join(part.serialize(mask=True) for part in parts))
        assert (await wire.next("board", "error"))["seq"] == 1


async def test_a_client_may_send_its_first_message_along_with_the_handshake(site, ada):
    race_id = await ada.create_race(GAME, deal=DEAL, seats=1)
    join = whole_frame({"type": "join", "token": ada.token})
    reader, writer = await asyncio.open_connection(site.server.host, site.server.port)
    handshake = (
        f"GET /ws/races/{race_id} HTTP/1.1\r\nHost: test\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: YSBoYXN0eSBjbGllbnQhIQ==\r\n\r\n"
    )
    with closing(writer):
        async with asyncio.timeout(PATIENCE_S):
            writer.write(handshake.encode() + join)
            await reader.readuntil(b"\r\n\r\n")
            writer.write(whole_frame({"type": "ready"}))
            assert await reader.readuntil(b"foundations")


async def test_a_fault_in_handling_a_message_closes_its_socket_and_is_logged(
    ada, monkeypatch, caplog
):
    async def fail(self, message):
        raise RuntimeError("broken")

    async with ada.wire(await ada.create_race(GAME, deal=DEAL, seats=1)) as wire:
        await wire.start()
        monkeypatch.setattr(Session, "handle", fail)
        await wire.send("resign")
        await wire.close_code()
    await eventually(lambda: "broken" in caplog.text)
    caplog.clear()
