from datetime import datetime

import pytest

from guessbot.storage.records import Period
from tests.chat.classroom import start_race, start_round
from tests.chat.steps import duel, listed, play_best, win, win_race
from tests.world import Player

DAY = 86400


async def test_stats(world):
    ann = world.ann
    assert "Nothing to show" in await ann("stats")
    for _ in range(3):
        await ann.guess(99, 98, 1)
    await win(world, ann, 3)
    await ann.guess(50)
    await ann("quit")
    await start_race(world, 7)
    await ann.guess(7)
    card = await world.bob("stats", player=ann.actor)
    assert not card.private and "Games: **7** · Wins: **6**" in card
    assert "Race wins" not in card and "Duels" not in card
    assert "Tries on 1 to 100: mean **2**, best **1**" in card
    assert "**31%**. Improving" in card and "    3  3 █" in card


async def test_nothing_of_one_server_shows_in_another(world):
    await win(world, world.ann, 5)
    await win(world, world.ann.in_dm(), 2)
    far = world.env.create_guild("Far")
    away = Player(world, far.add_member(world.ann.actor.user), far.create_text_channel("far"))
    assert "Nothing to show" in await away("stats")
    assert "Nobody is on" in await away("leaderboard", period="all")
    assert "Games: **5**" in await world.ann("stats")
    own = await world.ann.in_dm()("stats")
    assert own.private and "Games: **7**" in own
    assert "only your own" in await world.ann.in_dm()("stats", player=world.bob.actor.user)


async def test_skill_is_waste_per_game_and_more_games_break_ties(world):
    await win(world, world.ann, 5)
    await win(world, world.bob, 6)
    await win(world, world.member("**x"), 7, secret=25)
    await win(world, world.teacher, 4)
    assert listed(await world.teacher("leaderboard", by="skill")).splitlines() == [
        "`1` **bob** · 0 wasted · 6 wins",
        "`2` **ann** · 0 wasted · 5 wins",
        r"`3` **\*\*x** · 0.19 wasted · 7 wins",
        "",
        "teacher is not ranked by skill yet: 4 of 5 wins.",
    ]


async def test_the_asker_sees_their_place_below_the_top_ten(sqlite_world):
    for n in range(11):
        await win(sqlite_world, sqlite_world.member(f"p{n}"), 5)
    await win(sqlite_world, sqlite_world.ann, 5, secret=1)
    card = await sqlite_world.ann("leaderboard", by="skill")
    assert card.text.count("`1`") == 10 and "`12` **ann**" in card
    card = await sqlite_world.ann("leaderboard")
    assert card.text.count("`1`") == 3 and "`12` **ann**" in card


async def test_abandoning_a_game_hides_no_waste(world):
    ann = world.ann
    await win(world, ann, 5)
    world.secrets(50, 50, 50)
    await ann.guess(25)
    await ann("quit")
    await ann.guess(25)
    await ann.press(await ann("play"), "Start over")
    await ann.guess(25)
    assert "**ann** · 0.11 wasted · 5 wins" in await ann("leaderboard", period="week")
    await world.restart(down_for=7 * DAY)
    assert "**ann** · 0.11 wasted · 5 wins" in await ann("leaderboard")


async def test_what_does_not_rank(world):
    ann = world.ann
    await win(world, ann.in_dm(), 1)
    await ann("play", high=99)
    await ann.guess(1)
    await ann("play", sneaky=True)
    await ann.guess(50, 75, 88, 82, 79, 77, 76)
    await ann.press(await start_round(world, games=1), "Join")
    await ann.guess(1)
    await world.teacher("class end")
    await start_race(world, 7, ann)
    await ann.guess(7)
    await start_race(world, 7, high=99)
    await world.bob.guess(8)
    await ann.guess(7)
    assert await world.rows("SELECT * FROM totals") == []
    await start_race(world, 7)
    await world.bob.guess(8)
    await ann.guess(7)
    assert "`1` **ann** · 1 win" in await ann("leaderboard", by="races")


async def test_periods_follow_the_utc_calendar(world):
    async def ranked():
        return [
            "· 5 wins" in await world.ann("leaderboard", period=p) for p in ("week", "month", "all")
        ]

    await win(world, world.ann, 5)  # On Thursday 1 January.
    await world.skip(4 * DAY - 1)
    assert await ranked() == [True, True, True]
    await world.skip(1)
    assert await ranked() == [False, True, True]
    await world.skip(27 * DAY)
    assert await ranked() == [False, False, True]


async def test_with_no_by_it_shows_each_ranking_that_has_somebody(world):
    await win_race(world, world.bob, world.ann)
    card = await world.teacher("leaderboard")
    assert listed(card) == "**Race wins**\n`1` **bob** · 1 win"
    await win(world, world.ann, 5)
    await world.bob("daily")
    await world.bob.guess(60, 59, 1)
    assert listed(await world.teacher("leaderboard")).split("\n\n") == [
        "**Skill**\n`1` **ann** · 0 wasted · 5 wins",
        "**Race wins**\n`1` **bob** · 1 win",
        "**Daily puzzle stars**\n`1` **bob** · 1 ⭐",
    ]


async def test_last_month_stays_in_reach_for_a_month(world):
    async def last_month():
        return listed(await world.bob("leaderboard", period="last_month"))

    await win(world, world.ann, 5)
    await win(world, world.bob, 4)
    assert await last_month() == "Nobody is on this leaderboard."
    await world.skip(31 * DAY + 60)
    assert "**ann**" not in await world.bob("leaderboard")
    await win(world, world.bob, 1)
    assert await last_month() == "**Skill**\n`1` **ann** · 0 wasted · 5 wins"
    await world.skip(28 * DAY)
    assert await last_month() == "Nobody is on this leaderboard."


@pytest.mark.parametrize(
    ("day", "key"),
    [("2027-01-01", "2026-12"), ("2028-03-31", "2028-02"), ("2026-03-01", "2026-02")],
)
def test_which_month_was_last(day, key):
    assert Period.LAST_MONTH.key(datetime.fromisoformat(f"{day}T00:00Z").timestamp()) == key


async def test_stats_count_duels_won_and_drawn(world):
    await duel(world, [1], [2, 1])
    await duel(world, [1], [1])
    assert (await world.ann("stats")).embed.description == "Duels won: **1** · Drawn: **1**"
    assert "Duels won: **0** · Drawn: **1**" in await world.ann("stats", player=world.bob.actor)
    assert "Duels" not in await world.teacher("stats")


async def test_level_stars_and_streaks_show_only_when_their_player_asks(world):
    alone = world.ann.in_dm()
    for command in ("levels", "daily"):
        await alone(command)
        await play_best(world, alone)
    own = await world.ann("stats")
    assert "Level stars: **3** of 30" in own and "Best streak: **1 day**" in own
    assert "Nothing to show" in await world.bob("stats", player=world.ann.actor)
