"""The private Redis's files: who can read them, what they forget, and a power cut."""

import asyncio
from contextlib import suppress

import pytest
from redis import Redis

from saratoga._runtime.embedded_redis import embedded_redis
from tests.support.clubs import Club
from tests.support.people import Person, eventually
from tests.support.processes import ServerProcess, run_saratoga
from tests.system.rig import QUICK, one_line_failure


def holds(folder, name):
    while True:
        with suppress(FileNotFoundError):  # Redis is replacing them.
            return any(name.encode() in path.read_bytes() for path in list(folder.rglob("*.aof")))


def journal(folder):
    with embedded_redis(folder) as url, Redis.from_url(url, protocol=2) as redis:
        redis.set("kept", "whole")
    [path] = folder.rglob("*.incr.aof")
    return path


def test_only_their_owner_can_read_them_even_in_a_shared_folder(tmp_path):
    def open_to_others():
        return [path.name for path in tmp_path.rglob("*") if path.stat().st_mode & 0o077]

    tmp_path.chmod(0o755)
    (tmp_path / "other").touch()
    (tmp_path / "other").chmod(0o644)
    with embedded_redis(tmp_path):
        assert open_to_others() == ["other"]
    for path in tmp_path.rglob("*"):  # As an earlier release left them.
        path.chmod(0o755)
    with embedded_redis(tmp_path):
        assert open_to_others() == ["other"]


async def test_a_deleted_name_leaves_them(tmp_path):
    with ServerProcess(None, *QUICK, "--data-dir", tmp_path) as server:
        ada, ben = (
            await Person.at(server.url, "Ada Erased"),
            await Person.at(server.url, "Ben Kept"),
        )
        club = await Club.of(ben, ada, name="Secret Society")
        assert holds(tmp_path, ada.name)
        await ada.request("DELETE", "/api/me")
        await eventually(lambda: not holds(tmp_path, ada.name))
    assert holds(tmp_path, "Secret Society")
    command = ("admin", "delete-club", club.id, "--data-dir", tmp_path)
    assert (await asyncio.to_thread(run_saratoga, *command)).returncode == 0
    assert not holds(tmp_path, "Secret Society") and holds(tmp_path, ben.name)


@pytest.mark.parametrize("torn", [b"", b"*3\r\n$3\r\nSET\r\n$4\r\nke", b"*1\r\n$5\r\nMULTI\r\n*"])
def test_zeros_after_a_power_cut_lose_nothing_whole(tmp_path, torn):
    with journal(tmp_path).open("ab") as file:
        file.write(torn + bytes(100_000))
    with embedded_redis(tmp_path) as url, Redis.from_url(url, protocol=2) as redis:
        assert redis.get("kept") == b"whole"


def test_other_damage_is_left_alone_with_advice_that_can_be_followed(tmp_path):
    path = journal(tmp_path)
    path.write_bytes(damaged := b"junk" + path.read_bytes())
    assert "saratoga admin restore" in one_line_failure("--data-dir", tmp_path)
    assert path.read_bytes() == damaged
