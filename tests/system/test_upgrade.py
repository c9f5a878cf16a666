"""An upgrade from a release of each earlier format, whose real server is taken from git."""

import asyncio
import io
import subprocess
import tarfile
from pathlib import Path

import pytest

from tests.support.people import DEAL, GAME, Person, seat_of, winning_line
from tests.support.processes import ServerProcess, run_saratoga
from tests.system.rig import QUICK, admin, one_line_failure

RELEASES, PARTS = {1: "5357d77", 2: "defbca5"}, ("engine", "server", "web")


@pytest.fixture
def old_release(tmp_path, version):
    """The environment in which `python -m saratoga` is that release."""
    archive = ["git", "archive", RELEASES[version], *PARTS]
    done = subprocess.run(archive, capture_output=True, cwd=Path(__file__).parents[2])
    if done.returncode:
        pytest.skip("NOT TESTED: this checkout has no history")
    with tarfile.open(fileobj=io.BytesIO(done.stdout)) as files:
        files.extractall(tmp_path / "old", filter="data")
    return {"PYTHONPATH": ":".join(str(tmp_path / "old" / part) for part in PARTS)}


@pytest.mark.parametrize("version", RELEASES)
async def test_a_game_carries_on_from_a_data_folder_or_a_backup(
    old_release, redis, tmp_path, version
):
    folder, file, line = tmp_path / "data", tmp_path / "backup", winning_line()
    with ServerProcess(None, *QUICK, "--data-dir", folder, env=old_release) as old:
        ada = await Person.at(old.url)
        race_id = await ada.create_race(GAME, deal=DEAL, seats=1)
        async with ada.join(race_id) as seat:
            await seat.ready()
            await seat.play(*line[:20])
        run_saratoga("admin", "backup", file, "--data-dir", folder, env=old_release)
        assert file.read_text().startswith(f'{{"saratoga_format":{version}')
        url = (folder / "redis-url").read_text()
        assert "Stop every such" in await asyncio.to_thread(one_line_failure, "--redis-url", url)
    refusal = run_saratoga("admin", "held", "--data-dir", folder)
    assert refusal.returncode == 1 and "admin backup" in refusal.stderr
    run_saratoga("admin", "backup", tmp_path / "again", "--data-dir", folder)
    assert (tmp_path / "again").read_text().startswith(f'{{"saratoga_format":{version}')
    await admin(redis.url, "restore", file)
    for place in (("--data-dir", folder), ("--redis-url", redis.url)):
        with ServerProcess(None, *QUICK, *place) as server:
            async with ada.via(server.url).join(race_id) as seat:
                await seat.play(*line[20:])
                assert seat_of(await seat.finished(), ada)["status"] == "won"
