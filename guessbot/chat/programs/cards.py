"""The tasks, the form for a program, and what was found."""

from itertools import pairwise

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import Button, button
from guessbot.chat.core.call import Call
from guessbot.chat.core.cards import Attachment, Card, Colour, Field, Form, notice
from guessbot.chat.core.refusals import explain
from guessbot.chat.games.rounds import mark_and_note, round_name, round_names
from guessbot.engine.bugs import Symptom
from guessbot.engine.grading import NO_MARK
from guessbot.engine.programs.tasks import Assignment, Task, assign
from guessbot.engine.refusals import Refusal
from guessbot.engine.twists import TwistKind, usual
from guessbot.sandbox.source import OTHER_FORMATS
from guessbot.service.programs import Draft, Sent
from guessbot.storage.records import Program
from guessbot.wording import twists
from guessbot.wording.language import Language, whole_percent
from guessbot.wording.layout import escaped, lines, paragraphs
from guessbot.wording.programs import findings as words
from guessbot.wording.programs.tasks import describe_task, task_name, template

FORM_LENGTH = 4000  # Discord's limit. A file may be longer.


def tasks(say: Language, low: int | None, high: int | None) -> Card:
    both = [assign(task, low, high) for task in (Task.GAME, Task.GUESSER)]
    return Card(
        say("Write a program, and run it here"),
        paragraphs(*(lines(f"**{task_name(say, a.task)}**", describe_task(say, a)) for a in both)),
        [_write(task_name(say, asked.task), asked).primary() for asked in both],
    )


def which_task(say: Language, program: Program) -> Card:
    labels = {Task.GUESSER: say("It guesses"), Task.GAME: say("It has the secret")}
    choices = (button(labels[t], actions.JudgeAgain(program.id, t, False, None)) for t in Task)
    return notice(say("Which side does your program play?"), *choices)


def form(say: Language, draft: Draft) -> Form:
    asked, round, hands_in, last = draft
    fits = last and len(last.source) < FORM_LENGTH
    source = last.source if last and fits else template(say, asked.task)
    boxes = [Field("program", say("Your program, in Python"), None, source, FORM_LENGTH)]
    if asked.words:
        label = say("Its words for higher, lower and correct")
        boxes.append(Field("answers", label, None, str(asked.words), required=False))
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
    return notice(text, button(say("Edit"), actions.EditProgram(program.id, round_id)).primary())


def findings(say: Language, program: Program, *, may_share: bool) -> Card:
    found, asked = program.findings, program.assignment
    assert found
    buttons = [button(say("Edit"), actions.EditProgram(program.id, program.event_id))]
    if found.symptom not in OTHER_FORMATS:
        buttons.append(button(say("Run"), actions.RunProgram(program.id)))
    if found.symptom and words.hint(say, found.symptom):
        buttons.append(button(say("Hint"), actions.ProgramHint(found.symptom)))
    if found.passes:
        buttons.reverse()
        if after := _next(asked):
            buttons.append(_write(say("Next"), after))
        if may_share:
            buttons.append(button(say("Share"), actions.ShareProgram(program.id)))
    heading = task_name(say, asked.task), twists.name(say, asked.twist.kind)
    short_of_a_pass = Colour.QUIET if found.mark is None else Colour.TROUBLE
    return Card(
        words.headline(say, found),
        words.body(say, found),
        [buttons[0].primary(), *buttons[1:]],
        heading=" · ".join(filter(None, heading)),
        colour=Colour.WON if found.passes else short_of_a_pass,
    )


def _next(done: Assignment) -> Assignment | None:
    twisted = (TwistKind.PLAIN, TwistKind.STEEP, TwistKind.LOADED)
    path = [Assignment(Task.GAME), *(Assignment(Task.GUESSER, twist=usual(t)) for t in twisted)]
    return dict(pairwise(path)).get(Assignment(done.task, twist=done.twist))


def add_class(call: Call, card: Card, sent: Sent, best: Program) -> None:
    say, program = call.say, sent.program
    card.body = paragraphs(card.body, _in_class(say, sent, best))
    offered = [] if program.event_id or sent.why_not else sent.rounds
    for round, name in zip(offered, round_names(call, offered), strict=True):
        label = say("Hand in to {round}", round=name)
        action = actions.JudgeAgain(program.id, program.assignment.task, False, round.id)
        card.buttons = [*card.buttons, button(label, action)._replace(below=True)]


def shared(say: Language, program: Program) -> Card:
    is_game = program.assignment.task is Task.GAME
    return Card(
        say("{name} wrote a program", name=escaped(program.shared_as or "")),
        say("Can you guess its number?") if is_game else say("Can it guess your number?"),
        [button(say("Play"), actions.RunProgram(program.id)).primary()],
        private=False,
    )


def _in_class(say: Language, sent: Sent, best: Program) -> str | None:
    if not sent.rounds:
        return None
    round = sent.rounds[0]
    if sent.program.event_id is None:
        how = say("Press **Hand in**, and the teacher will see your name and your code.")
        return lines(say("**Not handed in.**"), explain(say, sent.why_not) if sent.why_not else how)
    assert sent.student
    is_unmarked = sent.program.mark is None
    # Beside a program that may well be right, a 0 for an earlier one would only mislead.
    shows_best = best.mark or not is_unmarked
    earned = say("Your best mark: **{mark}** of 100.", mark=whole_percent(best.mark or NO_MARK))
    return lines(
        say("**Handed in to {round}.**", round=round_name(say, round)),
        say("It has no mark, so your teacher will read it.") if is_unmarked else None,
        mark_and_note(say, sent.student, earned if shows_best else None),
    )


def attach(say: Language, card: Card, png: bytes) -> None:
    alt_text = say("A bar of tries for each secret, beside halving's. Misses are marked.")
    card.files = [Attachment("tries.png", png, alt_text)]
    card.footer = say("Tries for each secret: 🟦 yours · 🟩 halving · 🔻 missed")


def hint(say: Language, symptom: Symptom) -> Card:
    return notice("💡 " + (words.hint(say, symptom) or words.sentence(say, symptom)))


def _write(label: str, asked: Assignment) -> Button:
    return button(label, actions.WriteProgram(*_named(asked)))


def _named(asked: Assignment) -> tuple[Task, int | None, int | None, TwistKind]:
    low, high = (asked.span.low, asked.span.high) if asked.span else (None, None)
    return asked.task, low, high, asked.twist.kind
