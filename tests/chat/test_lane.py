import asyncio
import threading

import pytest

from guessbot.chat.core.lane import Lane, StillWorking


async def test_jobs_run_one_at_a_time_and_a_member_has_one():
    lane, release, order = Lane(), threading.Event(), []
    anns = asyncio.create_task(lane.run("ann", lambda: order.append(release.wait(30) and "ann")))
    bobs = asyncio.create_task(lane.run("bob", lambda: order.append("bob")))
    await asyncio.sleep(0.05)
    with pytest.raises(StillWorking):
        await lane.run("ann", list)
    release.set()
    await asyncio.gather(anns, bobs)
    assert order == ["ann", "bob"]


async def test_a_job_that_fails_frees_its_member():
    lane = Lane()
    with pytest.raises(ZeroDivisionError):
        await lane.run("ann", lambda: 1 / 0)
    assert await lane.run("ann", list) == []
