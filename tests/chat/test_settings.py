from tests.chat.classroom import start_race, start_round
from tests.chat.steps import win


async def test_with_no_change_it_shows_the_settings_to_managers_only(world):
    card = await world.teacher("settings")
    assert card.private and card.title == "Settings" and "1 to 100" in card and "Good Job." in card
    assert "settings" not in world.ann.actor.available_commands(world.channel)


async def test_the_default_range(world):
    assert "two numbers" in await world.teacher("settings", low=100)
    await world.teacher("settings", low=0, high=99)
    await world.restart()
    assert "0 to 99" in await world.ann.guess(50)
    assert "from **0** to **10**" in await world.bob("think", high=10)
    assert "1 to 100" in await world.ann.in_dm().guess(50)
    assert "0 to 99" in await start_round(world)


async def test_private_games_and_moderated_races(world):
    await world.teacher("settings", games="private", races="moderators")
    card = await world.ann.guess(50)
    assert card.private and (await world.ann("stats")).private
    assert (await world.ann.fill(card, "Guess", number=1)).id == card.id
    assert (await world.ann.press(card, "Play again")).private
    assert "needs Manage Messages" in await world.ann("race start")
    await world.teacher("settings", games="public")
    assert not (await world.bob.guess(50)).private
    assert "needs Manage Messages" in await world.ann("race start")


async def test_leaving_races_to_moderators_ends_those_that_members_started(world):
    side, staff = (world.guild.create_text_channel(name) for name in ("side", "staff"))
    await world.env.settle()
    board = await start_race(world, 7, world.ann)
    await world.bob.at(side)("race start")
    await world.teacher.at(staff)("race start")
    assert "stopped" not in await world.teacher("settings", races="anyone")
    assert "two numbers" in await world.teacher("settings", races="moderators", low=100)
    assert "Guess" in board.buttons
    assert "I stopped 2 races" in await world.teacher("settings", races="moderators")
    for channel in (world.channel, side):
        assert world.posts(channel)[-1].title == "Race stopped"
    await world.wait(2)
    assert "Guess" not in board.buttons and "Guess" in world.posts(staff)[-1].buttons
    assert "teacher's game" in await world.teacher.guess(50)


async def test_verdicts_are_plain_text_and_reach_class_rounds(world):
    await world.teacher("settings", lucky="Wow {n} <@1>\n[a](http://b)", good="Nice")
    assert r"**Wow {n} \<\@1\> \[a\](http\://b)**" in await world.ann.guess(1)
    await world.teacher("settings", lucky="default")
    assert "That was lucky!" in await world.ann.guess(1)
    await world.ann.press(await start_round(world), "Join")
    assert "**Nice**" in await world.ann.guess(50, 1)


async def test_resetting_the_leaderboard_asks_first_and_checks_again(world):
    await win(world, world.ann, 5)
    await world.teacher.press(await world.teacher("settings", reset_leaderboard=True), "Cancel")
    question = await world.teacher("settings", reset_leaderboard=True)
    world.changes = {"member": {**world.sent[-1]["member"], "permissions": "0"}}
    assert "Manage Server" in await world.teacher.press(question, "Reset leaderboard")
    world.changes = {}
    assert "· 5 wins" in await world.ann("leaderboard")
    await world.teacher.press(question, "Reset leaderboard")
    assert "Nobody is on" in await world.ann("leaderboard", period="all")
    assert "Games: **5**" in await world.ann("stats")


async def test_settings_say_what_they_do_not_change_and_cancel_hides_nothing(sqlite_world):
    teacher = sqlite_world.teacher
    card = await teacher("settings", games="private", high=99, reset_leaderboard=True)
    await teacher.press(card, "Cancel")
    assert "**1 to 99**" in card and "don't rank" in card and "stay public" in card
    assert "leaderboard stays" in card and not card.buttons
