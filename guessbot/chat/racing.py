"""/race, and a race's Guess button."""

from discord import app_commands

from guessbot.chat import options, playing
from guessbot.chat.answering import answered
from guessbot.chat.boards import check_can_post
from guessbot.chat.buttons import Action, on
from guessbot.chat.calls import Call, InteractionCall
from guessbot.chat.cards import Card, Form, notice
from guessbot.engine.span import Span
from guessbot.service import races
from guessbot.wording.language import _
from guessbot.wording.layout import one_line
from guessbot.wording.reading import SECOND, read_duration, read_number, read_optional

group = app_commands.Group(
    name="race", description=_("Race the channel to one number"), allowed_contexts=options.SERVERS
)
COMMANDS: options.Commands = (group,)


@group.command(description=_("Start a race: the first to guess my number wins"))
@options.bounds
@app_commands.describe(
    hints=_("Tell everyone whether a guess was too high or too low (default: yes)"),
    duration=_("Such as 10m or 2h (default: 60m)"),
    cooldown=_("A player's wait between guesses (default: 2s)"),
    prize=_("What the winner gets"),
    repeat=_("How many races in a row"),
)
@answered
async def start(
    call: InteractionCall,
    high: str | None = None,
    low: str | None = None,
    hints: bool = True,
    duration: str = "60m",
    cooldown: str = "2s",
    prize: str = "",
    repeat: str = "1",
) -> Card:
    check_can_post(call)
    plan = races.Plan(
        low=read_optional(low),
        high=read_optional(high),
        hints=hints,
        seconds=read_duration(duration),
        cooldown=read_duration(cooldown, SECOND),
        prize=one_line(prize) or None,
        repeat=read_number(repeat),
    )
    await call.bot.boards.open(await call.write(races.start, plan, call.server_language.code))
    return notice(call.say("The race is on. `/race stop` ends it early."))


@group.command(description=_("Stop this channel's race, and show its number"))
@answered
async def stop(call: InteractionCall) -> Card:
    call.bot.boards.refresh((await call.write(races.stop)).id)
    return notice(call.say("The race is over."))


@on(Action.OPEN_RACE_GUESS)
async def open_race_guess(call: Call, race: int, low: int, high: int) -> Form:
    return playing.guess_form(call.say, Span(low, high), Action.RACE_GUESS, race)


@on(Action.RACE_GUESS)
async def submit_race_guess(call: InteractionCall, race: int) -> Card:
    number = read_number(call.field("number"))
    return playing.show(call, await call.write(races.guess_by_button, race, number))
