"""What the cards of races and giveaways share."""

from dataclasses import replace

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import button
from guessbot.chat.core.cards import Card, Colour
from guessbot.service.events.boards import Board
from guessbot.storage.records import Ending, Giveaway, Race
from guessbot.wording import guessing
from guessbot.wording.language import Language
from guessbot.wording.layout import escaped, escaped_but_tags, lines, span_text


def heading(say: Language, event: Race | Giveaway) -> str:
    span = span_text(say, event.span)
    if isinstance(event, Giveaway):
        return say("Giveaway · {span}", span=span)
    if event.endless:
        name = say("Race {nth}", nth=event.nth)
    elif event.repeat > 1:
        name = say("Race {nth} of {repeat}", nth=event.nth, repeat=event.repeat)
    else:
        name = say("Race")
    return f"{name} · {span}"


def framed(say: Language, event: Race | Giveaway, card: Card) -> Card:
    """A prize's seal stays through every edit, as one that can vanish proves nothing."""
    seal = guessing.sealed(say, event.secret, event.salt) if event.prize else None
    return replace(card, heading=heading(say, event), footer=seal)


def closed(say: Language, event: Race | Giveaway) -> Card:
    title = say("The race is over.") if isinstance(event, Race) else say("The giveaway is over.")
    return framed(say, event, Card(title, say("The result is further down."), colour=Colour.QUIET))


def prize(say: Language, event: Race | Giveaway) -> str | None:
    return event.prize and say("Prize: {prize}", prize=escaped_but_tags(event.prize))


def counts(say: Language, event: Race | Giveaway, shown: Board) -> str:
    return say(
        "Guesses: **{guesses}** · Players: **{players}**",
        guesses=event.guesses,
        players=shown.joined,
    )


def why_called_off(say: Language) -> str:
    return say("I was restored from a backup, so the secret may be out. Any earlier result stands.")


def result(say: Language, event: Race | Giveaway, title: str, guess: int | None = None) -> Card:
    """`guess` is the winner's, unless that is the secret itself."""
    is_won = event.ending is Ending.WON
    number = guessing.the_number_was(say, event.secret)
    # By name, as a phone shows a mention in an embed only if it knows the member.
    winner = event.winner_name and f"🏆 **{escaped(event.winner_name)}**"
    if winner and guess is not None:
        winner += f" · **{say.number(guess)}**"
    who = lines(winner or say("A player has left."), prize(say, event))
    card = Card(title, lines(who if is_won else None, number))
    card.colour = Colour.WON if is_won else Colour.QUIET
    if event.prize:
        card.buttons = [button(say("Proof"), actions.EventProof(event.id))]
        card.ping = event.winner_id
    return framed(say, event, card)
