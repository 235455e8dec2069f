"""A race's board, its hints and its result."""

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import Button, button
from guessbot.chat.core.cards import Card, Colour, when
from guessbot.chat.games import contests
from guessbot.engine.span import Hint, Move, true_hint
from guessbot.service.contests.races import RaceTurn, goes_on
from guessbot.service.events.boards import Board
from guessbot.service.games.moves import RANKED_SIZE
from guessbot.storage.records import Ending, Race
from guessbot.wording import guessing
from guessbot.wording.language import Language
from guessbot.wording.layout import (
    lines,
    names,
    paragraphs,
    told_apart,
)

NAMES_ROOM = 300


def board(say: Language, race: Race, shown: Board) -> Card:
    counts = contests.counts(say, race, shown)
    rules = lines(
        contests.prize(say, race),
        say("Press **Guess**, or use `/guess`."),
        _cooldown(say, race),
        None if race.endless else say("Ends {when}.", when=when(race.deadline)),
    )
    moves = (Move(guess, true_hint(race.secret, guess)) for guess in shown.last_guesses)
    last = " · ".join(guessing.move_text(say, move) for move in moves)
    body = paragraphs(
        lines(guessing.what_is_left(say, race.span, race.left), last)
        if race.hints
        else say("No hints."),
        rules,
        lines(counts, names(say, told_apart(shown.first), NAMES_ROOM, shown.joined)),
    )
    title = say("First to guess my number wins")
    return contests.framed(say, race, Card(title, body, [_guess(say, race)]))


def turn(say: Language, made: RaceTurn) -> Card:
    race, move = made.race, made.move
    card = Card("", "", heading=contests.heading(say, race), in_place=True)
    if move.hint is Hint.CORRECT:
        card.title, card.colour = say("Correct!"), Colour.WON
        why = say(
            "It isn't on the leaderboard: that takes a rival, and {size} numbers or more.",
            size=RANKED_SIZE,
        )
        card.body = lines(
            say("You win the race with **{number}**!", number=move.guess),
            None if made.is_ranked else why,
        )
        return card
    if race.hints:
        card.title, hint = guessing.miss(say, move, ruled_out=made.ruled_out)
        card.body = lines(hint, guessing.what_is_left(say, race.span, race.left))
    else:
        card.title, card.body = say("Not it"), say("You guessed **{guess}**.", guess=move.guess)
    card.buttons = [_guess(say, race)]
    return card


def joined(say: Language, race: Race) -> Card:
    left = guessing.what_is_left(say, race.span, race.left) if race.hints else None
    body = lines(left, say("Press **Guess**, or use `/guess`."))
    return Card(say("You're in the race"), body, [_guess(say, race)], contests.heading(say, race))


def result(say: Language, race: Race) -> Card:
    stopped = race.ending is Ending.STOPPED
    if stopped and race.nth > 1 and (race.ended_at or 0) < race.starts_at:
        return Card(say("Race stopped"), what_is_cancelled(say, race) or "", colour=Colour.QUIET)
    titles: dict[Ending | None, str] = {
        # Translators: only a race's result has this title.
        Ending.WON: say("We have a winner"),
        Ending.STOPPED: say("Race stopped"),
        Ending.RESTORED: say("Race called off"),
    }
    card = contests.result(say, race, titles.get(race.ending, say("Time's up")))
    if race.ending is Ending.RESTORED:
        card.body = lines(contests.why_called_off(say), card.body)
    goes = goes_on(race, race.ending)
    card.body = paragraphs(
        card.body, say("Another race follows.") if goes else what_is_cancelled(say, race)
    )
    if not goes:
        card.buttons = [
            button(say("Race again"), actions.StartRace(race.id)).primary(),
            *card.buttons,
        ]
    return card


def what_is_cancelled(say: Language, stopped: Race) -> str | None:
    had_not_begun = (stopped.ended_at or 0) < stopped.starts_at
    return say("The remaining races are cancelled.") if stopped.has_more or had_not_begun else None


def _cooldown(say: Language, race: Race) -> str | None:
    wait = race.cooldown and say.duration(race.cooldown)
    return say("Wait between your guesses: {time}.", time=wait) if wait else None


def _guess(say: Language, race: Race) -> Button:
    action = actions.OpenRaceGuess(race.id, race.left.low, race.left.high)
    return button(say("Guess"), action).primary()
