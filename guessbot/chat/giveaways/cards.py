"""A giveaway's board, a player's entry, and the result."""

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import Button, button
from guessbot.chat.core.cards import Card, Colour, notice, when
from guessbot.chat.games import contests
from guessbot.service.contests.giveaways import Draw, Entry
from guessbot.service.events.boards import Board
from guessbot.storage.records import Ending, Giveaway, PassedOver
from guessbot.wording.language import Language
from guessbot.wording.layout import escaped, lines, paragraphs, told_apart

NUMBERS_SHOWN = 20
CLOSEST_SHOWN, MOST_SHOWN = 3, 10


def board(say: Language, giveaway: Giveaway, shown: Board) -> Card:
    prize, counts = contests.prize(say, giveaway), contests.counts(say, giveaway, shown)
    if giveaway.over:
        why = _why_held(say) if giveaway.restored else say("I'm drawing the winner.")
        card = Card(say("Entries are closed"), paragraphs(prize, why, counts), colour=Colour.QUIET)
    else:
        body = paragraphs(prize, _rules(say, giveaway), counts)
        if giveaway.restored:
            lost = say("Your entry may be lost: press **Enter** to check.")
            body = paragraphs(body, lines(_why_held(say), lost))
        card = Card(say("Closest to my number wins"), body, [_enter(say("Enter"), giveaway)])
    return contests.framed(say, giveaway, card)


def _rules(say: Language, giveaway: Giveaway) -> str:
    role = f"<@&{giveaway.role_id}>"
    return lines(
        say("Only {role} can enter.", role=role) if giveaway.role_id else None,
        say.plural(
            "Press **Enter** for **{n} guess**, in private, with no hints.",
            "Press **Enter** for **{n} guesses**, in private, with no hints.",
            giveaway.allowance,
        ),
        say("On a tie, the earlier guess wins."),
        _entries_close(say, giveaway)
        or say("The draw is {when}, even after an exact hit.", when=when(giveaway.deadline)),
    )


def _entries_close(say: Language, giveaway: Giveaway) -> str | None:
    return say("Entries close {when}.", when=when(giveaway.deadline)) if giveaway.restored else None


def _why_held(say: Language) -> str:
    return say(
        "⚠️ I was restored from a backup, so this may have been drawn and its number shown. "
        "It waits for a moderator: `/giveaway end` draws it, and `/giveaway cancel` calls it off."
    )


def entered(say: Language, entry: Entry) -> Card:
    giveaway, left = entry.giveaway, entry.giveaway.allowance - len(entry.numbers)
    body = lines(
        " · ".join(f"**{say.number(number)}**" for number in entry.numbers[-NUMBERS_SHOWN:]),
        say.plural("{n} guess left.", "{n} guesses left.", left) if left else None,
        _entries_close(say, giveaway) or say("The draw is {when}.", when=when(giveaway.deadline)),
    )
    again = [_enter(say("Guess"), giveaway)] if left else []
    return Card(say("You're in!"), body, again, contests.heading(say, giveaway), in_place=True)


def result(say: Language, draw: Draw) -> Card:
    giveaway = draw.giveaway
    guess = next((n for who, n in draw.order if who.player_id == giveaway.winner_id), None)
    card = contests.result(say, giveaway, _title(say, giveaway), guess)
    if giveaway.ending is Ending.RESTORED:
        card.body = contests.why_called_off(say)
    elif giveaway.ending is not Ending.STOPPED:
        card.body = paragraphs(card.body, _closest(say, draw))
    card.buttons = [*card.buttons, *_next_winner(say, draw)]
    return card


def pass_on_question(say: Language, successor: str, step: actions.PassPrize) -> Card:
    text = say(
        "Give the prize to **{name}** instead? That can't be undone.", name=escaped(successor)
    )
    yes, no = button(say("Pass it on"), step).danger(), button(say("Cancel"), actions.Cancel())
    return notice(text, yes, no, in_place=True)


def _title(say: Language, giveaway: Giveaway) -> str:
    if giveaway.ending is Ending.WON:
        return say("The giveaway has a winner")
    if giveaway.ending is Ending.STOPPED:
        return say("Giveaway cancelled")
    if giveaway.ending is Ending.RESTORED:
        return say("Giveaway closed")
    return say("Nobody is left to win") if giveaway.guesses else say("Nobody entered")


def _closest(say: Language, draw: Draw) -> str | None:
    """All who were closer than the winner, and the next few."""
    passed = sum(bool(who.passed_over) for who, _number in draw.order)
    shown = draw.order[: max(CLOSEST_SHOWN, passed + 1)]
    why: dict[str | None, str] = {
        PassedOver.LEFT: say("left the server"),
        PassedOver.BY_MODERATOR: say("passed over by a moderator"),
    }
    names = told_apart([who for who, _number in shown])
    rows = [
        f"`{place}` **{say.number(number)}** · {escaped(name)}"
        + (f" ({why[who.passed_over]})" if who.passed_over else "")
        for place, (name, (who, number)) in enumerate(zip(names, shown, strict=True), 1)
        if who.player_id != draw.giveaway.winner_id
    ]
    return lines(say("**Other close guesses**"), *rows[-MOST_SHOWN:]) if rows else None


def _next_winner(say: Language, draw: Draw) -> list[Button]:
    giveaway = draw.giveaway
    choice = button(say("Next winner"), actions.NextWinner(giveaway.id))
    return [choice] if giveaway.ending is Ending.WON and draw.in_line else []


def _enter(label: str, giveaway: Giveaway) -> Button:
    action = actions.OpenEntry(giveaway.id, giveaway.span.low, giveaway.span.high)
    return button(label, action).primary()
