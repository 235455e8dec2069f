"""/help: the way into every game, and behind it a list made from the commands themselves."""

from contextlib import suppress

import discord
from discord import app_commands

from guessbot.chat import features
from guessbot.chat.classes.student_cards import round_heading
from guessbot.chat.connection.pacer import Rank
from guessbot.chat.connection.window import SEND_ERRORS
from guessbot.chat.core import actions
from guessbot.chat.core.bot import Bot
from guessbot.chat.core.buttons import button
from guessbot.chat.core.call import Call
from guessbot.chat.core.cards import Card, contents, notice, when
from guessbot.chat.core.dispatch import dispatched, on
from guessbot.chat.core.options import Command
from guessbot.chat.core.refusals import link
from guessbot.chat.games.controls import welcome
from guessbot.chat.games.rounds import round_names, write_button
from guessbot.service.classes import students
from guessbot.service.classes.students import MayPlay
from guessbot.storage.connecting import Unavailable
from guessbot.wording.language import _, language
from guessbot.wording.layout import lines, paragraphs

FOR_NEWCOMERS = ("guess", "think", "levels", "daily", "duel", "learn", "code")
MOST_HOMEWORK = 10


@app_commands.command(name="help", description=_("What I can do"))
@dispatched
async def show_help(call: Call) -> Card:
    card = welcome(call.say, call.actor.id, in_server=call.actor.guild_id is not None)
    homework: list[MayPlay] = []
    with suppress(Unavailable):  # The rest of it needs no database.
        homework = (await call.peek(students.homework_to_do))[:MOST_HOMEWORK]
    listed = [f"{round_heading(call.say, h)} · {when(until)} · {link(h)}" for h, until in homework]
    card.body = paragraphs(
        card.body,
        lines(call.say("**Your homework**"), *listed) if listed else None,
        _setting_up(call) if call.actor.guild_id and call.permissions.manage_guild else None,
    )
    rounds = [round for round, _until in homework]
    for round, label in zip(rounds, round_names(call, rounds), strict=True):
        if call.actor.is_with(round):
            card.buttons = [*card.buttons, button(label, actions.Join(round.id))]
        elif round.activity.task:
            card.buttons = [*card.buttons, write_button(call.say, round)._replace(label=label)]
    return card


async def greet(bot: Bot, guild: discord.Guild) -> None:
    channel = guild.system_channel
    may = channel.permissions_for(guild.me) if channel else discord.Permissions.none()
    if channel and may.view_channel and may.send_messages:
        card = welcome(language(guild.preferred_locale.value), 0, in_server=True)
        await bot.pacer.turn(Rank.DAILY_POST)
        with suppress(*SEND_ERRORS):
            await channel.send(**contents(card))


def _setting_up(call: Call) -> str:
    say, mention = call.say, call.bot.mention
    return lines(
        say("**Set up a game channel**"),
        say(
            "1. Run {command} there, so that a race is always on.", command=mention("race endless")
        ),
        say(
            "2. Pick it as `daily` in {command}, for the daily puzzle.", command=mention("settings")
        ),
        say("3. Now and then, give a prize with {command}.", command=mention("giveaway start")),
    )


@on(actions.MoreHelp)
async def more_help(call: Call, _press: actions.MoreHelp) -> Card:
    say = call.say
    commands = {command.name: command for command in features.offered(call.bot.config)}

    def mention(command: Command) -> str:
        """Clickable, unless they could not use it here. A group shows its first command."""
        leaf = command.commands[0] if isinstance(command, app_commands.Group) else command
        needed = command.default_permissions or discord.Permissions.none()
        usable = not _needs_a_server(command) or (
            call.actor.guild_id and call.permissions >= needed
        )
        return call.bot.mention(leaf.qualified_name) if usable else f"`/{leaf.qualified_name}`"

    first = [commands.pop(name) for name in FOR_NEWCOMERS if name in commands]
    anywhere = " ".join(mention(c) for c in commands.values() if not _needs_a_server(c))
    in_servers = " ".join(mention(c) for c in commands.values() if _needs_a_server(c))
    text = paragraphs(
        lines(*(f"{mention(command)} {say(command.description)}" for command in first)),
        lines(
            say("**More:** {commands}", commands=anywhere),
            say("**In a server:** {commands}", commands=in_servers),
        ),
    )
    return notice(text)  # A plain message, where commands are clickable on every client.


def _needs_a_server(command: Command) -> bool:
    return command.allowed_contexts is not None and not command.allowed_contexts.private_channel
