"""The form in which a row of the practice table is written."""

from collections.abc import Callable
from typing import Any

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import button
from guessbot.chat.core.call import Call, InteractionCall
from guessbot.chat.core.cards import Card, Colour, Field, Form
from guessbot.chat.core.dispatch import on
from guessbot.chat.games.controls import next_row
from guessbot.chat.games.showing import play
from guessbot.engine.practice import Practice
from guessbot.engine.refusals import GameOver
from guessbot.engine.search import Row
from guessbot.engine.span import LIMIT, Span
from guessbot.service.games import playing
from guessbot.wording import practice
from guessbot.wording.language import Language
from guessbot.wording.layout import lines, paragraphs, span_text
from guessbot.wording.practice import row_text
from guessbot.wording.reading import Cause, Unreadable, read_number
from guessbot.wording.refusals import explain
from guessbot.wording.words import read_answer

_READERS: dict[str, Callable[[str], Any]] = {
    "low": read_number,
    "high": read_number,
    "mid": read_number,
    "answer": read_answer,
}


@on(actions.OpenRow)
async def open_row(call: Call, press: actions.OpenRow) -> Form:
    return _form(call.say, press, {})


@on(actions.WriteRow)
async def submit_row(call: InteractionCall, form: actions.WriteRow) -> Card:
    say, faults = call.say, []
    read: dict[str, Any] = dict.fromkeys(_READERS)
    for box, reader in _READERS.items():
        try:
            read[box] = reader(call.field(box))
        except Unreadable as fault:
            faults.append(_fault(say, box, fault))
    if not faults:
        return await play(call, playing.press, form.game, form.version, Row(**read))
    # A number beyond the limit is wrong anyway, and would not fit in the button.
    kept = (None if isinstance(v, int) and abs(v) > LIMIT else v for v in read.values())
    mend = button(say("Fix it"), actions.MendRow(form.game, form.version, *kept))
    # On the game's own card, as a second one would look live too.
    card = await play(call, playing.go_on, form.game)
    game = await call.read(playing.owned, form.game)
    if card.title and game.version == form.version and isinstance(game.play, Practice):
        card.title, table = practice.describe(say, game.play, last_slip=False)
        card.buttons, card.colour = [mend.primary(), *card.buttons[1:]], Colour.TROUBLE
        excuse = say("That cost you nothing. I kept the rest.")
        card.body = paragraphs(lines(*faults, excuse), table)
    return card


def _fault(say: Language, box: str, fault: Unreadable) -> str:
    name, text = say("answer") if box == "answer" else box, explain(say, fault)
    if box == "mid" and fault.cause is Cause.NOT_WHOLE:
        text += " " + say("Round **down**, to the smaller number.")
    return f"**{name}**: {text}"


@on(actions.MendRow)
async def mend_row(call: Call, press: actions.MendRow) -> Form:
    game = await call.peek(playing.owned, press.game)
    if game.over or not isinstance(game.play, Practice):
        raise GameOver
    kept = {box: str(value) for box in _READERS if (value := getattr(press, box)) is not None}
    return _form(call.say, next_row(game, game.play), kept if game.version == press.version else {})


def _form(say: Language, row: actions.OpenRow, kept: dict[str, str]) -> Form:
    # On a phone the form covers the card, so it repeats what the player needs.
    span = Span(row.low, row.high)
    if row.answer:
        last = row_text(say, Row(span.low, span.high, span.mid, row.answer))
        before = say("The row before:\n{row}", row=last)
    else:
        before = say("This is the first row. The range is {span}.", span=span_text(say, span))
    answers = say("h: the secret is higher · l: lower · c: correct")
    boxes = [
        Field("low", "low"),
        Field("high", "high"),
        Field("mid", say("mid: (low + high) ÷ 2, round down")),
        Field("answer", say("answer: h, l or c"), answers),
    ]
    return Form(
        say("Fill in row"),
        actions.WriteRow(row.game, row.version),
        [box._replace(filled_in=kept.get(box.name)) for box in boxes],
        lines(say("The secret is **{secret}**.", secret=row.secret), before),
    )
