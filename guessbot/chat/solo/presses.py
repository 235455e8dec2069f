"""The buttons and forms of a game, whatever its mode."""

from dataclasses import replace

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import on
from guessbot.chat.core.call import Call, InteractionCall
from guessbot.chat.core.cards import Card, Field, Form
from guessbot.chat.outcomes import show
from guessbot.chat.solo import cards as game_cards
from guessbot.engine.search import Row
from guessbot.engine.span import Span
from guessbot.service import routing
from guessbot.service.moves import Control, Input
from guessbot.service.solo import Wish
from guessbot.wording.layout import lines, span_text
from guessbot.wording.practice import row_text
from guessbot.wording.reading import read_answer, read_number


@on(actions.OpenGuess)
async def open_guess(call: Call, press: actions.OpenGuess) -> Form:
    call.check_owner(press.owner)
    left = Span(press.low, press.high)
    return game_cards.guess_form(call.say, left, actions.Guess(press.game, press.version))


@on(actions.Guess)
async def submit_guess(call: InteractionCall, form: actions.Guess) -> Card:
    return await _move(call, form.game, form.version, read_number(call.field("number")))


@on(actions.OpenRow)
async def open_row(call: Call, press: actions.OpenRow) -> Form:
    # On a phone the form covers the card, so it repeats what the player needs.
    say, span = call.say, Span(press.low, press.high)
    if press.answer:
        before = say(
            "The row before:\n{row}",
            row=row_text(say, Row(span.low, span.high, span.mid, press.answer)),
        )
    else:
        before = say("This is the first row. The range is {span}.", span=span_text(say, span))
    fields = [
        Field("low", "low"),
        Field("high", "high"),
        Field("mid", say("mid: (low + high) ÷ 2, round down")),
        Field(
            "answer",
            say("answer: h, l or c"),
            say("h: the secret is higher · l: lower · c: correct"),
        ),
    ]
    text = lines(say("The secret is **{secret}**.", secret=press.secret), before)
    return Form(say("Fill in row"), actions.WriteRow(press.game, press.version), fields, text)


@on(actions.WriteRow)
async def submit_row(call: InteractionCall, form: actions.WriteRow) -> Card:
    low, high, mid = (read_number(call.field(name)) for name in ("low", "high", "mid"))
    row = Row(low, high, mid, read_answer(call.field("answer")))
    return await _move(call, form.game, form.version, row)


@on(actions.Answer)
async def press_answer(call: Call, press: actions.Answer) -> Card:
    return await _move(call, press.game, press.version, press.hint)


@on(actions.Undo)
async def press_undo(call: Call, press: actions.Undo) -> Card:
    return await _move(call, press.game, press.version, Control.UNDO)


@on(actions.GiveUp)
async def press_give_up(call: Call, press: actions.GiveUp) -> Card:
    return await _move(call, press.game, press.version, Control.GIVE_UP)


async def _move(call: Call, game: int, version: int, made: Input) -> Card:
    return show(call, await call.write(routing.press, game, version, made))


@on(actions.AskToForfeit)
async def ask_to_forfeit(call: Call, press: actions.AskToForfeit) -> Card:
    return show(call, await call.write(routing.ask_to_forfeit, press.game, press.version))


@on(actions.GoOn)
async def go_on(call: Call, press: actions.GoOn) -> Card:
    return show(call, await call.write(routing.look, press.game))


@on(actions.StartOver)
async def start_over(call: Call, press: actions.StartOver) -> Card:
    wish = Wish(press.kind, press.low, press.high, press.secret)
    return show(call, await call.write(routing.start_over, press.game, press.version, wish))


@on(actions.Start)
async def press_start(call: Call, press: actions.Start) -> Card:
    call.check_owner(press.owner)
    card = show(call, await call.write(routing.start, Wish(press.kind, press.low, press.high)))
    return replace(card, in_place=False)  # The finished card stays, with its Review.
