"""A duel's public card, from challenge to result, and what a duel adds to a game's card."""

from dataclasses import replace
from functools import partial

from guessbot.chat.core import actions
from guessbot.chat.core.buttons import Action, Button, button
from guessbot.chat.core.cards import Card, Colour, Field, Form, LiveCard, mention, notice, when
from guessbot.chat.core.refusals import link
from guessbot.chat.games.cards import Frame, turn_card
from guessbot.chat.games.contests import why_called_off
from guessbot.chat.games.controls import look_back
from guessbot.engine.guessing import Guessing
from guessbot.engine.skill import stars
from guessbot.engine.span import Span
from guessbot.service.actor import Actor
from guessbot.service.contests.duels import DuelView, Side
from guessbot.service.games.turns import Turn, Why
from guessbot.storage.records import Duel, Ending, Status
from guessbot.wording.coaching import star_row
from guessbot.wording.language import Language, language
from guessbot.wording.layout import escaped, isolated, lines, span_text, told_apart


def secret_form(say: Language, span: Span, action: Action) -> Form:
    box = Field("secret", say("A secret number for your opponent"), span_text(say, span))
    return Form(say("Duel"), action, [box])


def public(view: DuelView) -> Card:
    duel, say = view.duel, language(view.duel.language)
    shown = [f"**{escaped(name)}**" for name in told_apart([side.who for side in view.sides])]
    last_move = view.turn if view.turn and view.turn.why is Why.MOVED else None
    if duel.over:
        card = _result(say, view, shown)
    elif duel.accepted:
        rule = say("Press **Play**, and guess in private. Fewer tries wins.")
        body = lines(" ⚔️ ".join(shown), rule, say("Ends {when}.", when=when(duel.deadline)))
        play = button(say("Play"), actions.PlayDuel(duel.id, says_it_is_on=True)).primary()
        card = Card(say("The duel is on"), body, [play, _result_button(say, duel.id)])
    else:
        card = _challenge(say, duel, shown[0])
    return LiveCard(
        card.title,
        card.body,
        card.buttons,
        _heading(say, duel.span),
        colour=card.colour,
        private=False,
        ping=duel.opponent_id if view.pings else None,
        event_id=duel.id,
        is_final=duel.over,
        earlier=closed(view) if last_move else None,
        pressed=partial(_own_card, last_move) if last_move else None,
    )


def closed(view: DuelView) -> Card:
    """The duel's card, once the reply to the last move has shown the result."""
    duel, say = view.duel, language(view.duel.language)
    card = Card(say("The duel is over."), "", [_result_button(say, duel.id)], colour=Colour.QUIET)
    return replace(card, heading=_heading(say, duel.span), private=False, in_place=True)


def in_the_way(say: Language, actor: Actor, duel: Duel) -> Card:
    """With the buttons of its card, which may have been deleted."""
    if duel.starter_id == actor.id and not duel.accepted:
        take_back = button(say("Take it back"), actions.Decline(duel.id))
        return notice(say("Your last challenge has no answer yet. One at a time!"), take_back)
    text = say("You two have a duel or a challenge open. Finish that one first.")
    if duel.channel_id != actor.channel_id:
        return notice(f"{text} {link(duel)}")
    play = button(say("Play"), actions.PlayDuel(duel.id)).primary()
    return notice(text, *([play] if duel.accepted else _challenge(say, duel, "").buttons))


def _own_card(turn: Turn, say: Language) -> Card:
    return turn_card(say, turn, frame(say, turn))


def _challenge(say: Language, duel: Duel, challenger: str) -> Card:
    assert duel.opponent_id
    body = lines(
        say("{name} challenges {opponent}.", name=challenger, opponent=mention(duel.opponent_id)),
        say("Each picks a number for the other to find. Fewer tries wins."),
    )
    accept = actions.OpenAccept(duel.id, duel.opponent_id, duel.span.low, duel.span.high)
    choices = [
        button(say("Accept"), accept).primary(),
        button(say("Decline"), actions.Decline(duel.id)),
    ]
    return Card(say("A challenge!"), body, choices)


def _result(say: Language, view: DuelView, shown: list[str]) -> Card:
    duel = view.duel
    if duel.ending is Ending.RESTORED:
        return Card(say("No duel"), why_called_off(say), colour=Colour.QUIET)
    if not duel.accepted:
        called_off = say("The challenge was called off.")
        why = called_off if duel.ending is Ending.STOPPED else say("Nobody answered in time.")
        return Card(say("No duel"), why, colour=Colour.QUIET)
    titles = {Ending.WON: say("The duel has a winner"), Ending.DRAWN: say("A draw")}
    scores = [
        _score(say, name, side, is_winner=side.who.player_id == duel.winner_id)
        for name, side in zip(shown, view.sides, strict=True)
    ]
    if len(view.sides) < 2:
        scores.append(say("A player has left."))
    choices = [button(say("My game"), actions.PlayDuel(duel.id))]
    if duel.starter_id and duel.opponent_id:
        again = actions.Rematch(duel.starter_id, duel.opponent_id, duel.span.low, duel.span.high)
        choices.insert(0, button(say("Rematch"), again).primary())
    title = titles.get(duel.ending or Ending.TIME, say("Time's up"))
    colour = Colour.WON if duel.ending in titles else Colour.QUIET
    return Card(title, lines(*scores), choices, colour=colour)


def _score(say: Language, name: str, side: Side, *, is_winner: bool) -> str:
    assert side.game and isinstance(side.game.play, Guessing)
    play, name = side.game.play, f"🏆 {name}" if is_winner else name
    if play.won:
        tries = say.plural("{n} try", "{n} tries", play.tries)
        number = say("(the number was {number})", number=play.left.low)
        return f"{name} · {tries} {star_row(stars(play))} {number}"
    why = say("gave up") if side.game.status is Status.GIVEN_UP else say("did not finish")
    return name if is_winner else f"{name} · {why}"


def not_yet(say: Language, view: DuelView) -> Card:
    """It gives no count away."""
    done = sum(bool(side.game and side.game.over) for side in view.sides)
    return notice(
        say(
            "No result yet: {done} of 2 have finished. The duel ends {when}.",
            done=done,
            when=when(view.duel.deadline),
        )
    )


def frame(say: Language, turn: Turn) -> Frame:
    game, span = turn.game, span_text(say, turn.game.play.span)
    heading = _heading(say, game.play.span)
    if turn.opponent:
        heading = say("Duel with {name} · {span}", name=isolated(turn.opponent), span=span)
    if not game.over:
        rule = say("Your opponent chose my number. Fewer tries wins.")
        return Frame(heading, None if game.play.moves else rule)
    note = say("**Result** shows how the duel stands.")
    result = _result_button(say, game.event_id or 0).primary()
    return Frame(heading, note, [result, *look_back(say, game)])


def _heading(say: Language, span: Span) -> str:
    return say("Duel · {span}", span=span_text(say, span))


def _result_button(say: Language, duel_id: int) -> Button:
    return button(say("Result"), actions.DuelResult(duel_id))
