"""When a channel or a server goes away, and where the bot cannot post."""

import discord
import pytest

from tests.chat.classroom import start_race, start_round

DAY = 86400


def channel_requests(world):
    return [request for request in world.env.http_requests if "/channels/" in request.path]


def tell(world, event, **payload):
    world.env.backend.emit(event, {name: str(value) for name, value in payload.items()})


@pytest.mark.parametrize("gone", ["channel", "server"])
async def test_a_series_ends_with_its_channel_or_its_server(world, gone):
    await start_race(world, 7, repeat=100, duration="10s")
    before = channel_requests(world)
    if gone == "server":
        tell(world, "GUILD_DELETE", id=world.guild.id)
    else:
        tell(world, "CHANNEL_DELETE", id=world.channel.id, guild_id=world.guild.id, type=0)
    await world.wait(120)
    assert channel_requests(world) == before
    assert await world.rows("SELECT ending FROM events") == [("stopped",)]


@pytest.mark.parametrize(("status", "code", "races"), [(404, 10003, 2), (403, 50001, 4)])
async def test_a_series_ends_when_requests_find_that_out(sqlite_world, status, code, races):
    world = sqlite_world
    await start_race(world, 7, repeat=100, duration="10s")
    world.env.inject_error("*", "/channels/*", status=status, code=code, times=None)
    await world.wait(500)
    assert len(await world.rows("SELECT id FROM events")) == races
    assert len(world.warnings) < 10 * races
    world.warnings.clear()


async def test_a_removed_servers_settings_go_after_the_retention_time(world):
    await world.teacher("settings", high=500)
    del world.env.backend.guilds[world.guild.id]  # While the bot is down.
    await world.restart()
    await world.restart(down_for=29 * DAY, retention_days=30)
    assert len(await world.rows("SELECT * FROM servers")) == 1
    await world.restart(down_for=2 * DAY)
    assert await world.rows("SELECT * FROM servers") == []


@pytest.mark.parametrize(
    ("code", "words"), [(50001, "mention me once"), (50083, "locked or closed"), (160005, "locked")]
)
async def test_a_refused_board_says_what_would_help(sqlite_world, code, words):
    sqlite_world.env.inject_error("POST", "/channels/*/messages", status=403, code=code)
    refusal = await sqlite_world.teacher("race start")
    assert words in refusal and "try again" not in refusal and sqlite_world.warnings.pop()


async def test_a_reopening_whose_board_is_refused_is_taken_back(world):
    await world.ann.press(await start_round(world), "Join")
    await world.teacher("class end")
    await world.wait(20)
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    assert "nothing was started" in await world.teacher("class extend", duration="5m")
    await world.wait(20)
    assert world.warnings.pop() and next(post.buttons for post in world.posts()) == []
    assert "Did not finish" in await world.teacher("class report") and len(world.posts()) == 2


async def test_no_old_board_goes_on_saying_join(world):
    board = await start_round(world)
    await world.teacher("class end")
    await world.teacher("class extend", duration="5m")  # Before the old board's last edit.
    await world.wait(4)
    assert board.buttons == [] and world.posts()[-1].buttons == ["Join", "My result"]
    board = world.posts()[-1]
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await world.teacher("class end")
    await world.wait(6)
    assert "Join" not in board.buttons and world.warnings
    world.warnings.clear()


async def test_commands_without_the_bot_get_its_invite_link(sqlite_world):
    sqlite_world.changes = {"guild_id": "999"}
    refusal = await sqlite_world.teacher("class start")
    assert "oauth2/authorize?client_id=" in refusal and "scope=bot" in refusal


async def test_voice_chat_needs_connect(sqlite_world):
    world = sqlite_world
    await world.teacher("help")
    allowed = discord.Permissions(view_channel=True, send_messages=True, embed_links=True)
    voice = {"id": "77", "type": 2, "name": "voice", "position": 0, "bitrate": 1, "user_limit": 0}
    world.changes = {"channel": voice, "channel_id": "77", "app_permissions": str(allowed.value)}
    assert "**Connect**" in await world.teacher("race start")


async def test_a_locked_thread_is_refused_before_anything_starts(sqlite_world):
    world = sqlite_world
    thread = world.env.backend.create_thread(world.channel.id, "old", world.teacher.id)
    await world.env.settle()
    world.env.bot.get_channel(thread.id).locked = True
    allowed = discord.Permissions.all() & ~discord.Permissions(manage_threads=True)
    world.changes = {"app_permissions": str(allowed.value)}
    assert "locked or closed" in await world.teacher.at(world.channel.threads[0])("class start")
    assert await world.rows("SELECT * FROM events") == []
