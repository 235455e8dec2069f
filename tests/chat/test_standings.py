from tests.chat.classroom import start_race, start_round
from tests.world import Player

DAY = 86400


async def win(world, player, times, secret=50):
    """At the first try, which wastes nothing from 37 to 64."""
    for _ in range(times):
        world.secrets(secret)
        await player.guess(secret)


async def test_stats(world):
    ann = world.ann
    assert "No finished games" in await ann("stats")
    for _ in range(3):
        await ann.guess(99, 98, 1)
    await win(world, ann, 3)
    await ann.guess(50)
    await ann("quit")
    await start_race(world, 7)
    await ann.guess(7)
    card = await world.bob("stats", player=ann.actor)
    assert not card.private and "Games: **7** · Wins: **6** · Race wins: **1**" in card
    assert "Tries on 1 to 100: mean **2**, best **1**" in card
    assert "**31%**. Improving" in card and "    3  3 █" in card


async def test_nothing_of_one_server_shows_in_another(world):
    await win(world, world.ann, 5)
    await win(world, world.ann.in_dm(), 2)
    far = world.env.create_guild("Far")
    away = Player(world, far.add_member(world.ann.actor.user), far.create_text_channel("far"))
    assert "No finished games" in await away("stats")
    assert "not ranked" in await away("leaderboard", period="all")
    assert "Games: **5**" in await world.ann("stats")
    own = await world.ann.in_dm()("stats")
    assert own.private and "Games: **7**" in own
    assert "only your own" in await world.ann.in_dm()("stats", player=world.bob.actor.user)


async def test_skill_is_waste_per_game_and_more_games_break_ties(world):
    await win(world, world.ann, 5)
    await win(world, world.bob, 6)
    await win(world, world.member("**x"), 7, secret=25)
    await win(world, world.teacher, 4)
    assert (await world.teacher("leaderboard")).embed.description.splitlines() == [
        "`1` **bob** · waste 0 · 6 games",
        "`2` **ann** · waste 0 · 5 games",
        r"`3` **\*\*x** · waste 0.19 · 7 games",
        "",
        "teacher is not ranked yet: 4 of 5 wins.",
    ]


async def test_the_asker_sees_their_place_below_the_top_ten(sqlite_world):
    for n in range(11):
        await win(sqlite_world, sqlite_world.member(f"p{n}"), 5)
    await win(sqlite_world, sqlite_world.ann, 5, secret=1)
    card = await sqlite_world.ann("leaderboard")
    assert card.text.count("`1`") == 10 and "`12` **ann**" in card


async def test_abandoning_a_game_hides_no_waste(world):
    ann = world.ann
    await win(world, ann, 5)
    world.secrets(50, 50, 50)
    await ann.guess(25)
    await ann("quit")
    await ann.guess(25)
    await ann.press(await ann("play"), "Start over")
    await ann.guess(25)
    assert "**ann** · waste 0.11 · 5 games" in await ann("leaderboard", period="week")
    await world.restart(down_for=7 * DAY)
    assert "**ann** · waste 0.11 · 5 games" in await ann("leaderboard")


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
    await world.bob.press(await world.bob.guess(8), "Go to the race")
    await world.bob.guess(8)
    await ann.guess(7)
    assert "`1` **ann** · 1 win" in await ann("leaderboard", by="races")


async def test_periods_follow_the_utc_calendar(world):
    async def ranked():
        return [
            "· 5 games" in await world.ann("leaderboard", period=p)
            for p in ("week", "month", "all")
        ]

    await win(world, world.ann, 5)  # On Thursday 1 January.
    await world.skip(4 * DAY - 1)
    assert await ranked() == [True, True, True]
    await world.skip(1)
    assert await ranked() == [False, True, True]
    await world.skip(27 * DAY)
    assert await ranked() == [False, False, True]


async def test_stats_count_games_that_have_no_guesses_to_judge(world):
    await world.ann("think")
    await world.ann("answer", reply="c")
    await world.ann.press(await start_round(world, games=1), "Join")
    await world.ann.guess(1)
    card = await world.ann("stats")
    assert "2 other games finished" in card and "No finished" not in card
