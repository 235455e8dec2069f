"""Who may use a command. Its group declares that once, as its default permissions."""

import asyncio
from contextlib import suppress

import discord

from guessbot.chat.connection.window import SEND_ERRORS
from guessbot.chat.core.call import Call, InteractionCall
from guessbot.chat.core.options import Command
from guessbot.engine.refusals import Refused
from guessbot.service import refusals
from guessbot.service.events import lifecycle

ROLE, USER, CHANNEL = 1, 2, 3
LOOK_UP_SECONDS = 1.2  # It comes before a form, which cannot be deferred.

Key = tuple[int, int]  # What a rule is about, and that thing's id.
Rules = dict[Key, bool]


async def check_allowed(call: InteractionCall, command: Command) -> None:
    if needed := command.default_permissions:
        if needed.manage_guild:
            check_manager(call)
        else:
            await check_offered(call, command.name)


def check_manager(call: InteractionCall) -> None:
    lifecycle.guild_of(call.actor)
    if not call.interaction.permissions.manage_guild:
        raise Refused("Only a member with Manage Server can do that.")


async def check_offered(call: InteractionCall, name: str) -> None:
    """Admins decide in Discord whom it is offered to, but have no say over a user's install.

    Nothing promises that their choice is enforced once a user's install is named too, so then it
    is looked up.
    """
    lifecycle.guild_of(call.actor)
    if call.actor.moderator or not call.interaction.is_user_integration():
        return
    if not call.interaction.is_guild_integration():
        raise refusals.needs_manage_messages()
    await check_let_in(call, name)


async def check_could_type(call: InteractionCall, name: str) -> None:
    """For a button that stands for a command, as Discord holds only commands to a server's rules.

    Those for the command come before those for the whole app. If they cannot be read, it refuses.
    """
    interaction, may = call.interaction, call.interaction.permissions
    guild_id = interaction.guild_id
    not_offered = Refused("That button works only where you can use `/{command}`.", command=name)
    if guild_id is None or may.administrator:
        return
    if not may.use_application_commands:
        raise not_offered
    if not (call.actor.guild_id or interaction.is_guild_integration()):
        return  # A server has no rules for an app that it has not installed.
    ids = interaction.client.registration.ids[name], interaction.application_id
    try:
        async with asyncio.timeout(LOOK_UP_SECONDS):
            # discord.py keeps its global lock if a request is cancelled during a 429.
            found = await asyncio.shield(asyncio.gather(*(_rules(call, guild_id, i) for i in ids)))
    except SEND_ERRORS:
        raise not_offered from None
    here = call.actor.parent_id if isinstance(interaction.channel, discord.Thread) else None
    channels = [[(CHANNEL, here or call.actor.channel_id)], [(CHANNEL, guild_id - 1)]]  # Or "all".
    if False in (_verdict(found, channels), _verdict(found, _member_keys(call, guild_id))):
        raise not_offered


async def check_let_in(call: InteractionCall, name: str) -> None:
    """They have Manage Messages, or an admin has given them this command."""
    if not call.actor.moderator:
        guild_id = lifecycle.guild_of(call.actor)
        rules = await _rules(call, guild_id, call.interaction.client.registration.ids[name])
        if not _verdict([rules], _member_keys(call, guild_id)):
            raise refusals.needs_manage_messages()


async def admit_teacher(call: InteractionCall) -> None:
    """For a button on a student's card. Whom an admin has given /class is in charge."""
    await check_could_type(call, "class")
    with suppress(Refused):
        await check_let_in(call, "class")
        call.actor = call.actor._replace(moderator=True)


def role_ids(call: InteractionCall) -> set[int]:
    """Without @everyone."""
    member = call.interaction.user
    roles = member.roles if isinstance(member, discord.Member) else []
    return {role.id for role in roles if not role.is_default()}


async def _rules(call: InteractionCall, guild_id: int, command_id: int) -> Rules:
    interaction = call.interaction
    try:
        found = await interaction.client.http.get_application_command_permissions(
            interaction.application_id, guild_id, command_id
        )
    except discord.NotFound:
        return {}
    return {(rule["type"], int(rule["id"])): rule["permission"] for rule in found["permissions"]}


def _member_keys(call: InteractionCall, guild_id: int) -> list[list[Key]]:
    """A rule for the member comes first, then those for their roles, then the one for everyone."""
    return [[(USER, call.actor.id)], [(ROLE, each) for each in role_ids(call)], [(ROLE, guild_id)]]


def _verdict(layers: list[Rules], in_order: list[list[Key]]) -> bool | None:
    """The first that any rule gives. Among equals, an allow wins."""
    for rules in layers:
        for keys in in_order:
            if verdicts := [rules[key] for key in keys if key in rules]:
                return any(verdicts)
    return None


def check_programs_are_on(call: Call) -> None:
    """Buttons outlive the command that a host takes away."""
    if not call.bot.config.run_programs:
        raise Refused("Whoever hosts me has switched programs off.")
