"""The tasks, the form for a program, and what was found."""

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import Button, button
from guessbot.chat.core.cards import Attachment, Card, Colour, Field, Form, notice
from guessbot.chat.core.refusals import explain
from guessbot.chat.games.rounds import round_name, teacher_sees
from guessbot.engine.bugs import Symptom
from guessbot.engine.programs.findings import Ruling
from guessbot.engine.programs.tasks import USUAL_WORDS, Assignment, Task, assign
from guessbot.engine.refusals import Refusal
from guessbot.engine.twists import TwistKind
from guessbot.service.programs import Draft, Sent
from guessbot.storage.records import Program
from guessbot.wording import twists
from guessbot.wording.language import Language, whole_percent
from guessbot.wording.layout import lines, paragraphs, span_text
from guessbot.wording.programs import findings as words
from guessbot.wording.programs.symptoms import WORDINGS
from guessbot.wording.programs.tasks import describe_limits, describe_task, task_name

FORM_LENGTH = 4000  # Discord's limit. A file may be longer.
COLOURS = {
    Ruling.PASSED: Colour.WON,
    Ruling.FAILED: Colour.TROUBLE,
    Ruling.NOT_JUDGED: Colour.QUIET,
}


def tasks(say: Language, low: int | None, high: int | None) -> Card:
    both = [assign(task, low, high) for task in Task]
    return Card(
        say("Write the program, and I'll test it"),
        paragraphs(*(lines(f"**{task_name(say, a.task)}**", describe_task(say, a)) for a in both)),
        [_write(task_name(say, asked.task), asked, None).primary() for asked in both],
        footer=describe_limits(say),
    )


def which_task(say: Language, program: Program) -> Card:
    labels = {Task.GUESSER: say("It guesses"), Task.GAME: say("It has the secret")}
    choices = (button(labels[t], actions.RunAgain(program.id, t, False, None)) for t in Task)
    return notice(say("Which side does your program play?"), *choices)


def form(say: Language, draft: Draft) -> Form:
    asked, round, hands_in, last = draft
    fits = last and len(last.source) <= FORM_LENGTH
    label = say("Your program, in Python")
    boxes = [Field("program", label, None, last.source if last and fits else None, FORM_LENGTH)]
    if asked.task is Task.GUESSER:
        label = say("Its words for higher, lower and correct")
        boxes.append(Field("answers", label, "h l c", str(asked.words), required=False))
    text = lines(
        describe_task(say, asked),
        say("This is handed in to {round}.", round=round_name(say, round))
        if round and hands_in
        else None,
        say("Your last program is too long for this box. Send it with `/code file:`.")
        if last and not fits
        else None,
    )
    action = actions.SendProgram(*_named(asked), round.id if round else None)
    return Form(task_name(say, asked.task), action, boxes, text)


def kept(say: Language, program: Program, refusal: Refusal, round_id: int | None) -> Card:
    text = lines(explain(say, refusal), say("I kept your program."))
    return notice(text, _write(say("Edit"), program.assignment, round_id).primary())


def findings(say: Language, sent: Sent, best: Program) -> Card:
    program, found = sent.program, sent.program.findings
    assert found
    asked = program.assignment
    buttons = [_write(say("Edit"), asked, program.event_id).primary()]
    if found.symptom and words.hint(say, found):
        buttons.append(button(say("Hint"), actions.ProgramHint(found.symptom)))
    if found.offers_swap:
        swap = actions.RunAgain(program.id, asked.task, True, program.event_id)
        buttons.append(button(say("Swap the words"), swap))
    for round in () if program.event_id or sent.why_not else sent.rounds:
        label = say("Hand in to {round}", round=round_name(say, round))
        buttons.append(button(label, actions.RunAgain(program.id, asked.task, False, round.id)))
    heading = [
        task_name(say, asked.task),
        span_text(say, asked.span) if asked.span else None,
        twists.name(say, asked.twist.kind),
        None if asked.words == USUAL_WORDS else str(asked.words),
    ]
    return Card(
        words.headline(say, found),
        paragraphs(words.body(say, found), _in_class(say, sent, best)),
        buttons,
        heading=" · ".join(filter(None, heading)),
        colour=COLOURS[found.ruling],
    )


def _in_class(say: Language, sent: Sent, best: Program) -> str | None:
    if not sent.rounds:
        return None
    round = sent.rounds[0]
    if sent.program.event_id is None:
        why = explain(say, sent.why_not) if sent.why_not else teacher_sees(say, round)
        return lines(say("**Not handed in.**"), why)
    if best.mark is None:
        mark = say("It has no mark, so your teacher will read it.")
    else:
        mark = say("Your best mark: **{mark}** of 100.", mark=whole_percent(best.mark))
    return lines(say("**Handed in to {round}.**", round=round_name(say, round)), mark)


def attach(say: Language, card: Card, png: bytes) -> None:
    alt_text = say("A bar of tries for each secret, beside halving's. Misses are marked.")
    card.files = [Attachment("tries.png", png, alt_text)]
    card.footer = say("Tries for each secret: 🟦 yours · 🟩 halving · 🔻 missed")


def hint(say: Language, symptom: Symptom) -> Card:
    return notice("💡 " + say(WORDINGS[symptom].hint or ""))


def _write(label: str, asked: Assignment, round_id: int | None) -> Button:
    return button(label, actions.WriteProgram(*_named(asked), round_id))


def _named(asked: Assignment) -> tuple[Task, int | None, int | None, TwistKind]:
    low, high = (asked.span.low, asked.span.high) if asked.span else (None, None)
    return asked.task, low, high, asked.twist.kind
