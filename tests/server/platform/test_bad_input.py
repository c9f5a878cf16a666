"""Malformed frames and bodies get a refusal that names the cause, and change nothing."""

import json

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from saratoga._platform.errors import Refusal
from saratoga._races.sockets import connection
from saratoga._races.wire.incoming import Message, read_message
from tests.support.people import DEAL, GAME, seat_of

DEEP_JSON = "[" * 2000 + "]" * 2000
PING_WITH_X = msgpack.packb({"type": "ping", "x": None})[:-1]  # Cut off before the value of `x`.
BAD_FRAMES = [
    ("", "not valid JSON"),
    ("[]", "Expected `object`"),
    ('{"seq": 1, "move": "S"}', "type"),
    ('{"type": "dance"}', "dance"),
    ('{"type": "move", "seq": "1", "move": "S"}', "seq"),
    ('{"type": "move", "seq": true, "move": "S"}', "seq"),
    ('{"type": "move", "seq": 1.5, "move": "S"}', "seq"),
    ('{"type": "move", "seq": 0, "move": "S"}', "seq"),
    ('{"type": "move", "seq": 1e999, "move": "S"}', "seq"),
    ('{"type": "move", "seq": 1, "move": ["S"]}', "move"),
    ('{"type": "move", "seq": 1, "move": "\\ud800"}', "not valid JSON"),
    ('{"type": "move", "seq": 1, "move": "S", "x": ' + DEEP_JSON + "}", "nests too deeply"),
    ('{"x": ' + DEEP_JSON + ', "type": "ping"}', "nests too deeply"),
    ("[" * 4000, "Expected `object`"),
    ('{"type": "move", "seq": 1, "move": "' + "S" * 5000 + '"}', "at most 4096 bytes"),
    ('{"type": "watch"}', "already"),
    (b"\xc1", "not valid MessagePack"),
    (b"\x91" * 2000 + b"\x01", "Expected `object`"),
    (PING_WITH_X + b"\x91" * 4000 + b"\x01", "nests too deeply"),
    (PING_WITH_X + b"\x81\x01" * 2000 + b"\x01", "nests too deeply"),
    (PING_WITH_X + b"\xdd\xff\xff\xff\xff", "not valid MessagePack"),
    (b"\x81\xa4type\xa1\xff", "not valid MessagePack"),
    (msgpack.packb({"type": "move", "seq": float("nan"), "move": "S"}), "seq"),
    (msgpack.packb({"type": "move", "seq": 1, "move": b"S"}), "move"),
    (msgpack.packb({"type": "move", "seq": 1, "move": msgpack.ExtType(1, b"S")}), "move"),
    (msgpack.packb({1: 2}), "Expected `str`"),
]


async def test_bad_frames_leave_the_game_as_it_was(ada):
    async with ada.wire(await ada.create_race(GAME, seats=1)) as wire:
        await wire.start()
        for frame, cause in BAD_FRAMES:
            await wire.socket.send(frame)
            error = await wire.next()
            assert error["code"] == "bad_message" and cause in error["message"], frame[:80]
        await wire.send("move", seq=1, move="S", from_a_later_release={"a": [1]})
        assert (await wire.next())["seq"] == 1


async def test_a_huge_frame_closes_the_socket_and_loses_nothing(ada):
    race_id = await ada.create_race(GAME, seats=1)
    async with ada.wire(race_id) as wire:
        await wire.start()
        await wire.move(1, "S")
        await wire.next("board")
        await wire.socket.send("x" * 70_000)
        assert await wire.close_code() in (1009, 1006)  # A reset can overtake the close frame.
    assert seat_of(await ada.race(race_id), ada)["move_count"] == 1


@pytest.mark.parametrize("frame", ['{"type": "ready"}', "?", '{"type": "join"}', None])
async def test_the_first_frame_must_be_join_or_watch_and_prompt(ada, frame, monkeypatch):
    if frame is None:
        monkeypatch.setattr(connection, "FIRST_FRAME_S", 0.05)
    async with ada.wire(await ada.create_race(GAME), hello=None) as wire:
        if frame:
            await wire.socket.send(frame)
        assert (await wire.next())["code"] == "bad_message"
        assert await wire.close_code() == 1000


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.floats()
    | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=8,
)
SHAPES = st.fixed_dictionaries(
    {"type": st.sampled_from(["move", "join", "kick", "configure", "add_bot", "ping"]) | VALUES},
    optional=dict.fromkeys(["seq", "move", "token", "player", "seats", "pace", "other"], VALUES),
)


@pytest.mark.slow
@settings(derandomize=True, max_examples=1000, deadline=None, database=None)
@given(SHAPES, st.booleans(), st.integers(0, 60), st.integers(0, 3), st.binary(max_size=4))
def test_the_decoder_gives_a_message_or_a_refusal(shape, binary, position, cut, spliced):
    whole = msgpack.packb(shape) if binary else json.dumps(shape).encode()
    for data in (whole, whole[:position] + spliced + whole[position + cut :]):
        try:
            assert isinstance(read_message(data, binary), Message)
        except Refusal as refusal:
            assert refusal.code == "bad_message" and len(refusal.message.encode()) < 800


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "game"),
        ({"game": "klondike"}, "canfield-3"),
        ({"game": GAME, "deal": 0}, "deal"),
        ({"game": GAME, "deal": 2**53}, "deal"),
        ({"game": GAME, "deal": str(DEAL)}, "deal"),
        ({"game": GAME, "deal": True}, "deal"),
        ({"game": GAME, "seats": 33}, "seats"),
        ({"game": GAME, "seats": 0}, "seats"),
        ({"game": GAME, "hints": "yes"}, "hints"),
        ({"game": GAME, "time_limit_s": 7201}, "time_limit_s"),
        ({"game": GAME, "bot": "genius"}, "bot"),
        ({"game": GAME, "bot": "easy", "seats": 1}, "two seats"),
        ([GAME], "object"),
    ],
)
async def test_a_bad_race_names_its_fault(http, ada, body, cause):
    reply = await http.post(
        "/api/races", json=body, headers={"Authorization": f"Bearer {ada.token}"}
    )
    error = await reply.json()
    assert (reply.status, error["code"]) == (400, "bad_message") and cause in error["message"]
    assert (await ada.get("/api/me"))["races"] == []


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("POST", "/api/players", b"", 400),
        ("POST", "/api/players", b"\xff\xfe", 400),
        ("POST", "/api/players", b'{"name": 7}', 400),
        ("POST", "/api/players", b'{"name": " "}', 400),
        ("POST", "/api/players", b"[" * 4000, 400),
        ("POST", "/api/players", f'{{"name": "Ada", "x": {DEEP_JSON}}}'.encode(), 400),
        ("POST", "/api/players", b" " * 100_000, 413),
        ("PUT", "/api/players", b"", 405),
        ("POST", "/api/races", b"{}", 401),
        ("GET", "/api/nothing", None, 404),
        ("GET", "/api/races/%00%0d%0a", None, 404),
        ("GET", "/api/races/bbbbbbbbbbbbbb/qr.svg?origin=javascript:1", None, 400),
        ("GET", "/api/series/%ff", None, 404),
        ("GET", "/api/ratings/klondike", None, 404),
        ("GET", f"/api/leaderboard/{GAME}/2030-02-30", None, 400),
        ("GET", f"/api/leaderboard/{GAME}/20300101", None, 400),
        ("GET", f"/api/leaderboard/{GAME}/today?offset=-1", None, 400),
        ("GET", f"/api/leaderboard/{GAME}/today?limit={'9' * 30}", None, 400),
        ("GET", "/ws/races/bbbbbbbbbbbbbb", None, 400),
        ("GET", "/static/x/..%2f__init__.py", None, 404),
    ],
    ids=lambda value: str(value)[:40],
)
async def test_a_bad_request_gets_a_code_and_a_message(http, method, path, body, status):
    reply = await http.request(method, path, data=body)
    assert (reply.status, set(await reply.json())) == (status, {"code", "message", "key", "values"})


@pytest.mark.parametrize("day", ["0001-01-01", "9999-12-31"])
async def test_a_day_that_nobody_played_is_empty(ada, day):
    assert (await ada.get(f"/api/leaderboard/{GAME}/{day}"))["entries"] == []
