import json

from guessbot.storage.tables import metadata
from tests.chat.classroom import start_race, start_round

DAY = 86400


async def everything(world):
    return str([await world.rows(f"SELECT * FROM {table}") for table in metadata.tables])


async def play_everywhere(world, player):
    await player.guess(50, 1)
    await player.in_dm().guess(50)
    await start_race(world, 7, player)
    await world.bob.guess(8)
    await player.guess(7)
    await player.press(await start_round(world), "Join")
    await player.guess(1)


async def delete(player):
    return await player.press(
        await player.press(await player("privacy"), "Delete"), "Delete everything"
    )


async def test_the_export_is_ones_own_and_holds_no_secret_in_play(world):
    await play_everywhere(world, world.ann)
    card = await world.ann("privacy")
    assert card.private and "365 days" in card
    (text,) = (await world.ann.press(card, "Export")).files.values()
    data = json.loads(text)
    assert [(game["status"], "secret" in game) for game in data["games"]] == [
        ("won", True),
        ("playing", False),
    ] * 2
    assert data["games"][0]["moves"] == [[50, "l"], [1, "c"]]
    assert [
        len(data[part]) for part in ("entries", "contest_guesses", "races_won", "events_started")
    ] == [2, 1, 1, 1]
    assert str(world.bob.id) not in text.decode()


async def test_deleting_reaches_every_table(world):
    player = world.member("Unmistakable")
    await play_everywhere(world, player)
    await world.teacher("class end")
    old = await player.in_dm().guess(40)
    assert (await delete(player)).text == "Your data is deleted."
    left = await everything(world)
    assert "Unmistakable" not in left and player.actor.name not in left
    assert left.count(str(player.id)) == len(await world.rows("SELECT * FROM waits"))
    await world.restart(down_for=DAY + 60)
    assert str(player.id) not in await everything(world) and str(world.bob.id) in left
    assert b"Unmistakable" not in (await world.teacher("class report")).files["students.csv"]
    await player.in_dm().guess(40)
    assert "no longer stored" in await player.in_dm().press(old, "Give up")


async def test_deleting_gives_up_a_round_until_the_teacher_lets_them_back(world):
    ann, board = world.ann, await start_round(world, homework=True)
    await ann.press(board, "Join")
    await ann("daily")
    question = await ann.press(await ann("privacy"), "Delete")
    assert "give up:**\n- today's puzzle\n- Homework #1" in question
    await ann.press(question, "Delete everything")
    assert await world.rows("SELECT * FROM entrants") == []
    await world.teacher("class extend", duration="3d")
    await world.restart(down_for=5 * DAY)
    assert "Ask your teacher" in await ann.press(board, "Join")
    await world.teacher("class extend", student=ann.actor.user)
    assert "game 1 of 3" in await ann.press(board, "Join")


async def test_deleting_takes_the_name_off_a_live_board(world):
    card = await start_race(world, 7)
    await world.ann.guess(8)
    await world.wait(2)
    assert "ann" in card
    await delete(world.ann)
    await world.wait(2)
    assert "ann" not in card and "already tried" in await world.bob.guess(8)


async def test_finished_games_are_erased_after_the_retention_time(world):
    await play_everywhere(world, world.ann)
    await world.teacher("class end")
    await world.restart(down_for=29 * DAY, retention_days=30)
    assert len(await world.rows("SELECT * FROM games")) == 4
    await world.restart(down_for=2 * DAY)
    assert await world.rows("SELECT status FROM games") == [("idle",)]
    await world.restart(down_for=30 * DAY)
    assert await world.rows("SELECT * FROM games") == []
    await world.restart(down_for=305 * DAY)  # Progress lasts a year.
    assert str(world.ann.id) not in await everything(world)
    assert await world.rows("SELECT * FROM receipts") == []


async def test_deleting_does_not_cut_a_long_cooldown_short(world):
    await start_race(world, 7, cooldown="1m")
    await world.ann.guess(8)
    await delete(world.ann)
    assert "Wait 60 seconds" in await world.ann.guess(7)
    await world.wait(60)
    assert "win the race" in await world.ann.guess(7)


async def test_the_hosts_policy_is_linked_where_there_is_one(sqlite_world):
    assert "policy" not in await sqlite_world.ann("privacy")
    sqlite_world.env.bot.application.privacy_policy_url = "https://school.example/privacy"
    assert "https://school.example/privacy" in await sqlite_world.ann("privacy")
