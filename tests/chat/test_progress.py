"""What outlasts the retention time, and what Delete hides at once."""

from tests.chat.steps import DAY, HOUR, next_day, win_daily, win_race


async def test_a_streak_survives_a_missed_day_with_the_shortest_retention(world):
    await win_daily(world, world.ann)
    await world.restart(down_for=2 * DAY + 2 * HOUR, retention_days=1)
    await world.wait(5)
    assert "Streak: **2 days**" in await win_daily(world, world.ann)


async def test_the_best_streak_outlasts_its_games(world):
    await world.restart(retention_days=1)
    for wait in (1, 30):
        await win_daily(world, world.ann)
        await next_day(world, wait)
    await win_daily(world, world.ann)
    assert "Best streak: **2 days**" in await world.ann("stats")


async def test_a_strike_outlasts_the_wins_that_it_hides(world):
    await win_race(world, world.bob, world.ann)
    await world.teacher("settings", strike=world.bob.actor)
    await world.restart(down_for=2 * DAY, retention_days=1)
    await world.wait(5)
    assert "bob" not in await world.ann("leaderboard")


async def test_a_strike_lapses_only_a_year_after_they_last_played(world):
    await world.teacher("settings", strike=world.bob.actor)
    for _ in range(2):
        await world.bob("play", high=10)
        await world.bob.guess(1)
        await next_day(world, 300)
    assert "Off the leaderboards" in await world.teacher("settings")
    await next_day(world, 70)
    assert "Off the leaderboards" not in await world.teacher("settings")
