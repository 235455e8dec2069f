"""What the cards of races and giveaways share."""

from dataclasses import replace

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import button
from guessbot.chat.core.cards import Card, Colour, mention
from guessbot.service.events.boards import Board
from guessbot.storage.records import Contest, Ending, Giveaway, Race
from guessbot.wording import guessing
from guessbot.wording.language import Language
from guessbot.wording.layout import escaped, escaped_but_tags, lines


def sealed(say: Language, event: Race | Giveaway, board: Card) -> Card:
    return replace(board, footer=guessing.sealed(say, event.secret, event.salt))


def prize(say: Language, event: Race | Giveaway) -> str | None:
    return event.prize and say("Prize: {prize}", prize=escaped_but_tags(event.prize))


def counts(say: Language, event: Race | Giveaway, shown: Board) -> str:
    return say(
        "Guesses: **{guesses}** · Players: **{players}**",
        guesses=event.guesses,
        players=shown.joined,
    )


def winner(event: Contest) -> str | None:
    """With the name too, as a phone shows a mention in an embed only if it knows the member."""
    if event.winner_id and event.winner_name:
        return f"🏆 **{escaped(event.winner_name)}** {mention(event.winner_id)}"
    return None


def why_called_off(say: Language) -> str:
    return say("I was restored from a backup, so the secret may be out. Any earlier result stands.")


def outcome(say: Language, event: Race | Giveaway) -> str:
    """On the ended board too, as a result can be deleted or refused."""
    won = prize(say, event) if event.ending is Ending.WON else None
    return lines(winner(event), won, guessing.the_number_was(say, event.secret))


def result(say: Language, event: Race | Giveaway, title: str) -> Card:
    proof = [button(say("Proof"), actions.EventProof(event.id))]
    colour = Colour.WON if event.ending is Ending.WON else Colour.QUIET
    ping = event.winner_id if event.prize else None
    return Card(title, outcome(say, event), proof, colour=colour, ping=ping)
