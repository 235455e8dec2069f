"""One student's work, for their teacher, who has the last word on its mark."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from guessbot.chat.classes import handed_in
from guessbot.chat.classes.spreadsheets import move_cells
from guessbot.chat.classes.student_cards import answered, grade_line, round_heading
from guessbot.chat.core import actions
from guessbot.chat.core.buttons import button
from guessbot.chat.core.call import InteractionCall
from guessbot.chat.core.cards import (
    BODY_LIMIT,
    MESSAGE_LIMIT,
    Attachment,
    Card,
    Colour,
    Field,
    Form,
    notice,
    when,
)
from guessbot.chat.core.dispatch import on
from guessbot.chat.core.guards import admit_teacher
from guessbot.chat.core.refusals import explain
from guessbot.chat.games.rounds import mark_and_note
from guessbot.engine.plays import Kind
from guessbot.engine.quiz import Quiz
from guessbot.engine.refusals import Refusal
from guessbot.service.classes import results, rounds
from guessbot.service.classes.results import Student, Visit
from guessbot.service.classes.rounds import Named
from guessbot.wording.language import Language
from guessbot.wording.layout import code_block, escaped, lines, one_line, paragraphs, table
from guessbot.wording.programs import findings, screens
from guessbot.wording.reading import read_optional

LONGEST_NOTE = 500


async def show(call: InteractionCall, named: Named, student_id: int | None) -> Card:
    return await call.heavy_read(partial(_card, call), results.visit, named, student_id)


@on(actions.Visit)
async def visit_student(call: InteractionCall, press: actions.Visit) -> Card:
    await admit_teacher(call)
    return await show(call, Named(id=press.round), press.student)


@on(actions.OpenMark)
async def open_mark(call: InteractionCall, press: actions.OpenMark) -> Form:
    await admit_teacher(call)
    say, who = call.say, await call.peek(rounds.student_in, press.round, press.student)
    mark = None if who.mark is None else str(who.mark)
    boxes = [
        Field("mark", say("Mark out of 100"), say("Empty: the bot's mark"), mark, required=False),
        Field("note", say("A note that they will see"), None, who.note, LONGEST_NOTE, False),
    ]
    return Form(who.name, actions.SetMark(press.round, press.student), boxes)


@on(actions.SetMark)
async def set_mark(call: InteractionCall, form: actions.SetMark) -> Card:
    await admit_teacher(call)
    typed, note = call.field("mark").strip(), one_line(call.field("note", LONGEST_NOTE))
    try:
        mark = read_optional(re.sub(r" *(%|/ *100)$", "", typed) or None)
        await call.write(rounds.set_mark, form.round, form.student, mark, note)
    except Refusal as refusal:  # A form cannot be opened again, so their note is given back.
        return notice(lines(explain(call.say, refusal), note and f"> {escaped(note)}"))
    return replace(await show(call, Named(id=form.round), form.student), in_place=True)


def _card(call: InteractionCall, visit: Visit) -> Card:
    say, (round, student, next_id), latest = call.say, visit, visit.student.latest
    who = student.who
    buttons = [button(say("Mark"), actions.OpenMark(round.id, who.player_id)).primary()]
    if latest:
        buttons.insert(0, button(say("Run"), actions.RunProgram(latest.id, as_teacher=True)))
    if next_id:
        buttons.append(button(say("Next"), actions.Visit(round.id, next_id)))
    earned = say("No mark yet.") if student.mark is None else grade_line(say, round, student.grade)
    work = _program(say, student) if round.activity.task else _games(say, student)
    body = paragraphs(mark_and_note(say, who, earned), *work)
    card = Card(escaped(who.name), body, buttons, round_heading(say, round), colour=Colour.QUIET)
    room = BODY_LIMIT if call.can_embed else MESSAGE_LIMIT - 200
    if latest and call.can_attach and len(body) > room:
        card.files = [Attachment(handed_in.file_name(who, latest), latest.source.encode())]
    return card


def _program(say: Language, student: Student) -> Iterator[str]:
    latest, best = student.latest, student.program
    if not (latest and latest.findings and best and best.findings):
        yield say("Nothing handed in")
        return
    times = say.plural("Handed in {n} time", "Handed in {n} times", student.who.hand_ins)
    yield lines(
        f"{times} · {when(latest.sent_at)}",
        say("Their best: {findings}", findings=findings.summary(say, best.findings))
        if best is not latest
        else None,
    )
    yield lines(
        f"**{findings.headline(say, latest.findings)}**", findings.body(say, latest.findings)
    )
    yield code_block(screens.listing(latest.source.split("\n")))


def _games(say: Language, student: Student) -> Iterator[str]:
    """The latest first, as the card may be cut short."""
    for game in reversed(student.games):
        yield say("**Game {nth}** · {when}", nth=game.nth or 0, when=when(game.touched_at))
        if isinstance(game.play, Quiz):
            yield from answered(say, game.play)
        elif rows := list(move_cells(say, game.play)):
            shown = [[*map(str, row[:4]), "✗" if row[-1] else ""] for row in rows]
            guess = "mid" if game.kind is Kind.PRACTICE else say("guess")
            yield table(["low", "high", guess, "", ""], shown, 700)
