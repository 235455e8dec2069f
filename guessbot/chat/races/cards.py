"""A race's live card, its hints and its result."""

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import Button, button
from guessbot.chat.core.cards import Card, Colour, when
from guessbot.engine.span import Hint
from guessbot.service.boards import Board
from guessbot.service.events import PAUSE, has_sequel
from guessbot.service.races import Shot
from guessbot.storage.records import Ending, Race
from guessbot.wording import guessing
from guessbot.wording.language import Language
from guessbot.wording.layout import escaped, lines, names, paragraphs, span_text

NAMES_ROOM = 300


def board(say: Language, race: Race, shown: Board) -> Card:
    counts = say(
        "Guesses: **{guesses}** · Players: **{players}**",
        guesses=race.guesses,
        players=shown.joined,
    )
    if race.over:
        return _card(say, race, say("The race is over."), counts, [], Colour.QUIET)
    players = names(say, shown.names, NAMES_ROOM, shown.joined)
    body = paragraphs(
        lines(_prize(say, race), say("Ends {when}.", when=when(race.deadline))),
        guessing.what_is_left(say, race.span, race.left)
        if race.hints
        else say("No hints: misses are private."),
        lines(counts, players),
    )
    return _card(say, race, say("First to guess my number wins"), body, [_guess_button(say, race)])


def shot(say: Language, name: str, made: Shot) -> Card:
    race, move = made.race, made.move
    heading = f"{name} · {_heading(say, race)}"
    if move.hint is Hint.CORRECT:
        body = say(
            "**{name}** wins the race with **{number}**!", name=escaped(name), number=move.guess
        )
        return Card(say("Correct!"), body, heading=heading, colour=Colour.WON, private=False)
    again = [_guess_button(say, race)]
    if not race.hints:
        return Card(
            say("Not it"), say("{guess} is not my number.", guess=move.guess), again, heading
        )
    title, hint = guessing.miss(say, move, ruled_out=made.ruled_out)
    body = lines(hint, guessing.what_is_left(say, race.span, race.left))
    return Card(title, body, again, heading, private=False)


def result(say: Language, race: Race) -> Card:
    if race.ended_at is not None and race.nth > 1 and race.ended_at < race.starts_at:
        return Card(
            say("Race stopped"), say("The remaining races are cancelled."), colour=Colour.QUIET
        )
    if race.ending is Ending.WON:
        title, colour = say("We have a winner"), Colour.WON
    else:
        title = say("Race stopped") if race.ending is Ending.STOPPED else say("Time's up")
        colour = Colour.QUIET
    outcome = lines(
        race.winner_name and f"🏆 **{escaped(race.winner_name)}**",
        _prize(say, race) if race.ending is Ending.WON else None,
        guessing.the_number_was(say, race.secret),
    )
    sequel = say("The next race starts {when}.", when=when((race.ended_at or 0) + PAUSE))
    body = paragraphs(outcome, sequel if has_sequel(race) else None)
    proof = button(say("Proof"), actions.EventProof(race.id))
    return Card(title, body, [proof], _heading(say, race), colour=colour)


def _card(
    say: Language,
    race: Race,
    title: str,
    body: str,
    buttons: list[Button],
    colour: Colour = Colour.PLAYING,
) -> Card:
    footer = guessing.sealed(say, race.secret, race.salt)
    return Card(title, body, buttons, _heading(say, race), footer, colour)


def _heading(say: Language, race: Race) -> str:
    name = (
        say("Race {nth} of {repeat}", nth=race.nth, repeat=race.repeat)
        if race.repeat > 1
        else say("Race")
    )
    return f"{name} · {span_text(say, race.span)}"


def _prize(say: Language, race: Race) -> str | None:
    return race.prize and say("Prize: {prize}", prize=escaped(race.prize))


def _guess_button(say: Language, race: Race) -> Button:
    return button(
        say("Guess"), actions.OpenRaceGuess(race.id, race.left.low, race.left.high)
    ).primary()
