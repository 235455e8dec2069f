"""/privacy: what is stored, a copy of it, and its deletion."""

from collections import Counter

from discord import app_commands

from guessbot.chat.core import actions, archives
from guessbot.chat.core.buttons import button
from guessbot.chat.core.call import Call, InteractionCall
from guessbot.chat.core.cards import Card, Colour, notice
from guessbot.chat.core.dispatch import dispatched, on
from guessbot.chat.games.rounds import round_name
from guessbot.service import deletion
from guessbot.service.export import export_of
from guessbot.storage.records import Event, Giveaway, Race, Round
from guessbot.wording.language import Language, _
from guessbot.wording.layout import lines, paragraphs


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
    (files,) = await call.heavy_read(
        lambda json: archives.packed("guessbot", {"guessbot.json": json}, limit), export_of
    )
    return Card("", say("This is all that I store about you."), files=files)


@on(actions.AskToDelete)
async def ask_to_delete(call: Call, _press: actions.AskToDelete) -> Card:
    say, (puzzle, events) = call.say, await call.read(deletion.at_stake)
    lost = Counter([say("today's puzzle")] * puzzle + [_named(say, each) for each in events])
    listed = (f"- {what}" + (f" ({n}×)" if n > 1 else "") for what, n in lost.items())
    return Card(
        say("Delete your data?"),
        paragraphs(
            say("Your games, programs, marks and places will go for good, in every server."),
            lines(say("**You also give up:**"), *listed) if lost else None,
        ),
        [
            button(say("Delete everything"), actions.Delete()).danger(),
            button(say("Cancel"), actions.Cancel()),
        ],
        colour=Colour.TROUBLE,
        in_place=True,
    )


def _named(say: Language, event: Event) -> str:
    if isinstance(event, Round):
        return round_name(say, event)
    if isinstance(event, Giveaway):
        return say("your entry in a giveaway")
    return say("your race") if isinstance(event, Race) else say("a duel")


@on(actions.Delete)
async def delete(call: Call, _press: actions.Delete) -> Card:
    await call.write(deletion.erase)
    await call.bot.database.scrub()
    return notice(call.say("Your data is deleted."), in_place=True)
