"""A game's buttons, during play and after it, and the form for a guess."""

from discord import ButtonStyle

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import Action, Button, button
from guessbot.chat.core.cards import Card, Field, Form, notice
from guessbot.engine.guessing import Guessing
from guessbot.engine.plays import Kind, twist_of
from guessbot.engine.practice import Practice
from guessbot.engine.quiz import Quiz
from guessbot.engine.span import Hint, Span
from guessbot.engine.thinking import Thinking
from guessbot.service.games.turns import Turn
from guessbot.service.solo import can_take_back
from guessbot.storage.records import Game
from guessbot.wording import quiz
from guessbot.wording.language import Language, _
from guessbot.wording.layout import lines, span_text

NUMBER_BUTTONS = 5


def move_buttons(say: Language, game: Game) -> list[Button]:
    this = (game.id, game.version)
    giving_up = actions.GiveUp if game.mode.is_ordinary else actions.AskToGiveUp
    give_up = button(say("Give up"), giving_up(*this))
    match game.play:
        case Guessing() as play:
            return _guess_buttons(say, game, play, give_up)
        case Practice() as play:
            return [_row_button(say, game, play), give_up]
        case Quiz(question=question) if question.choices:
            choices = (
                button(quiz.choice_label(say, question, choice), actions.Choose(*this, nth))
                for nth, choice in enumerate(question.choices)
            )
            return [*(each.primary() for each in choices), give_up._replace(below=True)]
        case Quiz():
            return [button(say("Answer"), actions.OpenReply(*this)).primary(), give_up]
        case Thinking() as play:
            undo = [button(say("Undo"), actions.Undo(*this))] if play.moves else []
            if play.inconsistent:
                return [*undo, _restart(say("Play again"), game, play.span)]
            higher = button(say("Higher"), actions.Answer(*this, Hint.HIGHER)).primary()
            lower = button(say("Lower"), actions.Answer(*this, Hint.LOWER)).primary()
            correct = button(say("Correct"), actions.Answer(*this, Hint.CORRECT))
            return [higher, lower, correct._replace(style=ButtonStyle.success), *undo]


def _guess_buttons(say: Language, game: Game, play: Guessing, give_up: Button) -> list[Button]:
    this, shown = (game.id, game.version), play.span if play.twist.blind else play.left
    guess = button(say("Guess"), actions.OpenGuess(game.player_id, *this, shown.low, shown.high))
    few = not play.twist.blind and shown.size <= NUMBER_BUTTONS
    picks = (
        button(say.number(number), actions.Pick(*this, number))._replace(below=True)
        for number in (range(shown.low, shown.high + 1) if few else ())
    )
    return [guess.primary(), give_up, *picks]


def _row_button(say: Language, game: Game, play: Practice) -> Button:
    return button(say("Fill in row"), next_row(game, play)).primary()


def next_row(game: Game, play: Practice) -> actions.OpenRow:
    low, high, answer = play.span.low, play.span.high, None
    if rows := play.rows:
        low, high, _mid, answer = rows[-1]
    return actions.OpenRow(game.id, game.version, play.secret, low, high, answer)


def guess_form(say: Language, left: Span, action: Action) -> Form:
    box = Field("number", say("Your guess"), span_text(say, left))
    return Form(say("Guess my number"), action, [box])


def start_button(label: str, owner_id: int, kind: Kind, span: Span | None = None) -> Button:
    ends = (span.low, span.high) if span else (None, None)
    return button(label, actions.Start(owner_id, kind, *ends))


def welcome(say: Language, player_id: int, *, in_server: bool) -> Card:
    """The way into every game."""
    how = (
        _("Pick a game, or start with `/guess 50`.")
        if in_server
        else _("Pick a game, or just type a number.")
    )
    return notice(
        lines(say("**Shall we play?**"), say(how)),
        start_button(say("Guess my number"), player_id, Kind.GUESS).primary(),
        start_button(say("I'll guess yours"), player_id, Kind.THINK),
        button(say("Levels"), actions.Level()),
        button(say("Today's puzzle"), actions.Daily()),
        *[button(say("Race"), actions.StartRace())][:in_server],
        button(say("All commands"), actions.MoreHelp())._replace(below=True),
    )


def _restart(label: str, game: Game, span: Span) -> Button:
    twist = twist_of(game.play).kind
    return button(label, actions.Start(game.player_id, game.kind, span.low, span.high, twist))


def look_back(say: Language, game: Game, numbered: bool = False) -> list[Button]:
    if not (game.over and isinstance(game.play, Guessing) and game.play.moves):
        return []
    return [button(say("Review") + (f" {game.nth}" if numbered else ""), actions.Review(game.id))]


def harder(game: Game) -> Span | None:
    span = None if game.kind is Kind.QUIZ else game.play.span.tenfold()
    return span if span and twist_of(game.play).fits(span) else None


def next_games(say: Language, game: Game) -> list[Button]:
    span = game.play.span
    choices = [_restart(say("Play again"), game, span).primary(), *look_back(say, game)]
    if can_take_back(game):
        choices.append(button(say("Undo"), actions.Undo(game.id, game.version)))
    if bigger := harder(game):
        choices.append(_restart(say("Harder"), game, bigger))
    if swapped := _swapped(game.kind):
        choices.append(start_button(say("Swap roles"), game.player_id, swapped, span))
    return choices


def _swapped(kind: Kind) -> Kind | None:
    match kind:
        case Kind.GUESS | Kind.SNEAKY:
            return Kind.THINK
        case Kind.THINK | Kind.LIES:
            return Kind.GUESS
        case Kind.PRACTICE | Kind.QUIZ:
            return None


def go_on_or_start_over(say: Language, turn: Turn) -> list[Button]:
    game, asked = turn.game, turn.asked
    assert asked and asked.low is not None and asked.high is not None
    new = actions.StartOver(
        game.id,
        game.version,
        asked.kind,
        asked.low,
        asked.high,
        asked.secret,
        asked.twist,
        asked.level,
    )
    return [
        button(say("Go on"), actions.GoOn(game.id)).primary(),
        button(say("Start over"), new).danger(),
    ]
