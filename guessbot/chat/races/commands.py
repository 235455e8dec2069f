"""/race, and a race's Guess button."""

from discord import app_commands

from guessbot.chat.core import actions, options
from guessbot.chat.core.call import Call, InteractionCall
from guessbot.chat.core.cards import Card, Colour, Form, notice
from guessbot.chat.core.dispatch import dispatched, on
from guessbot.chat.core.guards import check_could_type
from guessbot.chat.core.permissions import check_can_post
from guessbot.chat.games.controls import guess_form
from guessbot.chat.games.showing import play, read_box
from guessbot.chat.races.cards import joined, what_is_cancelled
from guessbot.engine.span import Span
from guessbot.service.contests import races, tickets
from guessbot.service.games.requests import touching
from guessbot.service.refusals import EventOver
from guessbot.storage.connecting import Unavailable
from guessbot.wording import guessing
from guessbot.wording.durations import SECOND, read_duration
from guessbot.wording.language import _
from guessbot.wording.layout import lines, one_line
from guessbot.wording.reading import read_number, read_optional

group = app_commands.Group(
    name="race", description=_("Race the channel to one number"), allowed_contexts=options.SERVERS
)


@group.command(description=_("Start a race: the first to guess my number wins"))
@options.bounds
@app_commands.describe(
    hints=_("Say whether a guess was too high or too low (default: yes)"),
    duration=_("Such as 10m or 2h (default: 60m)"),
    cooldown=_("A player's wait between guesses (default: 2s)"),
    prize=_("What the winner gets"),
    repeat=_("How many races in a row"),
)
@dispatched
async def start(
    call: InteractionCall,
    high: options.Text | None = None,
    low: options.Text | None = None,
    hints: bool = True,
    duration: options.Text = "60m",
    cooldown: options.Text = "2s",
    prize: options.Text = "",
    repeat: options.Text = "1",
) -> Card:
    plan = races.Plan(
        low=read_optional(low),
        high=read_optional(high),
        hints=hints,
        seconds=read_duration(duration),
        cooldown=read_duration(cooldown, SECOND),
        prize=one_line(prize) or None,
        repeat=read_number(repeat),
    )
    return await _start(call, plan)


@group.command(description=_("Race after race, until somebody stops it"))
@options.bounds
@app_commands.describe(cooldown=_("A player's wait between guesses (default: 2s)"))
@dispatched
async def endless(
    call: InteractionCall,
    high: options.Text | None = None,
    low: options.Text | None = None,
    cooldown: options.Text = "2s",
) -> Card:
    bounds, wait = (read_optional(low), read_optional(high)), read_duration(cooldown, SECOND)
    return await _start(call, races.Plan(*bounds, seconds=None, cooldown=wait))


async def _start(call: InteractionCall, plan: races.Plan) -> Card:
    check_can_post(call)
    race = await call.write(touching(races.start), plan, call.server_language.code)
    await call.bot.boards.open(race)
    return notice(call.say("The race is on. `/race stop` ends it."))


@on(actions.StartRace)
async def press_race(call: InteractionCall, press: actions.StartRace) -> Card:
    check_can_post(call)
    await check_could_type(call, group.name)
    race = await call.write(touching(races.start_or_join), press.like, call.server_language.code)
    is_new = (race.starter_id, race.opened_at) == (call.actor.id, call.actor.now)
    if is_new and not race.posting.message_id:
        await call.bot.boards.open(race)
    return joined(call.say, race)


@group.command(description=_("Stop this channel's race, and show its number"))
@dispatched
async def stop(call: InteractionCall) -> Card:
    race = await call.write(touching(races.stop))
    call.bot.boards.refresh(race.id)
    return notice(lines(call.say("The race is over."), what_is_cancelled(call.say, race)))


@on(actions.OpenRaceGuess)
async def open_race_guess(call: Call, press: actions.OpenRaceGuess) -> Card | Form:
    try:
        race = await call.peek(races.to_guess_in, press.race)
    except Unavailable:  # The form is checked again anyway.
        return guess_form(call.say, Span(press.low, press.high), actions.RaceGuess(press.race))
    except EventOver:  # It is asked again, so that the hand and the pointers follow.
        return await play(call, races.to_guess_in, press.race)
    return guess_form(call.say, race.left, actions.RaceGuess(race.id))


@on(actions.RaceGuess)
async def submit_race_guess(call: InteractionCall, form: actions.RaceGuess) -> Card:
    return await play(call, races.guess_by_button, form.race, read_box(call, read_number))


@on(actions.EventProof)
async def show_event_proof(call: Call, press: actions.EventProof) -> Card:
    event = await call.read(tickets.revealed, press.event)
    return Card(*guessing.proof(call.say, event.secret, event.salt), colour=Colour.QUIET)
