from tests.chat.test_daily import delete_data

DAY = 86400


async def start(world, **options):
    world.secrets(700, 300)
    await world.teacher("race endless", **options)
    return world.posts()[-1]


def channel_requests(world):
    return [r.method for r in world.env.http_requests if "/channels/" in r.path]


async def test_race_after_race_costs_one_message_each(world):
    assert "Manage Messages" in await world.ann("race endless")
    first = await start(world, cooldown=0)
    replies = [await world.ann.guess(number) for number in (1, 2, 3, 4, 500)]
    replies.append(await world.bob.fill(first, "Guess", number=800))
    await world.wait(4)
    assert "**501 to 799**" in first and "2 ↑ · 3 ↑ · 4 ↑ · 500 ↑ · 800 ↓" in first
    assert "1 ↑" not in first and "Ends" not in first
    replies.append(await world.bob.guess(700))
    await world.restart()
    await world.wait(20)
    assert all(reply.private for reply in replies)
    assert f"**bob** <@{world.bob.id}>" in first and "Seal" in first and first.buttons == ["Proof"]
    _first, second = world.posts()
    assert "Race 2 ·" in second and "wins the race" in await world.ann.guess(300)
    assert "**bob** · 1 win" in await world.bob("leaderboard", by="races")


async def test_an_idle_channel_costs_no_request_and_only_stop_ends_it(world):
    board = await start(world)
    await world.wait(10)
    before = channel_requests(world)
    await world.wait(300)
    await world.restart(down_for=30 * DAY)
    await world.wait(10)
    assert channel_requests(world) == before
    assert "endless race" in await world.ann("race start")
    assert "Too Low!" in await world.ann.guess(1)
    assert "remaining races are cancelled" in await world.teacher("race stop")
    await world.wait(30)
    assert board.title == "Race stopped" and len(world.posts()) == 1


async def test_a_race_that_never_ends_keeps_nobody_for_ever(world):
    await start(world, cooldown="1h")
    for player, number in ((world.ann, 1), (world.bob, 2)):
        await player.guess(number)
    await delete_data(world.ann)
    await world.restart(down_for=60)
    assert "again <t:1767229200:R>" in await world.ann.guess(3)
    await world.restart(down_for=3600)
    assert await world.rows("SELECT name FROM entrants") == [("bob",)]
    await world.restart(down_for=400 * DAY)
    assert await world.rows("SELECT name FROM entrants") == []
    assert "already tried" in await world.bob.guess(2)
