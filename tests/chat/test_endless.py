from tests.chat.steps import delete_data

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
    assert "**501 to 799**" in first and "**500** too low · **800** too high" in first
    assert "**2** too low" in first and "**1** too" not in first and "Ends" not in first
    replies.append(await world.bob.guess(700))
    await world.restart()
    await world.wait(20)
    assert all(reply.private for reply in replies)
    assert "🏆 **bob**" in first and "Seal" not in first
    _first, second = world.posts()
    assert "Race 2 ·" in second and "win the race" in await world.ann.guess(300)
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


async def test_an_old_cards_guess_asks_for_the_live_race(world):
    await start(world, cooldown=0)
    old = await world.ann.guess(500)
    await world.bob.guess(700)
    assert "The next starts" in await world.ann.press(old, "Guess")
    await world.wait(20)
    assert "Another race follows" in world.posts()[0] and "<t:" not in world.posts()[0]
    await world.bob.guess(400)
    form = await world.ann.open(old, "Guess")
    assert "1 to 399" in str(form.modal)
    assert "win the race" in await world.ann.submit(form, number=300)


async def test_a_stop_during_the_pause_is_announced(world):
    await start(world)
    await world.ann.guess(700)
    await world.wait(4)
    await world.teacher("race stop")
    await world.wait(30)
    _won, stopped = world.posts()
    assert stopped.title == "Race stopped" and "remaining races are cancelled" in stopped


async def test_a_winner_is_named_though_the_board_was_deleted(sqlite_world):
    world = sqlite_world
    await world.teacher.actor.delete((await start(world)).message)
    await world.ann.guess(700)
    await world.wait(4)
    assert "🏆 **ann**" in world.posts()[0]


async def test_being_shut_out_for_a_while_does_not_end_the_series(sqlite_world):
    world = sqlite_world
    board = await start(world)
    world.env.inject_error("*", "/channels/*", status=403, code=50001, times=4)
    await world.ann.guess(700)
    await world.wait(400)
    await world.wait(300)
    assert "🏆 **ann**" in board and world.posts()[-1].buttons == ["Guess"]
    assert "win the race" in await world.bob.guess(300)
    world.warnings.clear()
