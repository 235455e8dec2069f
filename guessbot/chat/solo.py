"""The commands of a game of one's own, and what a level adds to its card."""

from discord import app_commands

from guessbot.chat.core import actions, options
from guessbot.chat.core.buttons import button
from guessbot.chat.core.call import Call
from guessbot.chat.core.cards import Card
from guessbot.chat.core.dispatch import dispatched
from guessbot.chat.games import showing
from guessbot.chat.games.cards import Frame, with_twist
from guessbot.chat.games.controls import look_back
from guessbot.engine import skill
from guessbot.engine.guessing import Guessing
from guessbot.engine.levels import highest_open
from guessbot.engine.plays import Kind
from guessbot.engine.span import Hint
from guessbot.engine.twists import TwistKind
from guessbot.service import solo
from guessbot.service.games import requests, routing
from guessbot.service.games.turns import NewGame, Turn
from guessbot.wording import levels as words
from guessbot.wording.language import Language, _
from guessbot.wording.layout import span_text
from guessbot.wording.reading import read_number, read_optional
from guessbot.wording.words import read_answer


@app_commands.command(description=_("Guess my number. This starts a game if you have none"))
@app_commands.describe(number=_("Your guess, such as 50"))
@dispatched
async def guess(call: Call, number: options.Text) -> Card:
    return showing.reply_to(call, await call.write(requests.guess, read_number(number)))


@app_commands.command(description=_("Start a game in which you guess my number"))
@options.bounds
@app_commands.describe(
    sneaky=_("I pick no number, and dodge for as long as I can"), twist=_("One rule changed")
)
@app_commands.choices(twist=options.TWISTS)
@dispatched
async def play(
    call: Call,
    high: options.Text | None = None,
    low: options.Text | None = None,
    sneaky: bool = False,
    twist: str = TwistKind.PLAIN.value,
) -> Card:
    kind = Kind.SNEAKY if sneaky else Kind.GUESS
    return await _start(call, kind, low, high, twist=TwistKind(twist))


@app_commands.command(description=_("Ten levels, one new idea each"))
@app_commands.describe(level=_("An earlier level to play again (default: your next)"))
@dispatched
async def levels(call: Call, level: options.Text | None = None) -> Card:
    return await showing.play(call, solo.start_level, read_optional(level))


@app_commands.command(description=_("Think of a number, and I'll find it"))
@options.bounds
@app_commands.describe(lies=_("You may lie once, and I'll still find it"))
@dispatched
async def think(
    call: Call,
    high: options.Text | None = None,
    low: options.Text | None = None,
    lies: bool = False,
) -> Card:
    return await _start(call, Kind.LIES if lies else Kind.THINK, low, high)


@app_commands.command(description=_("Fill in a binary search's table yourself, row by row"))
@options.bounds
@app_commands.describe(secret=_("The number to search for. Leave it out for a random one"))
@dispatched
async def practice(
    call: Call,
    secret: options.Text | None = None,
    high: options.Text | None = None,
    low: options.Text | None = None,
) -> Card:
    return await _start(call, Kind.PRACTICE, low, high, secret)


async def _start(
    call: Call,
    kind: Kind,
    low: str | None,
    high: str | None,
    secret: str | None = None,
    twist: TwistKind = TwistKind.PLAIN,
) -> Card:
    asked = NewGame(kind, read_optional(low), read_optional(high), read_optional(secret), twist)
    return await showing.play(call, solo.start, asked)


_REPLIES = {
    Hint.HIGHER: _("h: my number is higher"),
    Hint.LOWER: _("l: my number is lower"),
    Hint.CORRECT: _("c: correct, that's my number"),
}


@app_commands.command(description=_("Answer my guess at your number"))
@app_commands.describe(reply=_("Is your number higher or lower than my guess?"))
@app_commands.choices(reply=options.choices(_REPLIES))
@dispatched
async def answer(call: Call, reply: str) -> Card:
    return await showing.play(call, routing.answer, read_answer(reply))


@app_commands.command(name="quit", description=_("Give up your game, and see the secret"))
@dispatched
async def quit_game(call: Call) -> Card:
    return await showing.play(call, routing.give_up)


def level_frame(say: Language, turn: Turn) -> Frame:
    game, stars, nth = turn.game, turn.level_stars, turn.game.nth or 1
    heading = say("Level {nth} · {span}", nth=nth, span=span_text(say, game.play.span))
    heading = with_twist(say, heading, game)
    if not game.over:
        goal = words.goal(say, nth, stars) if turn.opened else None
        return Frame(heading, goal, opening_title=words.title(say, nth))
    choices = [button(say("Play again"), actions.Level(nth)), *look_back(say, game)]
    if highest_open(stars) > nth:
        choices.insert(0, button(say("Next level"), actions.Level(nth + 1)))
    assert isinstance(game.play, Guessing)
    note = words.what_next(say, nth, stars, skill.stars(game.play))
    return Frame(heading, note, [choices[0].primary(), *choices[1:]])
