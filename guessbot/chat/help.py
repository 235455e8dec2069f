"""/help, made from the commands themselves."""

from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from guessbot.chat import features
from guessbot.chat.classes.student_cards import round_sort
from guessbot.chat.core import actions, options
from guessbot.chat.core.buttons import button
from guessbot.chat.core.call import Call, InteractionCall
from guessbot.chat.core.cards import Card, notice, when
from guessbot.chat.core.dispatch import dispatched
from guessbot.chat.games.rounds import round_name
from guessbot.service.classes import students
from guessbot.storage.connecting import Unavailable
from guessbot.wording.language import _
from guessbot.wording.layout import lines, paragraphs

FOR_NEWCOMERS = ("guess", "think", "levels", "daily", "duel", "learn", "code")
MOST_BUTTONS = 25

Command = app_commands.Command[Any, ..., Any] | app_commands.Group


@app_commands.command(name="help", description=_("What I can do"))
@dispatched
async def show_help(call: InteractionCall) -> Card:
    say, card = call.say, _commands(call)
    if call.actor.guild_id and call.permissions.manage_guild:
        card.body = paragraphs(card.body, _setting_up(call))
    with suppress(Unavailable):  # The rest of it needs no database.
        if call.actor.guild_id and (homework := await call.peek(students.homework_to_do)):
            homework = homework[:MOST_BUTTONS]
            listed = (
                f"#{h.number} · {round_sort(say, h)} · {when(until)}" for h, until in homework
            )
            card.body = paragraphs(card.body, lines(say("**Your homework**"), *listed))
            card.buttons = [
                button(round_name(say, h), actions.Join(h.id)) for h, _until in homework
            ]
    return card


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


def _commands(call: Call) -> Card:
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
        lines(
            say(
                "`/guess` goes to the game that you last played here. "
                "With none, it goes to the race or lesson, or to a game of your own."
            ),
            say("In a DM with me, just type: 50, h, l or c."),
        ),
    )
    return notice(text)  # A plain message, where commands are clickable on every client.


def _needs_a_server(command: Command) -> bool:
    return command.allowed_contexts is not None and not command.allowed_contexts.private_channel


COMMANDS: options.Commands = (show_help,)
