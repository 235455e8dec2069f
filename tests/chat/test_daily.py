"""The first day of the simulation is 1 January 2026."""

import discord
import pytest

from guessbot.engine.daily import puzzle
from guessbot.wording import twists
from guessbot.wording.language import ENGLISH
from tests.chat.steps import (
    DAY,
    HOUR,
    daily_posts,
    delete_data,
    listed,
    next_day,
    play_best,
    win_daily,
)

FIRST_DAY = 20454


async def test_one_attempt_wherever_the_player_is(world):
    ann = world.ann
    card = await ann("daily")
    assert card.private and "Daily puzzle · Jan 1" in card and "**Loaded:**" in card
    await ann.guess(50)
    again = await ann.in_dm()("daily")
    assert "1 try so far" in again and "**Loaded:**" in again
    done = await ann.in_dm().type("1")
    assert "Streak: **1 day**" in done and "Next puzzle <t:1767312000:R>" in done
    assert (await ann("daily")).buttons == ["Share", "Review"]


async def test_share_posts_marks_and_no_guess(world):
    await world.ann("daily")
    done = await world.ann.guess(57, 58, 1)
    shared = await world.ann.press(done, "Share")
    assert not shared.private and "🔺🔺" in shared and "57" not in shared and "58" not in shared
    assert sum(map(shared.embed.description.count, "🟩🟡🔺")) == 3
    own = await world.bob.press(shared, "Play")
    assert own.private and own.title == "Today's puzzle" and "🔺" in shared


async def test_it_borrows_guess_and_gives_it_back(world):
    ann = world.ann
    await ann.guess(50)
    await ann("daily")
    second = await ann.guess(40, 39)
    assert "Daily puzzle" in second and "Try the middle" not in second
    question = await ann("quit")
    assert question.title == "Forfeit this game?"
    assert "You gave up" in await ann.press(question, "Forfeit")
    assert "2 tries so far.\nStill possible: **1 to 24**" in await ann.guess(25)


async def test_a_streak_counts_days_won_and_a_game_counts_for_the_day_it_began(world):
    ann = world.ann
    await win_daily(world, ann)
    await world.skip(2 * DAY - 60)
    await ann("daily")
    await world.skip(HOUR)
    late = await play_best(world, ann)
    assert "Jan 2" in late and "**2 days**" in late and "Play" in late.buttons
    assert "**3 days**" in await win_daily(world, ann)
    assert "**3 days**" in await ann.in_dm()("stats")
    await world.skip(3 * DAY)
    assert (await ann("stats")).embed.description == "Best streak: **3 days**"
    assert "**1 day**" in await win_daily(world, ann)
    assert "Streak: **1 day** · Best streak: **3 days**" in await ann("stats")


async def test_a_streak_survives_one_missed_day(world):
    """In Los Angeles, these are Thursday at 15:00 and Friday at 17:00."""
    await world.skip(23 * HOUR)
    await win_daily(world, world.ann)
    await world.skip(26 * HOUR)
    assert "Streak: **1 day**" in await world.ann("stats")
    assert "Streak: **2 days**" in await win_daily(world, world.ann)


async def test_it_lapses_an_hour_after_its_day(world):
    card = await world.ann("daily")
    await world.skip(DAY + HOUR)
    assert "ended before you finished" in await world.ann.fill(card, "Guess", number=1)
    assert "ann's game" in await world.ann.guess(50)


@pytest.mark.parametrize("guesses", [(50,), (50, 1)], ids=["in play", "won"])
async def test_deleting_gives_no_second_attempt_and_the_puzzle_shows_nowhere(world, guesses):
    ann = world.ann
    await world.teacher("settings", daily=world.channel)
    await ann("daily")
    card = await ann.guess(*guesses)
    for _ in range(2):
        await delete_data(ann)
        for place in (ann, ann.in_dm()):
            assert "You have played today's" in await place("daily")
            assert "Nothing to show" in await place("stats")
    if "Share" in card.buttons:
        assert "no longer stored" in await ann.press(card, "Share")
    else:
        assert "no longer stored" in await ann.fill(card, "Guess", number=1)
    assert "Nobody is on" in await ann("leaderboard")
    assert await world.rows("SELECT id FROM games") == []
    await next_day(world)
    assert "Jan 2" in daily_posts(world)[-1] and "Yesterday" not in daily_posts(world)[-1]
    assert await world.rows("SELECT * FROM waits") == []
    assert "Streak: **1 day**" in await win_daily(world, ann)


async def test_share_posts_once(world):
    done = await win_daily(world, world.ann)
    assert not (await world.ann.press(done, "Share")).private
    await world.restart()
    again = await world.ann.press(done, "Share")
    assert again.private and "shared this puzzle already" in again
    assert (await world.ann("daily")).buttons == ["Review"]


async def test_a_share_that_nobody_else_saw_is_not_used_up(sqlite_world):
    world, ann = sqlite_world, sqlite_world.ann
    done = await win_daily(world, ann)
    assert "🟩" in await ann.in_dm().press(await ann.in_dm()("daily"), "Share")
    world.env.inject_error("POST", "/interactions/*", status=403, code=200000)
    assert "try again" in await ann.press(done, "Share")
    world.warnings.clear()
    shared = await ann.press(done, "Share")
    assert not shared.private and "🟩" in shared


async def test_a_share_that_discord_keeps_private_is_not_used_up(sqlite_world):
    """As it does for a user's own install, without Use External Apps."""
    world = sqlite_world
    cat = world.member("cat")
    done = await win_daily(world, cat)
    member = {**world.sent[-1]["member"], "permissions": "2048"}
    world.changes = {"member": member, "authorizing_integration_owners": {"1": str(cat.id)}}
    await cat.press(done, "Share")
    world.changes = {}
    assert "🟩" in await cat.press(done, "Share")


async def test_the_method_is_behind_tip_and_never_on_a_card(sqlite_world):
    world, ann = sqlite_world, sqlite_world.ann
    for day in range(3):
        span, twist = puzzle(FIRST_DAY + day)
        card = await ann("daily")
        assert "play it once" in card and len(card.text.split()) < 45
        assert (await ann.press(card, "Tip")).text == twists.idea(ENGLISH, twist, span)
        for shown in (card, await ann.guess(30), await ann.guess(span.low)):
            assert "💡" not in shown
        await world.skip(DAY)


async def test_a_result_counts_once_in_each_server_where_daily_was_run(world):
    elsewhere = world.env.create_guild().create_text_channel("far")
    await world.env.settle()
    cat, far = world.member("cat"), world.member("far", channel=elsewhere)
    await win_daily(world, world.ann)
    await win_daily(world, world.bob.in_dm())
    assert "**bob**" not in await cat("leaderboard", by="daily")
    for _ in range(2):
        await world.bob("daily")
    await cat("daily")
    await cat.guess(60, 59, 1)
    board = await cat("leaderboard", by="daily")
    assert listed(board) == "`1` **ann** · 3 ⭐\n`1` **bob** · 3 ⭐\n`3` **cat** · 1 ⭐"
    assert "⭐" not in await far("leaderboard", by="daily")


async def test_the_post_comes_once_a_day_also_after_downtime(world):
    assert f"<#{world.channel.id}>" in await world.teacher("settings", daily=world.channel)
    await world.wait(70)
    (first,) = daily_posts(world)
    await world.ann.press(first, "Play")
    await play_best(world, world.ann)
    await world.teacher("settings", daily=world.channel)
    await next_day(world, 0)
    assert len(daily_posts(world)) == 1
    await next_day(world)
    await next_day(world, 0)
    _first, second = daily_posts(world)
    assert "Jan 2" in second and "**Yesterday**\n`1` **ann** ⭐⭐⭐" in second
    await world.teacher("settings", daily_off=True)
    await next_day(world)
    assert len(daily_posts(world)) == 2


async def test_the_post_pauses_after_three_quiet_days_until_somebody_plays(world):
    await world.teacher("settings", daily=world.channel)
    await world.wait(70)
    for _ in range(4):
        await next_day(world)
    assert len(daily_posts(world)) == 3
    await world.ann("daily")
    await next_day(world)
    assert len(daily_posts(world)) == 4


async def test_a_channel_that_the_bot_cannot_post_in_is_refused(sqlite_world):
    world = sqlite_world
    hidden = {world.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    shut = world.guild.create_text_channel("shut", overwrites=hidden)
    await world.env.settle()
    assert "Send Messages" in await world.teacher("settings", daily=shut)
    assert "Daily post: **off**" in await world.teacher("settings")
