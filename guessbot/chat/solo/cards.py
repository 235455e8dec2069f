"""The cards of a player's own game."""

from collections.abc import Mapping

from discord import ButtonStyle

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import Action, Button, button
from guessbot.chat.core.call import Call
from guessbot.chat.core.cards import Card, Colour, Field, Form
from guessbot.engine.guessing import Guessing, Verdict
from guessbot.engine.plays import Kind
from guessbot.engine.practice import Practice
from guessbot.engine.skill import skill
from guessbot.engine.span import Hint, Span
from guessbot.engine.thinking import Thinking
from guessbot.service.solo import IDLE_DAYS, Turn
from guessbot.storage.records import Game, Status
from guessbot.wording import guessing, practice, thinking
from guessbot.wording.language import Language, _
from guessbot.wording.layout import Passage, lines, paragraphs, span_text

STALE = _("**That card was out of date, so no move was made.** The game stands like this:")


def turn_card(call: Call, turn: Turn) -> Card:
    say, game = call.say, turn.game
    title, body = describe(say, game, turn.verdicts)
    if turn.wish:
        question = say("**You have a game going here. Go on with it, or start over?**")
        body, choices = paragraphs(body, question), _go_on_or_start_over(say, turn)
    elif game.over:
        body, choices = paragraphs(body, _surprise(say, game)), _next_games(say, game)
    else:
        choices = move_buttons(say, game, actions.GiveUp(game.id, game.version))
    return Card(
        title,
        paragraphs(say(STALE) if turn.stale else None, body, _remarks(say, turn)),
        choices,
        heading=say(_heading(game.kind), name=call.actor.name, span=span_text(say, game.play.span)),
        footer=seal_line(say, game),
        colour=colour(game),
        private=not game.public,
        in_place=True,
    )


def _heading(kind: Kind) -> str:
    match kind:
        case Kind.GUESS:
            return _("{name}'s game · {span}")
        case Kind.SNEAKY:
            return _("{name}'s sneaky game · {span}")
        case Kind.THINK:
            return _("{name}'s number · {span}")
        case Kind.LIES:
            return _("{name}'s number, one lie allowed · {span}")
        case Kind.PRACTICE:
            return _("{name}'s practice · {span}")


def describe(say: Language, game: Game, verdicts: Mapping[Verdict, str]) -> Passage:
    play = game.play
    if game.status in (Status.GIVEN_UP, Status.IDLE) and not play.out_of_tries:
        return Passage(say("Game over"), _ending(say, game))
    match play:
        case Guessing():
            return guessing.describe(say, play, verdicts)
        case Thinking():
            return thinking.describe(say, play)
        case Practice():
            return practice.describe(say, play)


def _ending(say: Language, game: Game) -> str:
    if game.status is Status.IDLE:
        reason = say("After {days} idle days, that game ended as given up.", days=IDLE_DAYS)
    else:
        reason = say("You gave up.")
    match game.play:
        case Guessing() as play:
            return f"{reason} {guessing.reveal(say, play)}"
        case Practice() as play:
            return f"{reason} {practice.solution(say, play)}"
        case Thinking():
            return reason


def _remarks(say: Language, turn: Turn) -> str:
    remarks = []
    if turn.lapsed:
        remarks.append(
            say("Your last game here ended as given up after {days} idle days.", days=IDLE_DAYS)
        )
        if isinstance(turn.lapsed.play, Guessing):
            remarks.append(guessing.reveal(say, turn.lapsed.play))
    if turn.beside_round:
        remarks.append(
            say("This game doesn't count for the class round. For that, press **Join**.")
        )
    if turn.diverted:
        remarks.append(
            say(
                "`/guess` goes to this channel's round or race for now, so use this card's buttons."
            )
        )
    return lines(*remarks)


def _surprise(say: Language, game: Game) -> str | None:
    play = game.play
    perfect = play.won and (not isinstance(play, Guessing) or skill(play).perfect)
    if not perfect:
        return None
    match game.kind:
        case Kind.GUESS:
            return say("Now try to corner me: `/play sneaky:True`")
        case Kind.SNEAKY | Kind.THINK:
            return say("Now try to fool me with a lie: `/think lies:True`")
        case Kind.LIES | Kind.PRACTICE:
            return None


def seal_line(say: Language, game: Game) -> str | None:
    # On every card, because the first one is edited in place.
    if isinstance(game.play, Guessing) and game.play.secret is not None and game.salt:
        return guessing.sealed(say, game.play.secret, game.salt)
    return None


def colour(game: Game) -> Colour:
    if game.over:
        return Colour.WON if game.play.won else Colour.QUIET
    match game.play:
        case Thinking(inconsistent=True):
            return Colour.TROUBLE
        case Practice(moves=[*_, last]) if last.slip:
            return Colour.TROUBLE
        case _:
            return Colour.PLAYING


def move_buttons(say: Language, game: Game, giving_up: Action) -> list[Button]:
    this = (game.id, game.version)
    give_up = button(say("Give up"), giving_up)
    match game.play:
        case Guessing(left=left):
            guess = button(
                say("Guess"), actions.OpenGuess(game.player_id, *this, left.low, left.high)
            )
            return [guess.primary(), give_up]
        case Practice() as play:
            return [_row_button(say, game, play), give_up]
        case Thinking() as play:
            undo = [button(say("Undo"), actions.Undo(*this))] if play.moves else []
            if play.inconsistent:
                return [
                    *undo,
                    start_button(say("Play again"), game.player_id, game.kind, play.span),
                ]
            higher = button(say("Higher"), actions.Answer(*this, Hint.HIGHER)).primary()
            lower = button(say("Lower"), actions.Answer(*this, Hint.LOWER)).primary()
            correct = button(say("Correct"), actions.Answer(*this, Hint.CORRECT))
            return [higher, lower, correct._replace(style=ButtonStyle.success), *undo]


def _row_button(say: Language, game: Game, play: Practice) -> Button:
    low, high, answer = play.span.low, play.span.high, None
    if rows := play.rows:
        low, high, _mid, answer = rows[-1]
    action = actions.OpenRow(game.id, game.version, play.secret, low, high, answer)
    return button(say("Fill in row"), action).primary()


def guess_form(say: Language, left: Span, action: Action) -> Form:
    box = Field("number", say("Your guess"), span_text(say, left))
    return Form(say("Guess my number"), action, [box])


def start_button(label: str, owner_id: int, kind: Kind, span: Span) -> Button:
    return button(label, actions.Start(owner_id, kind, span.low, span.high))


def can_be_reviewed(game: Game) -> bool:
    return game.over and isinstance(game.play, Guessing) and bool(game.play.moves)


def _next_games(say: Language, game: Game) -> list[Button]:
    owner, kind, span = game.player_id, game.kind, game.play.span
    choices = [start_button(say("Play again"), owner, kind, span).primary()]
    if can_be_reviewed(game):
        choices.append(button(say("Review"), actions.Review(game.id)))
    if harder := span.tenfold():
        choices.append(start_button(say("Harder"), owner, kind, harder))
    if swapped := _swapped(kind):
        choices.append(start_button(say("Swap roles"), owner, swapped, span))
    return choices


def _swapped(kind: Kind) -> Kind | None:
    match kind:
        case Kind.GUESS | Kind.SNEAKY:
            return Kind.THINK
        case Kind.THINK | Kind.LIES:
            return Kind.GUESS
        case Kind.PRACTICE:
            return None


def _go_on_or_start_over(say: Language, turn: Turn) -> list[Button]:
    game, wish = turn.game, turn.wish
    assert wish and wish.low is not None and wish.high is not None
    new = actions.StartOver(game.id, game.version, wish.kind, wish.low, wish.high, wish.secret)
    return [
        button(say("Go on"), actions.GoOn(game.id)).primary(),
        button(say("Start over"), new).danger(),
    ]
