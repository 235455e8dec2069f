"""What a short RETENTION_DAYS erases, and what it leaves to the player."""

import pytest
from sqlalchemy import event

from guessbot.engine.daily import DAY, day_of, end_of
from guessbot.storage import retention
from tests.chat.classroom import start_race


async def make_progress(world):
    await world.ann.guess(1)
    await world.ann("levels")
    await world.ann.guess(5, 2, 1)


async def has_progress(world):
    stars = await world.rows("SELECT * FROM levels")
    wins = await world.rows("SELECT * FROM totals WHERE period = 'all'")
    assert bool(stars) == bool(wins)
    return bool(stars)


async def test_a_short_time_takes_the_games_and_leaves_the_progress(world):
    await make_progress(world)
    await start_race(world, 7, high=100)
    await world.bob.guess(8)
    await world.ann.guess(7)
    await world.restart(down_for=8 * DAY, retention_days=7)
    assert await world.rows("SELECT id FROM games UNION SELECT id FROM events") == []
    assert "ann" in await world.bob("leaderboard", by="races") and await has_progress(world)


@pytest.mark.parametrize("retention_days", [7, 365])
@pytest.mark.parametrize("last_play", ["a game", "half a game", "a race"])
async def test_progress_lasts_a_year_from_any_play(world, retention_days, last_play):
    await make_progress(world)
    await world.restart(down_for=300 * DAY, retention_days=retention_days)
    if last_play == "a race":
        await start_race(world, 7)
        await world.ann.guess(8)
    else:
        await world.ann.in_dm().guess(1 if last_play == "a game" else 50)
    await world.restart(down_for=364 * DAY)
    assert await has_progress(world)
    await world.restart(down_for=2 * DAY)
    assert not await has_progress(world)


async def test_a_longer_time_keeps_progress_as_long_as_the_games(sqlite_world):
    await make_progress(sqlite_world)
    await sqlite_world.restart(down_for=700 * DAY, retention_days=730)
    assert await has_progress(sqlite_world)


async def test_one_day_breaks_no_streak(world):
    async def go_to(moment):
        await world.restart(down_for=moment - world.env.now().timestamp(), retention_days=1)

    midnight = end_of(day_of(world.env.now().timestamp()))
    await go_to(midnight + 60)
    await world.ann("daily")
    await world.ann.guess(1)
    await go_to(midnight + 2 * DAY - 60)
    await world.ann("daily")
    await go_to(midnight + 2 * DAY + 60)  # In the hour in which it can still be finished.
    assert "2 days" in await world.ann.guess(1)
    await go_to(midnight + 5 * DAY)
    assert await world.rows("SELECT day FROM games UNION SELECT day FROM daily_entries") == []


async def test_a_backlog_goes_by_more_than_a_batch_a_tick(sqlite_world):
    world = sqlite_world
    for _ in range(12):
        await start_race(world, 7)
        await world.teacher("race stop")
    await world.restart(down_for=8 * DAY, retention_days=7)
    assert await world.rows("SELECT id FROM events") == []


async def test_no_query_reads_all_the_games_events_or_progress(sqlite_world):
    def plans(db):
        asked = []
        event.listen(db, "before_cursor_execute", lambda *call: asked.append(call[2:]))
        retention.erase_old(db, 0, DAY, 10)
        for query, values, _context, many in list(asked):
            plan = db.exec_driver_sql(f"EXPLAIN QUERY PLAN {query}", values[0] if many else values)
            yield from (step.detail for step in plan)

    await make_progress(sqlite_world)
    steps = await sqlite_world.env.bot.database.write(lambda db: list(plans(db)))
    scanned = {step.split()[1] for step in steps if step.startswith("SCAN")}
    assert steps and not scanned & {"games", "events", "entrants", "levels", "totals"}


async def test_a_round_is_kept_while_a_student_has_more_time(world):
    await world.teacher("class start")
    await world.teacher("class end")
    await world.teacher("class extend", student=world.ann.actor.user, duration="3d")
    for days, rounds in ((2, 1), (3, 0)):
        await world.restart(down_for=days * DAY, retention_days=1)
        assert len(await world.rows("SELECT id FROM events")) == rounds
