"""Whom the daily post names, and striking somebody off. The simulation begins on 1 January."""

import re

from tests.chat.steps import (
    DAY,
    daily_posts,
    delete_data,
    listed,
    next_day,
    win,
    win_daily,
    win_race,
)


async def test_the_post_names_everyone_who_played_by_stars(world):
    await world.teacher("settings", daily=world.channel)
    await world.teacher("daily")
    await world.bob("daily")
    await world.bob.guess(60, 59, 1)
    for player in (world.ann, world.member("*cat*")):
        await win_daily(world, player)
    await next_day(world)
    assert daily_posts(world)[-1].text.endswith(
        "**Yesterday**\n`1` **ann** ⭐⭐⭐ · 3 guesses\n`1` **\\*cat\\*** ⭐⭐⭐ · 3 guesses\n"
        "`3` **bob** ⭐ · 3 guesses\nAlso played: teacher"
    )


async def test_a_crowd_is_named_as_far_as_there_is_room(sqlite_world):
    world = sqlite_world
    await world.teacher("settings", daily=world.channel)
    for nth in range(40):
        player = world.member(f"p{nth:02}" + "_" * 29)
        await player("daily")
        if nth % 2:
            await player.guess(60, 59, 1)
    await next_day(world)
    text = daily_posts(world)[-1].text
    named, more = re.findall(r"p\d\d", text), re.findall(r"_ and (\d+) more", text)
    assert len(text) < 2000 and len(named) > 15 and len(named) + sum(map(int, more)) == 40


async def test_the_first_of_a_month_names_the_winners_even_if_the_post_had_paused(world):
    await world.teacher("settings", daily=world.channel)
    await win_race(world, world.bob, world.ann)
    for player in (world.ann, world.bob):
        await win(world, player, 5)
    await win(world, world.teacher, 5, secret=25)
    await win_daily(world, world.ann)
    await next_day(world, 30)
    assert not any("Jan 31" in post for post in daily_posts(world))
    await next_day(world)
    winners = "Skill: **ann, bob**\nRace wins: **bob**\nDaily puzzle stars: **ann**"
    assert "Feb 1" in daily_posts(world)[-1] and winners in daily_posts(world)[-1]
    await world.ann("daily")
    await next_day(world)
    assert "Feb 2" in daily_posts(world)[-1] and "winners" not in daily_posts(world)[-1]


async def test_last_month_outlasts_the_shortest_retention_time(world):
    await world.teacher("settings", daily=world.channel)
    await win_race(world, world.bob, world.ann)
    await world.restart(down_for=31 * DAY, retention_days=1)
    await world.wait(5)
    assert "Race wins: **bob**" in daily_posts(world)[-1]
    await next_day(world, 27)
    assert "**bob** · 1 win" in await world.ann("leaderboard", period="last_month")


async def test_a_strike_hides_one_member_until_it_is_undone(world):
    ann, bob, teacher = world.ann, world.bob, world.teacher
    for winner, other in ((bob, ann), (bob, ann), (ann, bob)):
        await win_race(world, winner, other)
    await win(world, bob, 4)
    card = await teacher("settings", strike=bob.actor)
    assert card.title == "Settings saved" and "**bob** is off the leaderboards" in card
    assert f"Off the leaderboards: <@{bob.id}>" in await teacher("settings")
    for period in ("week", "month", "all"):
        board = await bob("leaderboard", period=period)
        assert listed(board) == "**Race wins**\n`1` **ann** · 1 win"
    await win(world, bob, 1)
    card = await teacher("settings", strike=bob.actor)
    assert "**bob** is back" in card and "Off the" not in card
    board = await ann("leaderboard")
    assert "`1` **bob** · 2 wins\n`2` **ann**" in board and "5 wins" in board


async def test_a_strike_covers_the_post_and_outlives_delete_and_a_reset(world):
    ann, bob, teacher = world.ann, world.bob, world.teacher
    await world.skip(30 * DAY)
    await teacher("settings", strike=bob.actor, daily=world.channel)
    await delete_data(bob)
    await teacher.press(await teacher("settings", reset_leaderboard=True), "Reset leaderboard")
    await win_daily(world, bob)
    await ann("daily")
    await ann.guess(60, 59, 58, 1)
    await next_day(world)
    post = daily_posts(world)[-1]
    assert "Daily puzzle stars: **ann**" in post and "**ann** ⭐" in post and "bob" not in post
    assert "bob" not in await ann("leaderboard", period="last_month")


async def test_somebody_who_has_left_can_be_struck_and_only_in_that_server(world):
    far = world.env.create_guild("Far")
    away = world.bob.at(far.create_text_channel("far"))
    away.actor = far.add_member(world.bob.actor.user)
    await win(world, away, 5)
    await win(world, world.bob, 5)
    world.guild.remove_member(world.bob.actor)
    await world.env.settle()
    assert "**bob** is off" in await world.teacher("settings", strike=world.bob.actor.user)
    assert "Nobody is on" in await world.ann("leaderboard")
    assert "**bob**" in await away("leaderboard")


async def test_a_refused_change_strikes_nobody(sqlite_world):
    world = sqlite_world
    assert "two numbers" in await world.teacher("settings", low=100, strike=world.bob.actor)
    assert "Off the" not in await world.teacher("settings")
