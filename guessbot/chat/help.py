"""/help."""

from discord import app_commands

from guessbot.chat.core import options
from guessbot.chat.core.call import InteractionCall
from guessbot.chat.core.cards import Card, notice
from guessbot.chat.core.dispatch import dispatched
from guessbot.wording.language import _
from guessbot.wording.layout import lines, paragraphs

_HELP = {
    _("Play"): {
        "guess": _("guess my number"),
        "play": _("choose the range, or try `sneaky`: I dodge"),
        "think": _("I guess yours, even with `lies`"),
        "answer": _("higher, lower or correct"),
        "quit": _("give up"),
    },
    _("Learn"): {
        "learn": _("the method in six short pages"),
        "watch": _("see me search, step by step"),
        "practice": _("fill in the table yourself"),
        "stats": _("how you're doing"),
    },
    _("Together"): {
        "race start": _("first in the channel to hit it wins"),
        "class start": _("a round for a whole class"),
        "leaderboard": _("who plays best here"),
        "settings": _("for server managers"),
        "privacy": _("see or delete your data"),
    },
}


@app_commands.command(name="help", description=_("What I can do"))
@dispatched
async def show_help(call: InteractionCall) -> Card:
    say = call.say
    sections = (
        lines(
            f"**{say(title)}**",
            *(f"{_mention(call, name)} {say(use)}" for name, use in uses.items()),
        )
        for title, uses in _HELP.items()
    )
    # A plain message, where commands are clickable on every client.
    return notice(paragraphs(*sections, say("In a DM with me, just type: 50, h, l or c.")))


def _mention(call: InteractionCall, name: str) -> str:
    """Clickable, unless they could not use it here."""
    in_server, permissions = call.actor.guild_id is not None, call.interaction.permissions
    usable = {
        "race start": in_server,
        "leaderboard": in_server,
        "class start": in_server and permissions.manage_messages,
        "settings": in_server and permissions.manage_guild,
    }
    return call.bot.mention(name) if usable.get(name, True) else f"`/{name}`"


COMMANDS: options.Commands = (show_help,)
