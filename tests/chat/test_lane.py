import asyncio
import threading

import pytest

from guessbot.chat.connection.work import Lane
from guessbot.engine import twists
from guessbot.engine.daily import day_of, puzzle
from guessbot.engine.refusals import Refused


async def test_jobs_run_one_at_a_time_and_a_member_has_one():
    lane, release, order = Lane(), threading.Event(), []
    anns = asyncio.create_task(lane.run("ann", lambda: order.append(release.wait(30) and "ann")))
    bobs = asyncio.create_task(lane.run("bob", lambda: order.append("bob")))
    await asyncio.sleep(0.05)
    with pytest.raises(Refused, match="still working"):
        await lane.run("ann", list)
    release.set()
    await asyncio.gather(anns, bobs)
    assert order == ["ann", "bob"]


async def test_a_job_that_fails_frees_its_member():
    lane = Lane()
    with pytest.raises(ZeroDivisionError):
        await lane.run("ann", lambda: 1 / 0)
    assert await lane.run("ann", list) == []


async def test_twists_are_solved_before_anybody_meets_them(sqlite_world):
    world = sqlite_world
    await world.env.bot.lane.run("test", twists._solved.cache_clear)
    while not puzzle(day_of(world.env.now().timestamp())).twist.skewed:
        await world.skip(86400)
    await world.restart()
    await world.env.bot.lane.run("test", list)
    solved = twists._solved.cache_info().misses
    for command, options in (("daily", {}), ("play", {"twist": "steep"})):
        await world.ann(command, **options)
        await world.ann.guess(2, 1)
    assert twists._solved.cache_info().misses == solved
