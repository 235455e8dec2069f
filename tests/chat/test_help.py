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
