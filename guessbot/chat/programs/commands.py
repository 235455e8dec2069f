"""/code, its form and its buttons."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial

import aiohttp
import discord
from discord import app_commands

from guessbot.chat.core import actions, delivery, options
from guessbot.chat.core.call import Call, InteractionCall
from guessbot.chat.core.cards import Card, Form
from guessbot.chat.core.dispatch import dispatched, on
from guessbot.chat.core.guards import check_could_type, check_programs_are_on
from guessbot.chat.core.permissions import can_be_seen
from guessbot.chat.programs import by_hand, cards, picture, running
from guessbot.engine.bugs import NOT_YET
from guessbot.engine.programs.tasks import Assignment, Task, assign, read_words
from guessbot.engine.refusals import Refusal, Refused
from guessbot.engine.twists import TwistKind, usual
from guessbot.sandbox.source import MOST_BYTES, read_file, read_paste, too_long
from guessbot.service import programs
from guessbot.service.games.requests import touching
from guessbot.service.programs import Sent
from guessbot.wording.language import _
from guessbot.wording.reading import read_optional

log = logging.getLogger(__name__)

FETCH_SECONDS = 10
_TASKS = {
    Task.GUESSER: _("guesser: your program finds my number"),
    Task.GAME: _("game: I find your program's number"),
}


@app_commands.command(description=_("Write the game in Python, run it here, and have it tested"))
@options.bounds
@app_commands.describe(
    task=_("Which program you are writing"),
    file=_("Your program, as a .py file"),
    answers=_("Insist on a guesser's words for higher, lower and correct, such as h l c"),
    twist=_("One rule changed"),
)
@app_commands.choices(
    task=options.choices(_TASKS), twist=[t for t in options.TWISTS if t.value != TwistKind.BLIND]
)
@dispatched
async def code(
    call: InteractionCall,
    task: str | None = None,
    file: discord.Attachment | None = None,
    high: options.Text | None = None,
    low: options.Text | None = None,
    answers: options.Text | None = None,
    twist: str = TwistKind.PLAIN.value,
) -> Card | Form:
    check_programs_are_on(call)
    if file and file.size > MOST_BYTES:
        raise too_long()
    chosen = Task(task) if task else None
    if not chosen and (answers or twist != TwistKind.PLAIN):
        chosen = Task.GUESSER  # Only it takes those.
    elif not chosen and file:
        chosen = await call.read(programs.task_here)
    bounds = read_optional(low), read_optional(high)
    asked = assign(chosen or Task.GUESSER, *bounds, answers, usual(TwistKind(twist)))
    if chosen and file:
        with call.bot.judging.place_for(call.actor.id):
            return await _judge_file(call, asked, file)
    if chosen:
        return cards.form(call.say, await call.peek(programs.draft, asked, None))
    if file:
        kept = await call.write(programs.keep, asked, await _fetched(file))
        return cards.which_task(call.say, kept)
    return cards.tasks(call.say, *bounds)


@on(actions.WriteProgram)
async def open_program(call: Call, press: actions.WriteProgram) -> Form:
    check_programs_are_on(call)
    asked = assign(press.task, press.low, press.high, twist=usual(press.twist))
    return cards.form(call.say, await call.peek(programs.draft, asked, press.round))


@on(actions.EditProgram)
async def edit_program(call: Call, press: actions.EditProgram) -> Form:
    check_programs_are_on(call)
    return cards.form(call.say, await call.peek(programs.draft_from, press.program, press.round))


@on(actions.SendProgram)
async def submit_program(call: InteractionCall, form: actions.SendProgram) -> Card:
    check_programs_are_on(call)
    pasted = call.field("program", cards.FORM_LENGTH)
    asked = assign(form.task, form.low, form.high, twist=usual(form.twist))
    try:
        if len(pasted.encode("utf-16-le")) // 2 >= cards.FORM_LENGTH:  # A box counts 🎉 as two.
            raise Refused(
                "That fills the box, so its end was probably cut off. Send it with `/code file:`."
            )
        asked, source = replace(asked, words=read_words(call.field("answers"))), read_paste(pasted)
        with call.bot.judging.place_for(call.actor.id):
            sent = await call.write(touching(programs.send), asked, source, form.round)
            return await _judge(call, sent)
    except Refused as refusal:
        if call.saved or "\0" in pasted:
            raise
        kept = await call.write(programs.keep, asked, pasted)
        return cards.kept(call.say, kept, refusal, form.round)


@on(actions.JudgeAgain)
async def run_again(call: Call, press: actions.JudgeAgain) -> Card:
    check_programs_are_on(call)
    before = await call.read(programs.owned, press.program)
    asked = replace(before.assignment, task=press.task)
    send = partial(touching(programs.send), joining=press.round is not None)
    with call.bot.judging.place_for(call.actor.id):
        return await _judge(call, await call.write(send, asked, before.source, press.round))


@on(actions.ShareProgram)
async def share_program(call: InteractionCall, press: actions.ShareProgram) -> delivery.Reply:
    await check_could_type(call, code.name)
    card = cards.shared(call.say, await call.write(programs.share, press.program))
    return await delivery.share(call, card, lambda db: programs.unshare(db, press.program))


@on(actions.ProgramHint)
async def program_hint(call: Call, press: actions.ProgramHint) -> Card:
    return cards.hint(call.say, press.symptom)


async def _judge_file(call: Call, asked: Assignment, file: discord.Attachment) -> Card:
    """It is handed in before it is fetched, or a slow download could miss a deadline."""
    sent = await call.write(touching(programs.send), asked, "", None)
    try:
        program = replace(sent.program, source=await _fetched(file))
    except Refusal:
        await running.withdraw(call.bot, sent.program)
        raise
    await running.save(call.bot, program)
    return await _judge(call, sent._replace(program=program))


async def _fetched(file: discord.Attachment) -> str:
    try:
        data = await asyncio.wait_for(file.read(), FETCH_SECONDS)
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        # Not the error's own text, which may hold the file's signed address.
        why = getattr(error, "status", type(error).__name__)
        log.warning("A file could not be fetched from cdn.discordapp.com: %s", why)
        raise Refused("I couldn't fetch that file from Discord. Please send it again.") from None
    return await asyncio.to_thread(read_file, data)  # A file may name a slow codec.


async def _judge(call: Call, sent: Sent) -> Card:
    if call.window:
        call.window.stand_aside()
    program, best = await running.run(call.bot, sent.program)
    found = program.findings
    assert found
    has_company = isinstance(call, InteractionCall) and can_be_seen(call)
    card = cards.findings(call.say, program, may_share=sent.may_share and has_company)
    if found.symptom in NOT_YET:
        with suppress(Refused):  # Then it shows what the judge saw.
            card = replace(await by_hand.begin(call, program.id), in_place=False)
    elif 2 * found.found > len(found.tries) and call.can_attach:
        # Under the program's id, as its author may have another job in the lane.
        cards.attach(
            call.say, card, await call.bot.lane.run(program.id, partial(picture.tries, found))
        )
    cards.add_class(call, card, sent._replace(program=program), best)
    return card
