"""The cards of a player's own game."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import Button, button
from guessbot.chat.core.cards import Card, Colour
from guessbot.chat.games.controls import go_on_or_start_over, move_buttons, next_games
from guessbot.engine.guessing import Guessing, Verdict
from guessbot.engine.plays import Kind, twist_of
from guessbot.engine.practice import Practice
from guessbot.engine.quiz import Quiz
from guessbot.engine.skill import skill, stars
from guessbot.engine.thinking import Thinking
from guessbot.engine.twists import TwistKind
from guessbot.service.games.moves import IDLE_DAYS
from guessbot.service.games.turns import Turn, Why
from guessbot.storage.records import Game, Mode, Status
from guessbot.wording import coaching, guessing, practice, quiz, thinking, twists
from guessbot.wording.language import Language, _
from guessbot.wording.layout import Passage, isolated, paragraphs, span_text


class Frame(NamedTuple):
    """What a mode puts around its game."""

    heading: str
    note: str | None = None
    afterwards: Sequence[Button] = ()  # For when the game is over.
    opening_title: str | None = None
    meanwhile: Sequence[Button] = ()


def turn_card(say: Language, turn: Turn, frame: Frame) -> Card:
    game = turn.game
    note, choices = frame.note, frame.afterwards
    if turn.asked:
        note = say("**You have a game going here. End it and start over?**")
        choices = go_on_or_start_over(say, turn)
    elif not game.over:
        choices = [*move_buttons(say, game), *frame.meanwhile]
    title, body = describe(say, game, turn.verdicts, note)
    return Card(
        title if game.over or game.play.moves else frame.opening_title or title,
        paragraphs(no_move(say, turn.why), body),
        choices,
        heading=frame.heading,
        colour=colour(game),
        private=not game.public or turn.why is Why.TOO_LATE,
        in_place=True,
    )


def frame(say: Language, name: str, game: Game) -> Frame:
    heading = say(_heading(game.kind), name=isolated(name), span=span_text(say, game.play.span))
    heading = with_twist(say, heading, game)
    if game.guild_id and isinstance(game.play, Guessing) and not game.ranked:
        heading = say("{game} · not for the leaderboard", game=heading)
    return (
        Frame(heading, _surprise(say, game), next_games(say, game)) if game.over else Frame(heading)
    )


def with_twist(say: Language, heading: str, game: Game) -> str:
    name = twists.name(say, twist_of(game.play).kind)
    return f"{heading} · {name}" if name else heading


def give_up_question(say: Language, game: Game, heading: str | None) -> Card:
    if game.mode.is_ordinary:
        title, label = say("Give up this game?"), say("Give up")
        cost = say("It will end, and you can start another.")
    else:
        title, label = say("Forfeit this game?"), say("Forfeit")
        cost = say("It won't count as completed, and you can't play it again.")
    choices = [
        button(say("Go on"), actions.GoOn(game.id)).primary(),
        button(label, actions.GiveUp(game.id, game.version)).danger(),
    ]
    return Card(title, cost, choices, heading, colour=Colour.TROUBLE, in_place=True)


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
        case Kind.QUIZ:
            return _("{name}'s quiz")


def describe(
    say: Language,
    game: Game,
    verdicts: Mapping[Verdict, str],
    note: str | None = None,
    *,
    reviewable: bool = True,
) -> Passage:
    """The game as it stands, and at most one line more."""
    title, body = _state(say, game, verdicts)
    if game.over and isinstance(play := game.play, Guessing):
        # The puzzle keeps its method behind Tip.
        needs_idea = reviewable and stars(play) < 3 and game.mode is not Mode.DAILY
        idea = twists.idea(say, play.twist, play.span) if needs_idea else None
        is_called_slow = game.mode is Mode.SOLO and not play.twist.skewed
        note = (
            idea
            or note
            or coaching.next_time(say, play, reviewable=reviewable, has_verdict=is_called_slow)
        )
    return Passage(title, paragraphs(body, note))


def _state(say: Language, game: Game, verdicts: Mapping[Verdict, str]) -> Passage:
    play = game.play
    if game.over and not (play.won or play.out_of_tries):
        return Passage(say("Game over"), _ending(say, game))
    match play:
        case Guessing():
            return guessing.describe(
                say,
                play,
                verdicts,
                coached=game.mode.is_ordinary,
                by_stars=game.mode is not Mode.SOLO,
                names_method=game.mode not in (Mode.CLASS, Mode.DAILY),
            )
        case Thinking():
            return thinking.describe(say, play)
        case Practice():
            return practice.describe(say, play)
        case Quiz():
            return quiz.describe(say, play)


def _why_it_ended(say: Language, game: Game) -> str:
    match game.status, game.mode.is_ordinary:
        case Status.IDLE, True:
            return say("After {days} idle days, that game ended as given up.", days=IDLE_DAYS)
        case Status.CUT_SHORT, True:
            return say("A new game took this one's place.")
        case Status.IDLE | Status.CUT_SHORT, False:
            return say("That game ended before you finished it.")
        case _:
            return say("You gave up.")


def _ending(say: Language, game: Game) -> str:
    reason = _why_it_ended(say, game)
    match game.play:
        case Guessing() as play:
            return guessing.lost(say, play, reason)
        case Practice() as play:
            return f"{reason} {practice.solution(say, play)}"
        case Thinking() | Quiz():
            return reason


def no_move(say: Language, why: Why) -> str | None:
    match why:
        case Why.STALE:
            return say("**That card was out of date, so no move was made.**")
        case Why.TOO_LATE:
            return say("**That cost you nothing.**")
        case Why.DEALT | Why.OPENED | Why.MOVED:
            return None


def _surprise(say: Language, game: Game) -> str | None:
    play = game.play
    perfect = play.won and (
        not isinstance(play, Guessing) or (skill(play).perfect and play.verdict is not Verdict.SLOW)
    )
    if not perfect or twist_of(play).kind is not TwistKind.PLAIN:
        return None
    match game.kind:
        case Kind.GUESS:
            return say("Ready for more? Try `/levels`, or today's `/daily`.")
        case Kind.SNEAKY | Kind.THINK:
            return say("Now try to fool me with a lie: `/think lies:True`")
        case Kind.LIES | Kind.PRACTICE | Kind.QUIZ:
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
