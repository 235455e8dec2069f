"""Who may use a command. Its group declares that once, as its default permissions."""

from typing import Any

import discord
from discord import app_commands

from guessbot.chat.core.call import Call, InteractionCall
from guessbot.service.events import lifecycle
from guessbot.service.refusals import NeedsManageMessages, NeedsManageServer, NoPrograms

ROLE, USER = 1, 2


async def check_allowed(
    call: InteractionCall, command: app_commands.Command[Any, ..., Any] | app_commands.Group
) -> None:
    if needed := command.default_permissions:
        if needed.manage_guild:
            check_manager(call)
        else:
            await check_offered(call)


def check_manager(call: InteractionCall) -> None:
    lifecycle.guild_of(call.actor)
    if not call.interaction.permissions.manage_guild:
        raise NeedsManageServer


async def check_offered(call: InteractionCall) -> None:
    """Admins decide in Discord whom it is offered to, but have no say over a user's install.

    Nothing promises that their choice is enforced once a user's install is named too, so then it
    is looked up.
    """
    guild_id = lifecycle.guild_of(call.actor)
    if call.actor.moderator or not call.interaction.is_user_integration():
        return
    if not (call.interaction.is_guild_integration() and await _was_let_in(call, guild_id)):
        raise NeedsManageMessages


async def _was_let_in(call: InteractionCall, guild_id: int) -> bool:
    """A rule for the member comes first, then those for their roles, then the one for everyone."""
    interaction = call.interaction
    data: Any = interaction.data
    try:
        found = await interaction.client.http.get_application_command_permissions(
            interaction.application_id, guild_id, data["id"]
        )
    except discord.NotFound:
        return False
    rules = {(r["type"], int(r["id"])): r["permission"] for r in found["permissions"]}
    member = interaction.user
    roles = member.roles if isinstance(member, discord.Member) else []
    own_roles = [(ROLE, role.id) for role in roles if role.id != guild_id]
    for keys in ([(USER, member.id)], own_roles, [(ROLE, guild_id)]):
        if verdicts := [rules[key] for key in keys if key in rules]:
            return any(verdicts)
    return False


def check_programs_are_on(call: Call) -> None:
    """Buttons outlive the command that a host takes away."""
    if not call.bot.config.run_programs:
        raise NoPrograms
