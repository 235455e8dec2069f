"""/giveaway, and its Enter button."""

from contextlib import suppress

import aiohttp
import discord
from discord import app_commands

from guessbot.chat.core import actions, options
from guessbot.chat.core.buttons import Action
from guessbot.chat.core.call import InteractionCall
from guessbot.chat.core.cards import Card, Form, notice
from guessbot.chat.core.dispatch import dispatched, on
from guessbot.chat.core.guards import check_could_type, check_let_in, role_ids
from guessbot.chat.core.permissions import check_can_post
from guessbot.chat.games.controls import guess_form
from guessbot.chat.giveaways import cards
from guessbot.engine.refusals import Refused
from guessbot.engine.span import Span
from guessbot.service.contests import giveaways
from guessbot.storage.connecting import Unavailable
from guessbot.wording.durations import read_duration
from guessbot.wording.language import _
from guessbot.wording.layout import escaped, is_blank, one_line
from guessbot.wording.reading import read_number, read_optional

group = app_commands.Group(
    name="giveaway",
    description=_("Give a prize to the closest guess"),
    allowed_contexts=options.SERVERS,
    default_permissions=discord.Permissions(manage_messages=True),
)


@group.command(description=_("Start a giveaway: the closest guess wins at the deadline"))
@options.bounds
@app_commands.describe(
    prize=_("What the winner gets"),
    duration=_("Such as 2h or 1w (default: 1d)"),
    guesses=_("Guesses for each player, up to 100 (default: 1)"),
    role=_("Only members with this role can enter"),
)
@dispatched
async def start(
    call: InteractionCall,
    prize: options.Text,
    duration: options.Text = "1d",
    high: options.Text | None = None,
    low: options.Text | None = None,
    guesses: options.Text = "1",
    role: discord.Role | None = None,
) -> Card:
    check_can_post(call)
    plan = giveaways.Plan(
        prize="" if is_blank(prize) else one_line(prize),
        seconds=read_duration(duration),
        low=read_optional(low),
        high=read_optional(high),
        allowance=read_number(guesses),
        role_id=role.id if role else None,
    )
    await call.bot.boards.open(await call.write(giveaways.start, plan, call.server_language.code))
    return notice(
        call.say(
            "The giveaway is on. `/giveaway end` draws early, and `/giveaway cancel` calls it off."
        )
    )


@group.command(description=_("Draw this channel's giveaway now"))
@dispatched
async def end(call: InteractionCall) -> Card:
    return await _end(call, with_winner=True)


@group.command(description=_("End this channel's giveaway with no winner"))
@dispatched
async def cancel(call: InteractionCall) -> Card:
    return await _end(call, with_winner=False)


async def _end(call: InteractionCall, *, with_winner: bool) -> Card:
    call.bot.boards.refresh((await call.write(giveaways.end, with_winner=with_winner)).id)
    say = call.say
    return notice(say("The giveaway is over.") if with_winner else say("Giveaway cancelled"))


@on(actions.OpenEntry)
async def open_entry(call: InteractionCall, press: actions.OpenEntry) -> Form:
    with suppress(Unavailable):  # The form is checked again anyway.
        await call.peek(giveaways.entry_so_far, press.giveaway, role_ids(call))
    return guess_form(call.say, Span(press.low, press.high), actions.Enter(press.giveaway))


@on(actions.Enter)
async def submit_entry(call: InteractionCall, form: actions.Enter) -> Card:
    number = read_number(call.field("number"))
    entry = await call.write(giveaways.enter, form.giveaway, number, role_ids(call))
    return cards.entered(call.say, entry)


@on(actions.NextWinner)
async def next_winner(call: InteractionCall, press: actions.NextWinner) -> Card:
    return await _pass_on(call, press.giveaway, None)


@on(actions.PassPrize)
async def pass_prize(call: InteractionCall, press: actions.PassPrize) -> Card:
    return await _pass_on(call, press.giveaway, press)


async def _pass_on(call: InteractionCall, giveaway_id: int, agreed: Action | None) -> Card:
    """It asks, unless they have `agreed` to just this winner and this successor."""
    await check_let_in(call, group.name)
    await check_could_type(call, group.name)
    giveaway = await call.read(giveaways.won, giveaway_id)
    try:
        line = await call.bot.boards.next_in_line(giveaway)
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refused("Discord didn't tell me who is still here. Please try again.") from None
    if line.first is None:
        raise Refused("Nobody else is left to get the prize, so the winner keeps it.")
    step = actions.PassPrize(giveaway.id, giveaway.winner_id, line.first.player_id)
    if step != agreed:
        return cards.pass_on_question(call.say, line.first.name, step)
    await call.write(giveaways.pass_on, giveaway, line)
    call.bot.boards.refresh(giveaway.id)
    text = call.say("The prize goes to **{name}**.", name=escaped(line.first.name))
    return notice(text, in_place=True)
