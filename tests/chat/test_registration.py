import pytest

from tests.chat.steps import all_commands


def listed(world, name):
    return world.env.backend.commands[None][name, 1]


def syncs(world):
    return len(world.requests("PUT", "/commands"))


def as_discord_lists_it(item):
    """Without what is empty or false, and with its permissions as text."""
    if isinstance(item, list):
        return [as_discord_lists_it(each) for each in item]
    if not isinstance(item, dict):
        return item
    shown = {k: as_discord_lists_it(v) for k, v in item.items() if v not in (False, [], {})}
    if shown.get("default_member_permissions"):
        shown["default_member_permissions"] = str(shown["default_member_permissions"])
    return shown


async def test_commands_that_are_up_to_date_are_not_registered_again(world):
    commands = world.env.backend.commands[None]
    commands.update({key: as_discord_lists_it(each) for key, each in commands.items()})
    before = len(world.env.http_requests)
    await world.restart()
    assert sum("/commands" in request.path for request in world.env.http_requests[before:]) == 1
    assert syncs(world) == 1
    assert f"</guess:{listed(world, 'guess')['id']}>" in await all_commands(world.ann)


@pytest.mark.parametrize(
    "change",
    [
        lambda world: listed(world, "guess")["options"][0].update(name="n"),
        lambda world: listed(world, "guess")["options"][0].update(required=False),
        lambda world: listed(world, "guess")["description_localizations"].pop("de"),
        lambda world: listed(world, "class").update(default_member_permissions=None),
        lambda world: listed(world, "class")["options"][0]["options"][0]["choices"].pop(),
        lambda world: world.env.backend.commands[None].clear(),
    ],
)
async def test_any_difference_is_mended_at_the_start(sqlite_world, change):
    change(sqlite_world)
    for _ in range(2):
        await sqlite_world.restart()
        assert syncs(sqlite_world) == 2


async def test_a_command_that_does_not_fit_is_registered_afresh(sqlite_world):
    world = sqlite_world
    listed(world, "guess")["options"][0]["name"] = "n"
    assert "has changed" in await world.ann("guess", n=50)
    assert "Too High!" in await world.ann.guess(50)
    assert "could not be run" in world.warnings.pop().getMessage()
    assert len(world.env.errors) == 1


async def test_a_servers_leftover_commands_are_removed_when_one_is_used(sqlite_world):
    world, backend = sqlite_world, sqlite_world.env.backend
    await world.ann("help")
    assert not [request for request in world.env.http_requests if "/guilds/" in request.path]
    backend.register_commands(world.guild.id, [{"name": "help", "description": "Old"}])
    assert "</guess:" in await all_commands(world.ann)
    assert "leftover" in world.warnings.pop().getMessage()
    assert not backend.commands[world.guild.id]
