import discord
import pytest

from guessbot.chat.core.cards import MESSAGE_LIMIT


@pytest.mark.parametrize("locale", ["en-US", "de", "fr", "es-ES"])
async def test_only_a_manager_is_shown_how_to_set_up_a_game_channel(sqlite_world, locale):
    world = sqlite_world
    world.changes = {"locale": locale}
    shown = await world.teacher("help")
    steps = shown.text.splitlines()[-3:]
    commands = ("race endless", "settings", "giveaway start")
    assert all(f"</{name}:" in step for name, step in zip(commands, steps, strict=True))
    assert len(shown.text) < MESSAGE_LIMIT
    assert "race endless" not in await world.ann("help")
    assert "race endless" not in await world.teacher.in_dm()("help")


async def test_help_is_a_few_words_and_a_button_for_each_game(sqlite_world):
    world, ann = sqlite_world, sqlite_world.ann
    await world.teacher("settings", high=500)
    card = await ann("help")
    games = ["Guess my number", "I'll guess yours", "Levels", "Today's puzzle"]
    assert (
        card.private
        and len(card.text.split()) < 20
        and card.buttons == [*games, "Race", "All commands"]
    )
    assert (await ann.in_dm()("help")).buttons == [*games, "All commands"]
    assert "**1** to **500**" in await ann.press(card, "Guess my number")
    for player in (ann, world.bob):
        assert "You're in the race" in await player.press(await player("help"), "Race")
    assert [post.title for post in world.posts()] == ["First to guess my number wins"]


@pytest.mark.parametrize("may_post", [True, False])
async def test_it_greets_a_new_server_if_it_may(sqlite_world, may_post):
    world = sqlite_world
    guild = world.env.bot.get_guild(world.guild.id)
    guild._system_channel_id = world.channel.id  # SimCord's servers have none.
    if not may_post:
        guild.get_channel(world.channel.id)._fill_overwrites(
            {"permission_overwrites": [{"id": guild.me.id, "type": 1, "allow": 0, "deny": 2048}]}
        )
        for role in guild.me.roles:
            role._permissions &= ~discord.Permissions(administrator=True).value
    world.env.bot.dispatch("guild_join", guild)
    await world.env.settle()
    await world.restart()
    assert len(world.posts()) == may_post
    for post in world.posts():
        assert "bob's game" in await world.bob.press(post, "Guess my number")
