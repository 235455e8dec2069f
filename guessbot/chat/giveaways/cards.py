"""A giveaway's board, a player's entry, and the result."""

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import Button, button
from guessbot.chat.core.cards import Card, Colour, when
from guessbot.chat.games import contests
from guessbot.service.contests.giveaways import Entry
from guessbot.service.events.boards import Board
from guessbot.storage.records import Ending, Giveaway
from guessbot.wording.language import Language
from guessbot.wording.layout import lines, paragraphs, span_text

NUMBERS_SHOWN = 20


def board(say: Language, giveaway: Giveaway, shown: Board) -> Card:
    prize, counts = contests.prize(say, giveaway), contests.counts(say, giveaway, shown)
    if giveaway.over:
        card = Card(say("The giveaway is over."), lines(prize, counts), colour=Colour.QUIET)
    else:
        rules = lines(
            say.plural(
                "Press **Enter** for **{n} guess**, in private, with no hints.",
                "Press **Enter** for **{n} guesses**, in private, with no hints.",
                giveaway.allowance,
            ),
            say("On a tie, the earlier guess wins."),
            say("The draw is {when}, even after an exact hit.", when=when(giveaway.deadline)),
        )
        body = paragraphs(prize, rules, counts)
        card = Card(say("Closest to my number wins"), body, [_enter(say("Enter"), giveaway)])
    card.heading = _heading(say, giveaway)
    return contests.sealed(say, giveaway, card)


def entered(say: Language, entry: Entry) -> Card:
    giveaway, left = entry.giveaway, entry.giveaway.allowance - len(entry.numbers)
    body = lines(
        " · ".join(f"**{say.number(number)}**" for number in entry.numbers[-NUMBERS_SHOWN:]),
        say.plural("{n} guess left.", "{n} guesses left.", left) if left else None,
        say("The draw is {when}.", when=when(giveaway.deadline)),
    )
    again = [_enter(say("Guess"), giveaway)] if left else []
    return Card(say("You're in!"), body, again, _heading(say, giveaway), in_place=True)


def result(say: Language, giveaway: Giveaway) -> Card:
    cancelled = giveaway.ending is Ending.STOPPED
    title = say("Giveaway cancelled") if cancelled else say("Nobody entered")
    card = contests.result(say, giveaway, title)
    if giveaway.winning_guess is not None:
        closest = say("The closest guess was **{guess}**.", guess=giveaway.winning_guess)
        card.body = lines(card.body, closest)
    card.heading = _heading(say, giveaway)
    return card


def _heading(say: Language, giveaway: Giveaway) -> str:
    return say("Giveaway · {span}", span=span_text(say, giveaway.span))


def _enter(label: str, giveaway: Giveaway) -> Button:
    action = actions.OpenEntry(giveaway.id, giveaway.span.low, giveaway.span.high)
    return button(label, action).primary()
