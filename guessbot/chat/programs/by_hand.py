"""Run: a person plays a program, one typed reply at a time."""

from dataclasses import replace
from functools import partial

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import button
from guessbot.chat.core.call import Call, InteractionCall
from guessbot.chat.core.cards import FORM_LABEL_LIMIT, MAX_TEXT, Card, Colour, Field, Form, notice
from guessbot.chat.core.dispatch import on
from guessbot.chat.core.guards import admit_teacher, check_programs_are_on
from guessbot.engine.bugs import NOT_YET
from guessbot.engine.programs.findings import SCREENS_KEPT, steps_of
from guessbot.engine.programs.limits import MOST_REPLIES
from guessbot.engine.programs.runs import CannotJudge, Run
from guessbot.service import runs
from guessbot.service.games.requests import Service
from guessbot.service.refusals import Erased
from guessbot.service.runs import Playing
from guessbot.wording.layout import code_block, isolated, one_line, paragraphs
from guessbot.wording.programs import findings as words
from guessbot.wording.programs import screens

SCREEN_ROWS = 24


@on(actions.RunProgram)
async def run_program(call: Call, press: actions.RunProgram) -> Card:
    if press.as_teacher and isinstance(call, InteractionCall):
        await admit_teacher(call)
    try:
        return replace(await begin(call, press.program, press.as_teacher), in_place=press.again)
    except Erased:
        if not call.source or call.source.flags.ephemeral:
            raise
        # This takes its author's name off the shared card too.
        return Card("", call.say("That program is no longer here."), private=False, in_place=True)


async def begin(call: Call, program_id: int, as_teacher: bool = False) -> Card:
    return await _play(call, partial(runs.begin, program_id=program_id, as_teacher=as_teacher))


@on(actions.OpenLine)
async def open_line(call: Call, press: actions.OpenLine) -> Form:
    playing = await call.peek(runs.current, press.seed)
    label = playing.run.question
    if len(label) > FORM_LABEL_LIMIT:
        label = "…" + label[1 - FORM_LABEL_LIMIT :]
    action = actions.SendLine(press.seed, press.inside, len(playing.run.replies))
    box = Field("reply", label or call.say("Your answer"), required=False)
    return Form(_whose(call, playing), action, [box])


@on(actions.SendLine)
async def send_line(call: Call, form: actions.SendLine) -> Card:
    line = one_line(call.field("reply"))
    replying = partial(runs.replying, seed=form.seed, nth=form.nth, line=line)
    return await _play(call, replying, inside=form.inside)


@on(actions.ShowRun)
async def show_run(call: Call, press: actions.ShowRun) -> Card:
    return await _play(call, partial(runs.current, seed=press.seed), inside=press.inside)


async def _play(call: Call, find: Service[[], Playing], *, inside: bool = False) -> Card:
    check_programs_are_on(call)
    if call.window:
        call.window.stand_aside()
    with call.bot.playing.place_for(call.actor.id):
        program, run = playing = await call.read(find)
        try:
            played = await call.bot.playing.play(program.source, run.seed, run.replies)
        except CannotJudge as doubt:
            return notice(words.sentence(call.say, doubt.symptom))
        question = one_line(played.screen.last_line)[-MAX_TEXT:]
        await call.write(runs.keep, run._replace(replies=played.typed, question=question))
    return _card(call, playing, played, inside and run.sees_inside)


def _card(call: Call, playing: Playing, played: Run, inside: bool) -> Card:
    say, (program, run), screen = call.say, playing, played.screen
    is_own, is_full = program.player_id == call.actor.id, len(played.typed) >= MOST_REPLIES
    steps = steps_of(played)
    blocks = [screens.screen(steps[-SCREEN_ROWS:], SCREEN_ROWS)]
    if inside:
        blocks.append(screens.variables(steps[-SCREENS_KEPT:]) or say("No variables yet."))
    if screen.error and run.sees_inside:
        blocks.append(screens.error(screen.error))
    symptom = program.findings and program.findings.symptom
    body = paragraphs(
        *(code_block(block) for block in blocks if block),
        screen.trouble and words.sentence(say, screen.trouble),
        say("A run takes {most} replies at most.", most=MOST_REPLIES) if is_full else None,
        words.sentence(say, symptom) if is_own and symptom and symptom in NOT_YET else None,
    )
    can_type = screen.waiting and not is_full
    again = actions.RunProgram(program.id, again=True, as_teacher=run.sees_inside and not is_own)
    buttons = [button(say("Again"), again)]
    if can_type:
        buttons.insert(0, button(say("Type"), actions.OpenLine(run.seed, inside)).primary())
    if is_own:
        buttons.append(button(say("Edit"), actions.EditProgram(program.id, program.event_id)))
    if run.sees_inside and any(step.variables for step in steps):
        label = say("Hide variables") if inside else say("Variables")
        buttons.append(button(label, actions.ShowRun(run.seed, not inside)))
    return Card(
        say("It's waiting for you") if can_type else say("It has ended"),
        body,
        buttons,
        heading=_whose(call, playing),
        colour=Colour.PLAYING if can_type else Colour.QUIET,
        in_place=True,
    )


def _whose(call: Call, playing: Playing) -> str:
    program = playing.program
    if program.player_id == call.actor.id:
        return call.say("Your program")
    if program.shared_as:
        return call.say("{name}'s program", name=isolated(program.shared_as))
    return call.say("Your student's program")
