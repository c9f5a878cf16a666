"""Solver work is shared fairly, done once, and dropped when nobody waits for it."""

import asyncio
import time
from pathlib import Path

import pytest

from saratoga._platform.jobs import queue
from saratoga._platform.jobs.queue import JobQueue, StillWorking
from saratoga._races import casual
from saratoga_engine import shipped_deals, solve
from tests.support.people import DEAL, GAME


def note(path, word):
    with Path(path).open("a") as file:
        file.write(word)
    return word


def wait_for(path):
    while not Path(path).exists():
        time.sleep(0.01)


@pytest.fixture
async def jobs():
    job_queue = JobQueue(1, niceness=0)
    yield job_queue
    job_queue.close()


def block(job_queue, tmp_path, workers=1):
    """Keeps every worker busy until the returned function is called."""
    gates = [tmp_path / f"gate {number}" for number in range(workers)]
    held = [asyncio.ensure_future(job_queue.run("blocker", wait_for, gate)) for gate in gates]

    async def release():
        for gate in gates:
            gate.touch()
        await asyncio.gather(*held)

    return release


async def test_askers_take_turns_and_equal_jobs_are_done_once(jobs, tmp_path):
    release, done = block(jobs, tmp_path), tmp_path / "done"
    asks = [("ada", "a"), ("ada", "b"), ("ada", "c"), ("ben", "x"), ("cy", "a")]
    answers = asyncio.gather(
        *(jobs.run(who, note, done, word, remember=True) for who, word in asks)
    )
    await asyncio.sleep(0)
    await release()
    assert await answers == [word for _, word in asks]
    assert await jobs.run("dee", note, done, "x") == "x"
    assert done.read_text() == "axbc"


async def test_a_job_that_nobody_waits_for_is_dropped(jobs, tmp_path, monkeypatch):
    monkeypatch.setattr(queue, "_ASK_AGAIN_WITHIN_S", 0)
    release, done = block(jobs, tmp_path), tmp_path / "done"
    hung_up = asyncio.create_task(jobs.run("ada", note, done, "a"))
    await asyncio.sleep(0)
    with pytest.raises(StillWorking) as progress:
        await jobs.run("ben", note, done, "b", patience_s=0)
    assert progress.value.ahead == 1
    hung_up.cancel()
    await release()
    await jobs.run("cy", note, done, "c")
    assert done.read_text() == "c"


async def test_hints_and_bots_do_not_wait_behind_searches(site, ada, http, tmp_path, monkeypatch):
    monkeypatch.setattr(casual, "_SOLVER_WAIT_S", 30)
    finished = await site.win(await ada.create_race(GAME, deal=DEAL, seats=1), ada)
    release = block(site.features.races.solver.long, tmp_path, workers=4)
    solution = f"/api/races/{finished['id']}/solution"
    reply = await http.get(solution, headers={"Authorization": f"Bearer {ada.token}"})
    assert (reply.status, reply.headers["Retry-After"]) == (202, "1")
    async with site.racing(await ada.create_race(GAME, bot="easy", hints=True), ada) as [seat]:
        assert (await seat.hint())["move"]
    await release()
    assert (await ada.worked_out(solution))["verdict"] == "won"


async def test_a_typed_deal_gets_its_verdict_once_the_solver_is_free(
    site, ada, tmp_path, monkeypatch
):
    monkeypatch.setattr(casual, "_SOLVER_WAIT_S", 0.01)
    deal = next(n for n in range(1, 99) if solve(GAME, n, 500).moves)
    assert deal not in shipped_deals(GAME)
    release = block(site.features.races.solver.long, tmp_path, workers=4)
    async with site.racing(await ada.create_race(GAME, deal=deal, seats=1), ada) as [seat]:
        assert seat.race["verdict"] == "unknown"
        await release()
        await seat.until(lambda: seat.race["verdict"] == "won")
