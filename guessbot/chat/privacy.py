"""/privacy: what is stored, a copy of it, and its deletion."""

from discord import app_commands

from guessbot.chat.core import actions, archives, options
from guessbot.chat.core.buttons import button
from guessbot.chat.core.call import Call, InteractionCall
from guessbot.chat.core.cards import Card, Colour, notice, when
from guessbot.chat.core.dispatch import dispatched
from guessbot.chat.core.router import on
from guessbot.service import privacy
from guessbot.wording.language import _
from guessbot.wording.layout import paragraphs


@app_commands.command(name="privacy", description=_("See, export or delete what I store about you"))
@dispatched
async def show_privacy(call: InteractionCall) -> Card:
    say, application = call.say, call.bot.application
    policy = application and application.privacy_policy_url
    body = paragraphs(
        say(
            "I store your Discord id, your games and programs, and where and when you played. "
            "I also keep your language, and your name for leaderboards, races and class rounds. "
            "I never store your chat."
        ),
        say("A teacher sees your name, moves and code in a class round that you join."),
        say("Your daily stars show in each server where you run `/daily` that day."),
        say("If a server takes you off its leaderboards, Delete does not undo that."),
        say.plural(
            "Finished games are erased after {n} day.",
            "Finished games are erased after {n} days.",
            call.bot.config.retention_days,
        ),
        say("The host's policy: {link}", link=policy) if policy else None,
    )
    buttons = [
        button(say("Export"), actions.Export()),
        button(say("Delete"), actions.AskToDelete()).danger(),
    ]
    return Card(say("Your data"), body, buttons, colour=Colour.QUIET)


@on(actions.Export)
async def export(call: InteractionCall, _press: actions.Export) -> Card:
    say = call.say
    if not call.can_attach:
        return notice(say("I lack Attach Files here. Use `/privacy` in a DM with me instead."))
    limit = call.filesize_limit
    files = await call.heavy_read(
        lambda json: archives.fitted("guessbot.zip", {"guessbot.json": json}, limit), privacy.export
    )
    return Card("", say("This is all that I store about you."), files=files)


@on(actions.AskToDelete)
async def ask_to_delete(call: Call, _press: actions.AskToDelete) -> Card:
    say = call.say
    return Card(
        say("Delete your data?"),
        say("Your games, stats and leaderboard places will go for good, in every server."),
        [
            button(say("Delete everything"), actions.Delete()).danger(),
            button(say("Cancel"), actions.Cancel()),
        ],
        colour=Colour.TROUBLE,
        in_place=True,
    )


@on(actions.Delete)
async def delete(call: Call, _press: actions.Delete) -> Card:
    waits_until = await call.write(privacy.erase)
    await call.bot.database.scrub()
    if waits_until is None:
        return notice(call.say("Your data is deleted."), in_place=True)
    text = call.say(
        "Your data is deleted, except for what a round, race, giveaway or puzzle still needs. "
        "That goes by itself {when}, so that nobody gets a second attempt.",
        when=when(waits_until),
    )
    return notice(text, in_place=True)


COMMANDS: options.Commands = (show_privacy,)
