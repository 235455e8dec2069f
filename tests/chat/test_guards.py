"""What is checked before any command or button does its work."""

import json

import pytest
from discord import app_commands

from guessbot.chat import features
from guessbot.chat.core.cards import MAX_TEXT
from tests.chat.classroom import start_round

LEAVES = [
    leaf
    for command in features.COMMANDS
    for leaf in (command.commands if isinstance(command, app_commands.Group) else [command])
]
FOR_STAFF = [c for c in LEAVES if c.qualified_name.split()[0] in ("class", "giveaway", "settings")]


def without_permissions(world, **owners):
    member = {**world.sent[0]["member"], "permissions": "0"}
    installs = {"server": ("0", str(world.guild.id)), "user": ("1", str(world.teacher.id))}
    named = dict(installs[name] for name in owners)
    world.changes = {"member": member, "authorizing_integration_owners": named}
    return member


async def test_a_users_own_install_gives_them_none_of_the_staffs_commands(sqlite_world):
    world = sqlite_world
    await start_round(world)
    without_permissions(world, user=True)
    needed = {"student": world.ann.actor.user, "prize": "Cake"}
    assert len(FOR_STAFF) >= 10
    for command in FOR_STAFF:
        options = {each.name: needed[each.name] for each in command.parameters if each.required}
        assert "Manage " in await world.teacher(command.qualified_name, **options), command
    without_permissions(world, server=True)  # An admin let them.
    assert (await world.teacher("class report")).files


async def test_a_student_can_use_no_button_that_the_teacher_is_shown(sqlite_world):
    world = sqlite_world
    cards = [await world.teacher("class start", homework=True) for _ in range(2)]
    for command in ("report", "end", "extend"):
        cards.append(await world.teacher(f"class {command}"))
    cards.append(await world.teacher("class remove", student=world.bob.actor.user))
    ids = {each for card in cards for each in card.custom_ids.values()}
    assert {each.split(":")[0] for each in ids} >= {"report", "end", "extend"}
    carrier = await world.ann("learn")
    for custom_id in ids:
        world.changes = {"data": {"custom_id": custom_id, "component_type": 2}}
        assert "Manage Messages" in await world.ann.press(carrier, "Next"), custom_id


async def test_with_both_installs_named_only_an_admins_override_makes_a_teacher(sqlite_world):
    world = sqlite_world
    await start_round(world)
    role = without_permissions(world, server=True, user=True)["roles"][0]

    async def is_let_in(*rules):
        listed = [{"type": kind, "id": str(id), "permission": allow} for kind, id, allow in rules]
        command_id = int(world.sent[0]["data"]["id"])
        world.env.backend.set_command_permissions(world.guild.id, command_id, [])
        with world.holding() as held:  # Or SimCord would hide the command, as Discord may not.
            sent = await world.teacher("class report")
        world.env.backend.set_command_permissions(world.guild.id, command_id, listed)
        await world.deliver(held)
        return "Manage Messages" not in world.seen(sent)

    assert "Manage Messages" in await world.teacher("class report")
    assert await is_let_in((1, role, True))
    assert not await is_let_in((1, 12345, True), (2, world.ann.id, True))
    assert await is_let_in((2, world.teacher.id, True))
    assert not await is_let_in((1, role, True), (2, world.teacher.id, False))
    assert not await is_let_in((1, role, False), (1, world.guild.id, True))


def test_every_option_states_its_length():
    for command in LEAVES:
        for option in command.parameters:
            if option.type.name == "string" and not option.choices:
                assert option.max_value == MAX_TEXT, (command.name, option.name)


@pytest.mark.parametrize("way", ["option", "form", "message"])
async def test_long_text_is_refused_before_it_is_read(sqlite_world, way):
    world, flood = sqlite_world, "5" + "\u0301" * 3000
    if way == "message":
        assert "100 characters" in await world.ann.in_dm().type(flood[:2000])
        return
    form = await world.ann.open(await world.ann("play"), "Guess")
    with world.holding() as held:
        if way == "option":
            sent = await world.ann("race start", duration="77")
        else:
            sent = await world.ann.submit(form, number="77")
    await world.deliver([json.loads(json.dumps(held[0]).replace('"77"', json.dumps(flood)))])
    assert "100 characters" in world.seen(sent) and world.posts() == []


async def test_a_command_that_only_shows_something_stores_nothing(sqlite_world):
    world = sqlite_world
    world.changes = {"locale": "de"}
    for command in ("help", "learn", "watch", "stats", "leaderboard", "privacy", "settings"):
        await world.teacher(command)
    for table in ("receipts", "languages"):
        assert await world.rows(f"SELECT * FROM {table}") == []
