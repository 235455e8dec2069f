"""The commands, buttons and forms that start games and make moves."""

from dataclasses import replace

from discord import app_commands

from guessbot.chat import game_cards, options, race_cards, student_cards
from guessbot.chat.answering import answered
from guessbot.chat.buttons import Action, custom_id, on
from guessbot.chat.calls import Call, InteractionCall
from guessbot.chat.cards import Card, Field, Form
from guessbot.engine.plays import Kind
from guessbot.engine.search import Row
from guessbot.engine.span import Hint, Span
from guessbot.service import routing
from guessbot.service.moves import Input, Step
from guessbot.service.races import Shot
from guessbot.service.routing import AskToForfeit, Invitation
from guessbot.service.solo import Turn, Wish
from guessbot.service.students import Desk
from guessbot.wording.language import Language, _
from guessbot.wording.layout import lines, span_text
from guessbot.wording.practice import row_text
from guessbot.wording.reading import read_answer, read_number, read_optional


def show(call: Call, outcome: Turn | Desk | Shot | Invitation | AskToForfeit) -> Card:
    """The card for whichever game a move reached."""
    match outcome:
        case Turn():
            return game_cards.turn_card(call, outcome)
        case Desk():
            return student_cards.desk_card(call.say, outcome)
        case Shot():
            if outcome.race.over:
                call.bot.boards.refresh(outcome.race.id)
            return race_cards.shot(call.say, call.actor.name, outcome)
        case Invitation(round):
            return student_cards.invitation(call.say, round)
        case AskToForfeit(desk):
            return student_cards.forfeit_question(call.say, desk)


@app_commands.command(description=_("Guess my number. This starts a game if you have none"))
@app_commands.describe(number=_("Your guess, such as 50"))
@answered
async def guess(call: InteractionCall, number: str) -> Card:
    return show(call, await call.write(routing.guess, read_number(number)))


@app_commands.command(description=_("Start a game in which you guess my number"))
@options.bounds
@app_commands.describe(sneaky=_("I pick no number, and dodge for as long as I can"))
@answered
async def play(
    call: InteractionCall, high: str | None = None, low: str | None = None, sneaky: bool = False
) -> Card:
    return await _start(call, Kind.SNEAKY if sneaky else Kind.GUESS, low, high)


@app_commands.command(description=_("Think of a number, and I'll find it"))
@options.bounds
@app_commands.describe(lies=_("You may lie once, and I'll still find it"))
@answered
async def think(
    call: InteractionCall, high: str | None = None, low: str | None = None, lies: bool = False
) -> Card:
    return await _start(call, Kind.LIES if lies else Kind.THINK, low, high)


@app_commands.command(description=_("Fill in a binary search's table yourself, row by row"))
@options.bounds
@app_commands.describe(secret=_("The number to search for. Leave it out for a random one"))
@answered
async def practice(
    call: InteractionCall,
    secret: str | None = None,
    high: str | None = None,
    low: str | None = None,
) -> Card:
    return await _start(call, Kind.PRACTICE, low, high, secret)


async def _start(
    call: Call, kind: Kind, low: str | None, high: str | None, secret: str | None = None
) -> Card:
    wish = Wish(kind, read_optional(low), read_optional(high), read_optional(secret))
    return show(call, await call.write(routing.start, wish))


_REPLIES = {
    Hint.HIGHER: _("h: my number is higher"),
    Hint.LOWER: _("l: my number is lower"),
    Hint.CORRECT: _("c: correct, that's my number"),
}


@app_commands.command(description=_("Answer my guess at your number"))
@app_commands.describe(reply=_("Is your number higher or lower than my guess?"))
@app_commands.choices(reply=options.choices(_REPLIES))
@answered
async def answer(call: InteractionCall, reply: str) -> Card:
    return show(call, await call.write(routing.answer, read_answer(reply)))


@app_commands.command(name="quit", description=_("Give up your game, and see the secret"))
@answered
async def quit_game(call: InteractionCall) -> Card:
    return show(call, await call.write(routing.give_up))


COMMANDS: options.Commands = (guess, play, think, answer, quit_game, practice)


def guess_form(say: Language, left: Span, action: Action, *arguments: int) -> Form:
    box = Field("number", say("Your guess"), span_text(say, left))
    return Form(say("Guess my number"), custom_id(action, *arguments), [box])


@on(Action.OPEN_GUESS)
async def open_guess(call: Call, owner: int, game: int, version: int, low: int, high: int) -> Form:
    call.check_owner(owner)
    return guess_form(call.say, Span(low, high), Action.GUESS, game, version)


@on(Action.GUESS)
async def submit_guess(call: InteractionCall, game: int, version: int) -> Card:
    return await _press(call, game, version, read_number(call.field("number")))


@on(Action.OPEN_ROW)
async def open_row(
    call: Call, game: int, version: int, secret: int, low: int, high: int, answer: str
) -> Form:
    # On a phone the form covers the card, so it repeats what the player needs.
    say, span = call.say, Span(low, high)
    if answer:
        before = say(
            "The row before:\n{row}", row=row_text(say, Row(low, high, span.mid, Hint(answer)))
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
    text = lines(say("The secret is **{secret}**.", secret=secret), before)
    return Form(say("Fill in row"), custom_id(Action.WRITE_ROW, game, version), fields, text)


@on(Action.WRITE_ROW)
async def submit_row(call: InteractionCall, game: int, version: int) -> Card:
    low, high, mid = (read_number(call.field(name)) for name in ("low", "high", "mid"))
    return await _press(call, game, version, Row(low, high, mid, read_answer(call.field("answer"))))


@on(Action.ANSWER)
async def press_answer(call: Call, game: int, version: int, hint: Hint) -> Card:
    return await _press(call, game, version, hint)


@on(Action.UNDO)
async def press_undo(call: Call, game: int, version: int) -> Card:
    return await _press(call, game, version, Step.UNDO)


@on(Action.GIVE_UP)
async def press_give_up(call: Call, game: int, version: int) -> Card:
    return await _press(call, game, version, Step.GIVE_UP)


async def _press(call: Call, game: int, version: int, made: Input) -> Card:
    return show(call, await call.write(routing.press, game, version, made))


@on(Action.ASK_TO_FORFEIT)
async def ask_to_forfeit(call: Call, game: int, version: int) -> Card:
    return show(call, await call.write(routing.ask_to_forfeit, game, version))


@on(Action.GO_ON)
async def go_on(call: Call, game: int) -> Card:
    return show(call, await call.write(routing.look, game))


@on(Action.START_OVER)
async def start_over(
    call: Call, game: int, version: int, kind: Kind, low: int, high: int, secret: int | None
) -> Card:
    wish = Wish(kind, low, high, secret)
    return show(call, await call.write(routing.start_over, game, version, wish))


@on(Action.START)
async def press_start(call: Call, owner: int, kind: Kind, low: int, high: int) -> Card:
    call.check_owner(owner)
    card = show(call, await call.write(routing.start, Wish(kind, low, high)))
    return replace(card, in_place=False)  # The finished card stays, with its Review.
